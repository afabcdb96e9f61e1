/* The engine on a real PulseAudio server with two sinks, of which `speakers` is recorded. */
#include "clock/near.h"
#include "engine/game.h"
#include "support/pulse.h"
#include "support/render.h"
#include "support/wait.h"

#include <glib/gstdio.h>

#define TENTH_FRAMES (EAR_CLOCK_HZ / 10)

typedef struct studio {
    game *g;
    pulse_server server;
    const char *phones_module;
    double heard_s;
} studio;

static const char *pactl(const studio *s, const char *verb, const char *rest) {
    g_autofree char *command = g_strjoin(" ", "pactl", verb, rest, NULL);
    char *output = NULL;
    int status = 0;
    assert_true(g_spawn_command_line_sync(command, &output, NULL, &status, NULL));
    assert_int_equal(status, 0);
    return g_strstrip(sandbox_keep(s->g->box, output));
}

static void plug_in_phones(studio *s) {
    s->phones_module = pactl(s, "load-module",
                             "module-null-sink sink_name=phones rate=44100 norewinds=1 "
                             "sink_properties=device.description=Headphones");
}

static int set_up(void **state) {
    studio *s = g_new0(studio, 1);
    int status = game_set_up(state);
    s->g = *state;
    *state = s;
    s->g->config.output = EAR_OUTPUT_DEVICE;
    pulse_isolate(s->g->box);
    s->server = pulse_start(s->g->box, EAR_CLOCK_HZ);
    plug_in_phones(s);
    pactl(s, "set-default-sink", "speakers");
    /* Or the recorder would follow the default sink too. */
    pactl(s, "set-default-source", "speakers.monitor");
    sound_save(s->g->box, "hum.wav", sound_steady(s->g->box, TENTH_FRAMES, 0.25F));
    game_build(s->g, "events: {hum: {file: hum.wav, loop: true, preload: true}, beep: hum.wav}");
    return status;
}

static int tear_down(void **state) {
    g_autofree studio *s = *state;
    void *g = s->g;
    game_stop(s->g);
    pulse_kill(&s->server);
    return game_tear_down(&g);
}

/* One frame of the game, in which heard time must not have gone back. "" is no device. */
static bool is_on(studio *s, const char *id) {
    ear_device_info device;
    ear_get_device(s->g->engine, &device);
    game_update(s->g);
    double heard_s = ear_get_time(s->g->engine, EAR_TIME_HEARD);
    assert_true(heard_s >= s->heard_s);
    s->heard_s = heard_s;
    return g_str_equal(device.id, id);
}

static const char *changes(const studio *s) {
    GString *ids = g_string_new("");
    for (guint i = 0; i < s->g->notices->len; i++) {
        const ear_notice *notice = &g_array_index(s->g->notices, ear_notice, i);
        if (notice->type == EAR_NOTICE_DEVICE) {
            g_string_append_printf(ids, "%s ", notice->what ? notice->what : "none");
        }
    }
    return g_strchomp(sandbox_keep(s->g->box, g_string_free(ids, FALSE)));
}

static bool speakers_sound(const studio *s) {
    sound all = pulse_record(&s->server, TENTH_FRAMES);
    return sound_peak(sound_part(all, all.frames - TENTH_FRAMES, all.frames)) > 0.1;
}

static void devices_are_listed_with_their_names_and_the_default(void **state) {
    const studio *s = *state;
    ear_device_info devices[2];
    assert_int_equal(ear_list_devices(NULL, 0), 2);
    assert_int_equal(ear_list_devices(devices, 2), 2);
    assert_string_equal(devices[0].id, "speakers");
    assert_true(devices[0].is_default);
    assert_string_equal(devices[1].name, "Headphones");
    assert_false(devices[1].is_default);
    assert_contains(run_earshot(s->g->box, "devices").output, "\tdefault\nphones\tHeadphones\n");
}

static void earshot_play_takes_a_device_and_refuses_a_misspelt_one(void **state) {
    const studio *s = *state;
    assert_int_equal(run_earshot(s->g->box, "play . beep --device phones").status, 0);
    assert_near(sound_peak(pulse_record(&s->server, TENTH_FRAMES)), 0, 0);
    program_run run = run_earshot(s->g->box, "play . beep --device phone");
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, "'phones'");
}

