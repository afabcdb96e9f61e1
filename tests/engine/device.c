/* The engine on a real PulseAudio server, whose output is recorded. */
#include "engine/game.h"
#include "support/pulse.h"
#include "support/wait.h"

#include <fcntl.h>
#include <math.h>
#include <unistd.h>

#define SHOW_FRAMES (5 * EAR_CLOCK_HZ / 2)
#define BARS 10
#define ALL_BARS ((1U << BARS) - 1)
#define MOST_TAKES 10

typedef struct studio {
    game *g;
    pulse_server server;
} studio;

static int set_up(void **state) {
    studio *s = g_new0(studio, 1);
    int status = game_set_up(state);
    s->g = *state;
    s->g->config.output = EAR_OUTPUT_DEVICE;
    pulse_isolate(s->g->box);
    *state = s;
    return status;
}

static int tear_down(void **state) {
    g_autofree studio *s = *state;
    void *g = s->g;
    pulse_kill(&s->server);
    return game_tear_down(&g);
}

static bool has_answer(game *g, ear_instance play) {
    game_update(g);
    return game_answer(g, play);
}

static size_t polled(game *g, ear_notice_type type) {
    game_update(g);
    return game_count(g, type);
}

/* A stream under a sequence, all of it noise, so that no frame can pass for another. */
static sound build_show(game *g) {
    sound show = sound_save(g->box, "song.wav", sound_noise(g->box, SHOW_FRAMES, 100));
    for (uint32_t i = 0; i < BARS; i++) {
        g_autofree char *name = g_strdup_printf("bar_%u.wav", i);
        sound bar = sound_save(g->box, name, sound_noise(g->box, SHOW_FRAMES / BARS, i));
        sound_add(show, i * bar.frames, bar);
    }
    game_build(g, "events:\n"
                  "  show:\n"
                  "    layers:\n"
                  "      - {file: song.wav, stream: true}\n"
                  "      - sequence: bar_*.wav\n");
    return show;
}

static bool is_silent_at(sound audio, size_t frame) {
    return audio.samples[2 * frame] == 0 && audio.samples[2 * frame + 1] == 0;
}

static bool is_same_frame(sound a, size_t a_frame, sound b, size_t b_frame) {
    return memcmp(a.samples + 2 * a_frame, b.samples + 2 * b_frame, 2 * sizeof(float)) == 0;
}

/* Returns a bit for each bar that is exact, as are the bars on either side of it. Returns 0 unless
 * the recording is every frame of the show, in order, and otherwise silence. */
static unsigned flawless_bars(sound recording, sound show) {
    unsigned spoilt = 0;
    size_t found = 0;
    for (size_t frame = 0; frame < recording.frames; frame++) {
        if (found < show.frames && is_same_frame(recording, frame, show, found)) {
            found++;
        } else if (!is_silent_at(recording, frame)) {
            print_message("a wrong frame, after %zu of the show\n", found);
            return 0;
        } else if (found > 0 && found < show.frames) {
            spoilt |= 1U << (found * BARS / show.frames);
        }
    }
    return found == show.frames ? ALL_BARS & ~(spoilt | spoilt << 1 | spoilt >> 1) : 0;
}

/* A busy machine can keep the server or its client waiting, and the server then puts in silence.
 * Such a gap falls by chance, while a fault comes back in its place. So each bar must be flawless
 * in some take, and every take checks what the engine says by its own clock. */
static void assert_flawless(studio *s, void (*perform)(game *)) {
    sound show = build_show(s->g);
    unsigned flawless = 0;
    for (int take = 0; take < MOST_TAKES && flawless != ALL_BARS; take++) {
        s->server = pulse_start(s->g->box, EAR_CLOCK_HZ);
        perform(s->g);
        flawless |= flawless_bars(pulse_record(&s->server, EAR_CLOCK_HZ / 4), show);
        game_stop(s->g);
        pulse_kill(&s->server);
    }
    assert_int_equal(flawless, ALL_BARS);
}

