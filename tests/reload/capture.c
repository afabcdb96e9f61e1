/* What a game captured replays to the same bytes. */
#include "reload/workshop.h"
#include "support/render.h"
#include "support/wait.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    BLOCK_FRAMES = 333,
    MOST_FRAMES = BLOCK_FRAMES * 30000
};

/* Everything that the game's device was given. */
typedef struct speaker {
    ear_engine *engine;
    GArray *samples;
    pthread_t thread;
    atomic_bool is_stopping;
} speaker;

static void pull_block(speaker *out) {
    float block[2 * BLOCK_FRAMES];
    ear_pull(out->engine, block, BLOCK_FRAMES);
    g_array_append_vals(out->samples, block, G_N_ELEMENTS(block));
}

static void *keep_pulling(void *user) {
    speaker *out = user;
    for (; !out->is_stopping && out->samples->len < 2 * MOST_FRAMES; g_usleep(1500)) {
        pull_block(out);
    }
    return NULL;
}

static speaker start_capturing(game *g) {
    g->config.capture_path = sandbox_path(g->box, "game.capture");
    g->config.seed = 7;
    game_start(g);
    return (speaker){.engine = g->engine, .samples = g_array_new(FALSE, FALSE, sizeof(float))};
}

/* Ends the game, and returns what was heard from frame 0 of the clock. */
static sound finish(game *g, speaker *out) {
    size_t delay_frames = ear_pull_delay_frames(g->engine);
    size_t frames = out->samples->len / 2;
    assert_false(ear_get_stats(g->engine).capture_has_failed);
    game_stop(g);
    sound heard = {sandbox_keep(g->box, g_array_free(out->samples, FALSE)), frames, 2,
                   g->config.pull_rate_hz};
    return sound_part(heard, delay_frames, frames);
}

static void assert_replays_as(game *g, const char *audio, sound heard) {
    g_autofree char *arguments = g_strdup_printf("replay %s game.capture -o replay.wav", audio);
    program_run run = run_earshot(g->box, arguments);
    assert_string_equal(run.errors, "");
    assert_int_equal(run.status, 0);
    sound replayed = sound_load(g->box, sandbox_path(g->box, "replay.wav"));
    assert_int_equal(replayed.rate_hz, heard.rate_hz);
    assert_true(sound_rms(heard) > 0.01);
    assert_in_range(replayed.frames, heard.frames, heard.frames + 300);
    assert_memory_equal(replayed.samples, heard.samples, heard.frames * 2 * sizeof(float));
}

static bool read_slowly(void *user, uint64_t offset_bytes, void *into, size_t bytes) {
    g_usleep(bytes == 32768 ? 60000 : 0);
    return pread(GPOINTER_TO_INT(user), into, bytes, (off_t)offset_bytes) == (ssize_t)bytes;
}

static ear_reader slow_reader(const game *g) {
    return (ear_reader){GINT_TO_POINTER(open(g->config.bank_path, O_RDONLY)), read_slowly};
}

static void act_for_a_while(game *g, GRand *random) {
    for (int frame = 0; frame < 60; frame++) {
        workshop_act(g, random);
        game_update(g);
        g_usleep(4000);
    }
}

static void a_threaded_game_with_slow_reads_and_a_reload_replays_with_either_bank(void **state) {
    game *g = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    workshop_write_audio(g);
    workshop_build(g, workshop_edition(g, random));
    assert_int_equal(link(g->config.bank_path, sandbox_path(g->box, "first.bank")), 0);
    g->config.output = EAR_OUTPUT_PULL;
    g->config.reader = slow_reader(g);
    speaker out = start_capturing(g);
    assert_int_equal(pthread_create(&out.thread, NULL, keep_pulling, &out), 0);
    workshop_command(g, "play song pitch=24st");
    wait_until((game_update(g), game_count(g, EAR_NOTICE_UNDERRUN) > 0));
    act_for_a_while(g, random);

    sound_save(g->box, "a3.wav", sound_noise(g->box, 7000, 33));
    workshop_build(g, workshop_edition(g, random));
    ear_reader next = slow_reader(g);
    assert_int_equal(ear_reload_bank(g->engine, &next), EAR_OK);
    workshop_command(g, "play step; play step; play step");
    act_for_a_while(g, random);
    out.is_stopping = true;
    assert_int_equal(pthread_join(out.thread, NULL), 0);

    sound heard = finish(g, &out);
    close(GPOINTER_TO_INT(next.user));
    close(GPOINTER_TO_INT(g->config.reader.user));
    assert_replays_as(g, "first.bank", heard);
    assert_replays_as(g, ".", heard);
}

