/* `earshot play`, recorded from a real PulseAudio server. */
#include "support/pulse.h"
#include "support/render.h"
#include "support/wait.h"

#include <signal.h>
#include <sys/wait.h>

static pulse_server start_server(sandbox *box) {
    sound_save(box, "a.wav", sound_noise(box, 4800, 1));
    sound_save(box, "b.wav", sound_noise(box, 4800, 2));
    sound_save(box, "hum.wav", sound_steady(box, 4800, 0.25F));
    sandbox_write(box, "earshot.yaml",
                  "switches: {side: [a, b]}\n"
                  "events:\n"
                  "  any: {random: [a.wav, b.wav], volume: [-6dB, 0dB]}\n"
                  "  sided: '{side}.wav'\n"
                  "  hum: {file: hum.wav, loop: true, fade_in: 100ms}\n");
    pulse_isolate(box);
    return pulse_start(box, 48000);
}

static sound without_silence(sound audio) {
    size_t from = 0;
    size_t to = audio.frames;
    while (from < to && sound_peak(sound_part(audio, from, from + 1)) == 0) {
        from++;
    }
    while (to > from && sound_peak(sound_part(audio, to - 1, to)) == 0) {
        to--;
    }
    return sound_part(audio, from, to);
}

static sound finish_recording(pulse_server *server) {
    sound heard = without_silence(pulse_record(server, 9600));
    pulse_kill(server);
    return heard;
}

static void a_scene_sounds_as_it_renders_to_its_last_frame(void **state) {
    pulse_server server = start_server(*state);
    const char *path = sandbox_write(*state, "a.scene",
                                     "0s play any\n3001f play any\n"
                                     "0.4s set side=b\n0.4s play sided\n");
    program_run run = run_earshot(*state, "play . a.scene --seed 3");
    sound heard = finish_recording(&server);
    assert_string_equal(run.errors, "");
    assert_int_equal(run.status, 0);
    const sandbox *box = *state;
    rendered want = render_paths(*state, box->folder, path, (render_options){.seed = 3});
    assert_sound_near(heard, want.audio, 1e-6);
}

static void a_refused_event_says_why_and_set_mends_it(void **state) {
    pulse_server server = start_server(*state);
    program_run refused = run_earshot(*state, "play . sided");
    program_run mended = run_earshot(*state, "play . sided --set side=b");
    sound heard = finish_recording(&server);
    assert_int_equal(refused.status, 1);
    assert_contains(refused.errors, "'sided' was refused as no_case");
    assert_int_equal(mended.status, 0);
    assert_sound_near(heard, sound_noise(*state, 4800, 2), 1e-6);
}

static void a_scene_that_loops_needs_its_end(void **state) {
    pulse_server server = start_server(*state);
    sandbox_write(*state, "ends.scene", "0s play hum\n0.2s end\n");
    sandbox_write(*state, "endless.scene", "0s play hum\n");
    program_run ends = run_earshot(*state, "play . ends.scene");
    sound heard = without_silence(pulse_record(&server, 4800));
    program_run endless = run_earshot(*state, "play . endless.scene");
    pulse_kill(&server);
    assert_int_equal(ends.status, 0);
    assert_in_range(heard.frames, 9600, 9600 + EAR_RAMP_FRAMES);
    assert_int_equal(endless.status, 1);
    assert_contains(endless.errors, "endless.scene: error: the scene would never end");
}

static void ctrl_c_fades_a_loop_out(void **state) {
    sandbox *box = *state;
    pulse_server server = start_server(box);
    char program[] = EARSHOT_BINARY_DIR "/earshot";
    char *arguments[] = {program, "play", ".", "hum", NULL};
    GPid child = 0;
    assert_true(g_spawn_async(box->folder, arguments, NULL,
                              G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                              &child, NULL));
    wait_until(sound_peak(pulse_record(&server, 4800)) >= 0.25);
    int status = -1;
    assert_int_equal(kill(child, SIGINT), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    sound heard = finish_recording(&server);
    assert_int_equal(status, 0);
    assert_true(sound_steepest(heard) < 0.001);
    assert_true(sound_peak(sound_part(heard, heard.frames - 10, heard.frames)) < 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_scene_sounds_as_it_renders_to_its_last_frame),
        SANDBOX_TEST(a_refused_event_says_why_and_set_mends_it),
        SANDBOX_TEST(a_scene_that_loops_needs_its_end),
        SANDBOX_TEST(ctrl_c_fades_a_loop_out),
    };
    return pulse_is_missing() ? EXIT_SKIPPED : cmocka_run_group_tests(tests, NULL, NULL);
}