static ear_instance begin_show(game *g) {
    game_start(g);
    assert_true(ear_get_stats(g->engine).has_device);
    assert_int_equal(ear_load(g->engine, ear_id_of("show")), EAR_OK);
    wait_until(polled(g, EAR_NOTICE_LOADED) == 1);
    ear_instance play = game_play(g, "show");
    game_update(g);
    return play;
}

static int64_t first_start_frame(const game *g) {
    for (guint i = 0; i < g->notices->len; i++) {
        if (g_array_index(g->notices, ear_notice, i).type == EAR_NOTICE_START) {
            return g_array_index(g->notices, ear_notice, i).frame;
        }
    }
    return -1;
}

static void end_show(game *g, ear_instance play) {
    wait_until(has_answer(g, play));
    int64_t end_frame = assert_answer(g, play, EAR_NOTICE_END, EAR_REASON_FINISHED);
    assert_int_equal(end_frame - first_start_frame(g), SHOW_FRAMES);
    assert_int_equal(game_count(g, EAR_NOTICE_START), 1 + BARS);
    assert_int_equal(game_count(g, EAR_NOTICE_UNDERRUN), 0);
}

static void perform_with_a_stall(game *g) {
    ear_instance play = begin_show(g);
    wait_until(polled(g, EAR_NOTICE_START) >= 3);
    g_usleep(500000);
    end_show(g, play);
}

static void perform_with_no_game_at_all(game *g) {
    ear_instance play = begin_show(g);
    g_usleep(G_TIME_SPAN_SECOND * SHOW_FRAMES / EAR_CLOCK_HZ);
    end_show(g, play);
}

static void perform_from_the_command_line(game *g) {
    const char *program = EARSHOT_BINARY_DIR "/earshot";
    sandbox_run(g->box, (const char *[]){program, "play", ".", "show", NULL});
}

static void a_stream_and_a_sequence_go_on_while_the_game_stalls_for_500_ms(void **state) {
    assert_flawless(*state, perform_with_a_stall);
}

static void they_go_on_past_any_read_ahead(void **state) {
    assert_flawless(*state, perform_with_no_game_at_all);
}

static void earshot_play_sounds_from_the_first_frame_to_the_last(void **state) {
    assert_flawless(*state, perform_from_the_command_line);
}

/* The left channel is a 1 kHz tone. The right one rises by 0.01 a second, and so tells the time. */
static void build_timed_tone(game *g) {
    sound tone = sound_tone(g->box, 60 * EAR_CLOCK_HZ, 1000, EAR_CLOCK_HZ);
    for (size_t i = 0; i < tone.frames; i++) {
        tone.samples[2 * i + 1] = 0.01F * (float)i / EAR_CLOCK_HZ;
    }
    sound_save(g->box, "tone.wav", tone);
    game_build(g, "events: {tone: tone.wav}");
}

/* If the newest 20 ms of the recording are the tone at its pitch and level, sets its position. */
static bool hears_tone(const pulse_server *server, double *position_s) {
    size_t frames = server->rate_hz / 50;
    sound recording = pulse_record(server, frames);
    sound newest = sound_part(recording, recording.frames - frames, recording.frames);
    double in_phase = 0;
    double in_quadrature = 0;
    for (size_t i = 0; i < frames; i++) {
        double angle = 2 * G_PI * 1000 * (double)i / server->rate_hz;
        in_phase += newest.samples[2 * i] * cos(angle);
        in_quadrature += newest.samples[2 * i] * sin(angle);
    }
    *position_s = newest.samples[frames / 2 * 2 + 1] / 0.01;
    return fabs(2 * hypot(in_phase, in_quadrature) / (double)frames - 0.5) < 0.005;
}

static int64_t clock_frame(const game *g) {
    return ear_get_stats(g->engine).frame;
}

