/* Random commands of every kind, for a long time. They come in spells, and after each everything is
 * stopped and the books must balance. EARSHOT_SOAK_SECONDS and EARSHOT_SOAK_SEED change the run,
 * and an argument chooses the tests by a pattern. */
#include "engine/ledger.h"
#include "faults/player.h"
#include "mix/audit.h"
#include "playback/dice.h"
#include "support/wait.h"

#include <inttypes.h>

enum {
    CALLERS = 4,
    OFFLINE_SPELL_S = 30,
    LIVE_SPELL_S = 10,
    LONGEST_BLOCK_FRAMES = 4000,
    /* The game's queues keep the room that their busiest moment needed. */
    QUEUE_GROWTH_BYTES = 250000,
};

typedef struct soak {
    game *g;
    guint32 seed;
    GRand *dice;
    editions *banks;
    const ledger *accounts;
    books kept;
    player players[CALLERS];
    uint64_t resting_bytes[2]; /* in use between spells, summed over each half of the run */
    uint64_t spells[2];
    atomic_bool is_over;
} soak;

typedef struct caller {
    pthread_t thread;
    player *self;
    gint64 end_us;
} caller;

static guint32 setting(const char *name, guint32 usual) {
    const char *text = g_getenv(name);
    return text ? (guint32)g_ascii_strtoull(text, NULL, 10) : usual;
}

static soak *prepare(game *g, int edition_count) {
    soak *run = sandbox_keep(g->box, g_new0(soak, 1));
    run->g = g;
    run->seed = setting("EARSHOT_SOAK_SEED", 1);
    run->dice = g_rand_new_with_seed(run->seed);
    run->banks = editions_build(g, run->dice, edition_count);
    run->accounts = ledger_attach(g->box, &g->config);
    books_open(&run->kept);
    return run;
}

static void start(soak *run) {
    game_start(run->g);
    run->banks->is_flaky = true;
    for (uint32_t i = 0; i < CALLERS; i++) {
        run->players[i] =
            player_new(run->g->engine, &run->kept, run->banks, run->seed * CALLERS + i);
    }
}

static void pull(soak *run, size_t frames) {
    float block[2 * LONGEST_BLOCK_FRAMES];
    ear_pull(run->g->engine, block, frames);
    books_check_sound(&run->kept, block, frames);
}

static void pass_time(soak *run) {
    books_update(&run->kept, run->g->engine);
    if (run->g->config.output == EAR_OUTPUT_OFFLINE) {
        pull(run, LONGEST_BLOCK_FRAMES);
    }
    books_update(&run->kept, run->g->engine);
}

static bool have_stops_acted(soak *run) {
    pass_time(run);
    return books_are_settled(&run->kept, true);
}

/* Commands for later frames may still be to come, so the quiet has to last. */
static bool is_quiet_until(soak *run, int64_t frame) {
    player_stop_everything(&run->players[0]);
    pass_time(run);
    ear_stats stats = ear_get_stats(run->g->engine);
    return stats.frame > frame && stats.instances == 0 && stats.loads_pending == 0 &&
           books_are_settled(&run->kept, false);
}

static bool has_reloaded_in_silence(soak *run) {
    pass_time(run);
    ear_reader first = edition_reader(&run->banks->banks[0]);
    return !ear_get_stats(run->g->engine).sounding &&
           ear_reload_bank(run->g->engine, &first) == EAR_OK;
}

/* Always with the same bank, and less the media, which has its budget. */
static size_t bytes_at_rest(soak *run) {
    wait_until(has_reloaded_in_silence(run));
    wait_until(has_reloaded_in_silence(run));
    pass_time(run);
    return run->accounts->live_bytes - ear_get_stats(run->g->engine).media_bytes;
}

/* Each stop must have acted before the stop of everything can hide its loss. */
static void end_spell(soak *run, bool is_second_half) {
    wait_until(have_stops_acted(run));
    for (size_t i = 1; i < CALLERS; i++) {
        player_stop_everything(&run->players[i]);
    }
    int64_t frame = ear_get_stats(run->g->engine).frame + EAR_CLOCK_HZ / 2;
    wait_until(is_quiet_until(run, frame));
    books_close(&run->kept);
    assert_int_equal(ear_get_stats(run->g->engine).dropped_notices, 0);
    run->resting_bytes[is_second_half] += bytes_at_rest(run);
    run->spells[is_second_half]++;
}

static void assert_memory_is_flat(const soak *run) {
    if (run->spells[0] > 0) {
        uint64_t early_bytes = run->resting_bytes[0] / run->spells[0];
        uint64_t late_bytes = run->resting_bytes[1] / run->spells[1];
        print_message("at rest, %" PRIu64 " bytes in the first half and %" PRIu64
                      " in the second\n",
                      early_bytes, late_bytes);
        assert_true(late_bytes < early_bytes + QUEUE_GROWTH_BYTES);
    }
}