static void a_chosen_device_is_left_when_it_goes_and_taken_again_when_it_returns(void **state) {
    studio *s = *state;
    s->g->config.device_id = "phones";
    game_start(s->g);
    ear_instance hum = game_play(s->g, "hum");
    assert_true(is_on(s, "phones"));
    ear_calibrate(s->g->engine, EAR_OFFSET_AUDIO, 0.15);
    wait_until(is_on(s, "phones") && s->heard_s > 0.2);
    assert_false(speakers_sound(s));

    pactl(s, "unload-module", s->phones_module);
    wait_until(is_on(s, "speakers"));
    wait_until(speakers_sound(s));
    assert_near(ear_get_offset(s->g->engine, EAR_OFFSET_AUDIO), 0, 0);

    plug_in_phones(s);
    wait_until(is_on(s, "phones"));
    wait_until(!speakers_sound(s));
    assert_near(ear_get_offset(s->g->engine, EAR_OFFSET_AUDIO), 0.15, 0);
    assert_true(g_regex_match_simple("^(none )?speakers (none )?phones$", changes(s), 0, 0));
    assert_int_equal(ear_get_position(s->g->engine, hum, EAR_TIME_HEARD).status,
                     EAR_STATUS_PLAYING);
}

static void the_default_is_followed_unless_a_device_is_chosen(void **state) {
    studio *s = *state;
    game_start(s->g);
    game_play(s->g, "hum");
    assert_true(is_on(s, "speakers"));
    pactl(s, "set-default-sink", "phones");
    wait_until(is_on(s, "phones"));
    wait_until(!speakers_sound(s));
    assert_int_equal(ear_choose_device(s->g->engine, "speakers"), EAR_OK);
    wait_until(is_on(s, "speakers"));
    wait_until(speakers_sound(s));
    assert_int_equal(ear_choose_device(s->g->engine, NULL), EAR_OK);
    wait_until(is_on(s, "phones"));
    assert_true(g_str_has_suffix(changes(s), "phones speakers phones"));
}

static void heard_time_runs_on_through_the_loss_of_the_server(void **state) {
    studio *s = *state;
    game_start(s->g);
    pulse_kill(&s->server);
    wait_until(is_on(s, ""));
    double lost_s = s->heard_s;
    wait_until(is_on(s, "") && s->heard_s > lost_s + 0.3);
    assert_int_equal(ear_list_devices(NULL, 0), 0);

    s->server = pulse_start(s->g->box, 44100);
    wait_until(is_on(s, "speakers"));
    double back_s = s->heard_s;
    wait_until(is_on(s, "speakers") && s->heard_s > back_s + 0.5);
    assert_near(ear_get_time(s->g->engine, EAR_TIME_MIXED) - s->heard_s, 0.1, 0.1);
    assert_string_equal(changes(s), "none speakers");
}

/* How far the recording's end is ahead of the play's heard time, when it is freshest. */
static double recordings_lead_s(const studio *s, ear_instance play, double seconds) {
    const char *path = sandbox_path(s->g->box, "pulse/recording");
    double lead_s = -INFINITY;
    for (double until_s = ear_now(s->g->engine) + seconds; ear_now(s->g->engine) < until_s;
         g_usleep(200)) {
        GStatBuf status;
        assert_int_equal(g_stat(path, &status), 0);
        double recorded_s = (double)status.st_size / (2 * sizeof(float) * EAR_CLOCK_HZ);
        double heard_s = ear_get_position(s->g->engine, play, EAR_TIME_HEARD).play_s;
        lead_s = fmax(lead_s, recorded_s - heard_s);
    }
    return lead_s;
}

/* Where the hum's first frame would be, had none been lost to an underrun. */
static double start_of_hum_s(const studio *s) {
    sound all = pulse_record(&s->server, 0);
    size_t silent_frames = 0;
    for (size_t frame = 0; frame < all.frames; frame++) {
        silent_frames += all.samples[2 * frame] == 0;
    }
    return (double)silent_frames / EAR_CLOCK_HZ;
}

/* A monitor gets its sound when the sink takes it, which is up to the sink's own latency before it
 * is due. A busy machine spoils a take, so the best counts. */
static void heard_time_agrees_with_the_recording(void **state) {
    const studio *s = *state;
    game_start(s->g);
    ear_instance hum = game_play(s->g, "hum");
    game_update(s->g);
    wait_until(ear_get_position(s->g->engine, hum, EAR_TIME_HEARD).play_s > 1);
    double error_s = INFINITY;
    for (int take = 0; take < 5 && fabs(error_s) > 0.015; take++) {
        error_s = recordings_lead_s(s, hum, 1);
        error_s -= start_of_hum_s(s);
        print_message("the recording leads by %.2f ms\n", error_s * 1000);
    }
    assert_near(error_s, 0, 0.015);
}

#define STUDIO_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(devices_are_listed_with_their_names_and_the_default),
        STUDIO_TEST(earshot_play_takes_a_device_and_refuses_a_misspelt_one),
        STUDIO_TEST(a_chosen_device_is_left_when_it_goes_and_taken_again_when_it_returns),
        STUDIO_TEST(the_default_is_followed_unless_a_device_is_chosen),
        STUDIO_TEST(heard_time_runs_on_through_the_loss_of_the_server),
        STUDIO_TEST(heard_time_agrees_with_the_recording),
    };
    return pulse_is_missing() ? EXIT_SKIPPED : cmocka_run_group_tests(tests, NULL, NULL);
}