static void sound_returns_with_a_new_server_at_another_rate(void **state) {
    studio *s = *state;
    game *g = s->g;
    build_timed_tone(g);
    s->server = pulse_start(g->box, 48000);
    game_start(g);
    ear_instance play = game_play(g, "tone");
    game_update(g);
    double before_s = 0;
    wait_until(hears_tone(&s->server, &before_s));

    pulse_kill(&s->server);
    wait_until(!ear_get_stats(g->engine).has_device);
    int64_t lost_at = clock_frame(g);
    wait_until(clock_frame(g) >= lost_at + EAR_CLOCK_HZ);

    s->server = pulse_start(g->box, 44100);
    double after_s = 0;
    wait_until(hears_tone(&s->server, &after_s));
    assert_true(after_s >= before_s + 1 && after_s <= (double)clock_frame(g) / EAR_CLOCK_HZ);
    assert_true(ear_get_stats(g->engine).has_device);

    assert_int_equal(ear_stop(g->engine, play, 0), EAR_OK);
    wait_until(has_answer(g, play));
    assert_answer(g, play, EAR_NOTICE_END, EAR_REASON_STOPPED);
}

static void a_server_that_starts_after_the_game_is_found(void **state) {
    studio *s = *state;
    build_timed_tone(s->g);
    game_start(s->g);
    game_play(s->g, "tone");
    wait_until(polled(s->g, EAR_NOTICE_START) == 1);
    assert_false(ear_get_stats(s->g->engine).has_device);
    s->server = pulse_start(s->g->box, 48000);
    double position_s = 0;
    wait_until(hears_tone(&s->server, &position_s));
}

static void with_no_server_the_clock_and_notices_go_on_and_nothing_is_printed(void **state) {
    game *g = ((studio *)*state)->g;
    sound_save(g->box, "beep.wav", sound_noise(g->box, EAR_CLOCK_HZ, 1));
    game_build(g, "events: {beep: {file: beep.wav, patience: 20s}}");
    int real_errors = dup(STDERR_FILENO);
    int errors = open(sandbox_path(g->box, "errors"), O_WRONLY | O_CREAT, 0600);
    assert_int_equal(dup2(errors, STDERR_FILENO), STDERR_FILENO);

    gint64 began_us = g_get_monotonic_time();
    ear_create(&g->config, &g->engine);
    ear_instance play = ear_play(g->engine, ear_id_of("beep"), EAR_GLOBAL);
    ear_update(g->engine);
    g_usleep(G_TIME_SPAN_SECOND * 3 / 4);
    dup2(real_errors, STDERR_FILENO);
    close(real_errors);
    close(errors);
    assert_string_equal(sandbox_read(g->box, "errors", NULL), "");

    wait_until(has_answer(g, play));
    assert_true(g_get_monotonic_time() - began_us >= G_TIME_SPAN_SECOND * 99 / 100);
    int64_t end_frame = assert_answer(g, play, EAR_NOTICE_END, EAR_REASON_FINISHED);
    assert_int_equal(end_frame - first_start_frame(g), EAR_CLOCK_HZ);
    assert_false(ear_get_stats(g->engine).has_device);

    sound block = sound_steady(g->box, 16, 0.5F);
    assert_int_equal(ear_pull(g->engine, block.samples, block.frames), EAR_ERROR_ARGUMENT);
    assert_true(sound_peak(block) == 0);
}

#define STUDIO_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_stream_and_a_sequence_go_on_while_the_game_stalls_for_500_ms),
        STUDIO_TEST(they_go_on_past_any_read_ahead),
        STUDIO_TEST(earshot_play_sounds_from_the_first_frame_to_the_last),
        STUDIO_TEST(sound_returns_with_a_new_server_at_another_rate),
        STUDIO_TEST(a_server_that_starts_after_the_game_is_found),
        STUDIO_TEST(with_no_server_the_clock_and_notices_go_on_and_nothing_is_printed),
    };
    return pulse_is_missing() ? EXIT_SKIPPED : cmocka_run_group_tests(tests, NULL, NULL);
}