static void finish(soak *run) {
    const books *kept = &run->kept;
    uint64_t acts = 0;
    for (size_t i = 0; i < CALLERS; i++) {
        acts += run->players[i].acts;
        player_clear(&run->players[i]);
    }
    print_message("%" PRId64 " s, %" PRIu64 " acts, %" PRIu64 " stops\n",
                  ear_get_stats(run->g->engine).frame / EAR_CLOCK_HZ, acts, kept->stops);
    for (ear_notice_type type = 0; type < EAR_NOTICE_TYPE_COUNT; type++) {
        print_message("%s %" PRIu64 "%s", ear_notice_type_name(type), kept->notices[type],
                      type + 1 < EAR_NOTICE_TYPE_COUNT ? ", " : "\n");
    }
    game_stop(run->g);
    books_clear(&run->kept);
    g_rand_free(run->dice);
    assert_int_equal(run->accounts->live_blocks, 0);
    assert_memory_is_flat(run);
    assert_true(kept->notices[EAR_NOTICE_START] > 0 && kept->stops > 0);
}

static void play_spell(soak *run) {
    for (int frames = 0; frames < OFFLINE_SPELL_S * EAR_CLOCK_HZ;) {
        for (int acts = one_in(run->dice, 100) ? 40 : roll(run->dice, 0, 2); acts > 0; acts--) {
            player_act(&run->players[0]);
        }
        books_update(&run->kept, run->g->engine);
        int block_frames = roll(run->dice, 1, LONGEST_BLOCK_FRAMES);
        pull(run, (size_t)block_frames);
        frames += block_frames;
    }
}

static void offline(void **state) {
    guint32 spells = MAX(setting("EARSHOT_SOAK_SECONDS", 120) / OFFLINE_SPELL_S, 2);
    soak *run = prepare(*state, spells > 10 ? MOST_EDITIONS : 3);
    run->g->config.io_delay_s = run->seed % 2 ? 0.06 : 0;
    run->kept.times_stops = true;
    start(run);
    for (guint32 spell = 0; spell < spells; spell++) {
        play_spell(run);
        end_spell(run, spell >= spells / 2);
        audit_empty(run->g->engine, run->seed);
        player_reload(&run->players[0]);
    }
    finish(run);
}

static void *call_at_random(void *user) {
    const caller *own = user;
    player *self = own->self;
    while (self->acts < 100 || g_get_monotonic_time() < own->end_us) {
        player_act(self);
        player_act(self);
        books_update(self->kept, self->engine);
        g_usleep((gulong)roll(self->dice, 0, 30000));
    }
    return NULL;
}

static void *keep_pulling(void *user) {
    soak *run = user;
    for (; !run->is_over; g_usleep(10000)) {
        pull(run, 500);
    }
    return NULL;
}

static void call_from_threads(soak *run, guint32 seconds) {
    caller callers[CALLERS];
    gint64 end_us = g_get_monotonic_time() + seconds * G_TIME_SPAN_SECOND;
    for (size_t i = 0; i < CALLERS; i++) {
        callers[i] = (caller){.self = &run->players[i], .end_us = end_us};
        assert_int_equal(pthread_create(&callers[i].thread, NULL, call_at_random, &callers[i]), 0);
    }
    for (size_t i = 0; i < CALLERS; i++) {
        assert_int_equal(pthread_join(callers[i].thread, NULL), 0);
    }
}

static void with_four_calling_threads(void **state) {
    guint32 seconds = setting("EARSHOT_SOAK_SECONDS", 1);
    guint32 spells = MAX(seconds / LIVE_SPELL_S, 1);
    soak *run = prepare(*state, spells > 1 ? MOST_EDITIONS : 2);
    run->g->config.output = EAR_OUTPUT_PULL;
    run->g->config.capture_path = sandbox_path(run->g->box, "soak.capture");
    run->banks->longest_read_us = 40000;
    start(run);
    pthread_t audio;
    assert_int_equal(pthread_create(&audio, NULL, keep_pulling, run), 0);
    for (guint32 spell = 0; spell < spells; spell++) {
        call_from_threads(run, seconds / spells);
        end_spell(run, spell >= spells / 2);
    }
    run->is_over = true;
    assert_int_equal(pthread_join(audio, NULL), 0);
    finish(run);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(offline),
        GAME_TEST(with_four_calling_threads),
    };
#ifdef __SANITIZE_THREAD__
    cmocka_set_test_filter("*threads");
#endif
    if (count > 1) {
        cmocka_set_test_filter(arguments[1]);
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