static sound capture_offline(game *g, guint32 seed, bool reloads) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    workshop_write_audio(g);
    workshop_build(g, workshop_edition(g, random));
    speaker out = start_capturing(g);
    ear_instance song = game_play(g, "song");
    for (int round = 0; round < 300; round++) {
        workshop_act(g, random);
        if (round % 50 == 20) {
            ear_add_cue(g->engine, song, round * 0.005, 0.1, "T", NULL, NULL);
        }
        if (reloads && round % 40 == 39) {
            workshop_reload(g, workshop_edition(g, random));
        }
        game_update(g);
        pull_block(&out);
    }
    return finish(g, &out);
}

static void an_offline_game_replays_at_its_own_rate(void **state) {
    game *g = *state;
    const char *seeds = g_getenv("EARSHOT_TEST_SEEDS");
    for (guint32 seed = 0; seed < (seeds ? g_ascii_strtoull(seeds, NULL, 10) : 2); seed++) {
        g->config.pull_rate_hz = seed % 2 ? 44100 : 48000;
        g->config.io_delay_s = seed % 3 * 0.02;
        assert_replays_as(g, "live.bank", capture_offline(g, seed, true));
    }
}

static void a_capture_that_a_crash_cut_short_replays_as_far_as_it_goes(void **state) {
    game *g = *state;
    sound heard = capture_offline(g, 0, false);
    size_t length = 0;
    const char *bytes = sandbox_read(g->box, "game.capture", &length);
    sandbox_write_bytes(g->box, "game.capture", bytes, length * 2 / 3);
    program_run run = run_earshot(g->box, "replay live.bank game.capture -o replay.wav");
    assert_int_equal(run.status, 0);
    assert_contains(run.errors, "breaks off");
    sound replayed = sound_load(g->box, sandbox_path(g->box, "replay.wav"));
    assert_in_range(replayed.frames, heard.frames / 4, heard.frames - 1);
    assert_sound_equal(replayed, sound_part(heard, 0, replayed.frames));
}

static void assert_refused(game *g, const char *arguments, const char *why) {
    sandbox_write(g->box, "replay.wav", "old");
    program_run run = run_earshot(g->box, arguments);
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, why);
    assert_string_equal(sandbox_read(g->box, "replay.wav", NULL), "old");
}

static void damage_and_the_wrong_audio_are_named(void **state) {
    game *g = *state;
    capture_offline(g, 0, false);
    sound_save(g->box, "long.wav", sound_noise(g->box, 120000, 44));
    assert_refused(g, "replay . game.capture -o replay.wav", "changed or lost long.wav");
    assert_refused(g, "replay live.bank a1.wav -o replay.wav", "not an Earshot capture");
    size_t length = 0;
    char *bytes = sandbox_read(g->box, "game.capture", &length);
    bytes[length / 2] ^= 1;
    sandbox_write_bytes(g->box, "game.capture", bytes, length);
    assert_refused(g, "replay live.bank game.capture -o replay.wav", "damaged");
}

static void a_capture_that_cannot_be_written_fails_the_start(void **state) {
    game *g = *state;
    workshop_build(g, "events: {hush: silence}");
    g->config.capture_path = g->box->folder;
    assert_int_equal(ear_create(&g->config, &g->engine), EAR_ERROR_WRITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_threaded_game_with_slow_reads_and_a_reload_replays_with_either_bank),
        GAME_TEST(an_offline_game_replays_at_its_own_rate),
        GAME_TEST(a_capture_that_a_crash_cut_short_replays_as_far_as_it_goes),
        GAME_TEST(damage_and_the_wrong_audio_are_named),
        GAME_TEST(a_capture_that_cannot_be_written_fails_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
