#include "engine/busy.h"
#include "engine/profile/profile.h"
#include "engine/trap.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#define BLOCK_FRAMES 480

typedef struct host {
    ear_engine *engine;
    float block[2 * BLOCK_FRAMES];
} host;

static void pull_block(void *user) {
    host *audio = user;
    ear_pull(audio->engine, audio->block, BLOCK_FRAMES);
}

static size_t offences_of(void (*job)(void *), void *user, offence kind) {
    trap *watched = trap_new();
    trap_begin(watched, job, user);
    trap_finish(watched);
    size_t count = trap_count(watched, kind);
    trap_free(watched);
    return count;
}

static void free_memory(void *user) {
    free(user);
}

static void allocate_inside_a_library(void *user) {
    *(void **)user = g_malloc(1);
}

static void lock_an_idle_mutex(void *user) {
    pthread_mutex_lock(user);
    pthread_mutex_unlock(user);
}

static void update_engine(void *user) {
    ear_update(user);
}

static void yield_the_core(void *user) {
    (void)user;
    sched_yield();
}

static void write_to_standard_error(void *user) {
    *(ssize_t *)user = write(STDERR_FILENO, "", 0);
}

static void the_trap_catches_each_offence(void **state) {
    (void)state;
    void *memory = NULL;
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    ssize_t written = 0;
    assert_true(offences_of(allocate_inside_a_library, &memory, OFFENCE_HEAP) > 0);
    assert_int_equal(offences_of(free_memory, memory, OFFENCE_HEAP), 1);
    assert_int_equal(offences_of(lock_an_idle_mutex, &mutex, OFFENCE_LOCK), 1);
    assert_int_equal(offences_of(yield_the_core, NULL, OFFENCE_SYSTEM_CALL), 1);
    assert_int_equal(offences_of(write_to_standard_error, &written, OFFENCE_SYSTEM_CALL), 1);
}

static bool read_memory(void *user, uint64_t offset_bytes, void *into, size_t bytes) {
    memcpy(into, (const char *)user + offset_bytes, bytes);
    return true;
}

static void the_trap_sees_inside_the_engine(void **state) {
    game *g = *state;
    busy_build(g);
    g->config.reader = (ear_reader){sandbox_read(g->box, "test.bank", NULL), read_memory};
    game_start(g);
    assert_true(offences_of(update_engine, g->engine, OFFENCE_LOCK) > 0);

    /* Offline, a pull does the loader's work too. */
    host audio = {.engine = g->engine};
    game_play(g, "chord");
    game_update(g);
    assert_true(offences_of(pull_block, &audio, OFFENCE_DECODING) > 0);
}

/* What the scene has been seen to do. */
typedef struct coverage {
    double peak;
    uint32_t virtual_voices;
    uint32_t censuses;
} coverage;

/* So that the audio thread does the profiler's work too. */
static bool profiler_sees_voices(game *g) {
    char report[1 << 16] = "";
    assert_true(ear_profile_start(g->engine));
    ear_profile_look(g->engine, (ear_look){.parts = EAR_LOOK_VOICES}, 0, report, sizeof report - 1);
    return strstr(report, "\nvoice\t") != NULL;
}

/* The game gives its next commands while the audio thread pulls. */
static void run_blocks(game *g, busy_player *player, trap *watched, int blocks, coverage *seen) {
    host audio = {.engine = g->engine};
    for (int i = 0; i < blocks; i++) {
        trap_begin(watched, pull_block, &audio);
        busy_act(player);
        busy_act(player);
        game_update(g);
        seen->censuses += i < 200 && profiler_sees_voices(g);
        g_usleep(1000);
        trap_finish(watched);
        seen->peak = fmax(seen->peak, sound_peak((sound){audio.block, BLOCK_FRAMES, 2, 0}));
        seen->virtual_voices += ear_get_stats(g->engine).virtual_voices;
    }
}

static void overflow_the_notices(game *g, trap *watched) {
    host audio = {.engine = g->engine};
    for (int block = 0; block < 5000 && ear_get_stats(g->engine).dropped_notices == 0; block++) {
        for (int i = 0; i < 50; i++) {
            ear_play(g->engine, ear_id_of("click"), EAR_GLOBAL);
        }
        ear_command(g->engine, "report");
        ear_update(g->engine);
        trap_begin(watched, pull_block, &audio);
        trap_finish(watched);
    }
    assert_true(ear_get_stats(g->engine).dropped_notices > 0);
}

static bool has_started(const game *g, const char *file) {
    for (guint i = 0; i < g->notices->len; i++) {
        const ear_notice *notice = &g_array_index(g->notices, ear_notice, i);
        if (notice->type == EAR_NOTICE_START && g_str_equal(notice->file, file)) {
            return true;
        }
    }
    return false;
}

static void assert_pulls_are_clean(game *g, uint32_t rate_hz) {
    busy_build(g);
    g->config.output = EAR_OUTPUT_PULL;
    g->config.pull_rate_hz = rate_hz;
    game_start(g);
    g_auto(busy_player) player = busy_player_new(g->engine, rate_hz);
    trap *watched = trap_new();
    coverage seen = {0};
    run_blocks(g, &player, watched, 1200, &seen);
    overflow_the_notices(g, watched);
    run_blocks(g, &player, watched, 100, &seen);

    assert_int_equal(trap_count(watched, OFFENCE_HEAP), 0);
    assert_int_equal(trap_count(watched, OFFENCE_LOCK), 0);
    assert_int_equal(trap_count(watched, OFFENCE_SYSTEM_CALL), 0);
    assert_int_equal(trap_count(watched, OFFENCE_DECODING), 0);
    trap_free(watched);

    assert_true(seen.peak > 0.5 && seen.virtual_voices > 0 && seen.censuses > 0);
    assert_true(has_started(g, "song.ogg") && has_started(g, "wind.wav"));
    assert_true(has_started(g, "short.ogg"));
    assert_true(game_count(g, EAR_NOTICE_LOADED) > 0 && game_count(g, EAR_NOTICE_UNLOAD) > 0);
    assert_true(game_count(g, EAR_NOTICE_REPORT) > 0 && game_count(g, EAR_NOTICE_END) > 0);
}

static void a_busy_scene_never_allocates_locks_decodes_or_calls_the_system(void **state) {
    assert_pulls_are_clean(*state, EAR_CLOCK_HZ);
}

static void nor_does_it_at_another_rate(void **state) {
    assert_pulls_are_clean(*state, 44100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_trap_catches_each_offence),
        GAME_TEST(the_trap_sees_inside_the_engine),
        GAME_TEST(a_busy_scene_never_allocates_locks_decodes_or_calls_the_system),
        GAME_TEST(nor_does_it_at_another_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
