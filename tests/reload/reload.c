/* A running game takes a new bank. */
#include "reload/workshop.h"
#include "support/wait.h"

#include <math.h>

#define HUM(more) "events: {hum: {file: hum.wav, loop: true" more "}}"

static void start(game *g, const char *project, const char *commands) {
    workshop_build(g, project);
    game_start(g);
    workshop_command(g, commands);
}

static void a_changed_volume_glides_on_a_play_that_goes_on(void **state) {
    game *g = *state;
    sound_save(g->box, "hum.wav", sound_steady(g->box, 1000, 0.5F));
    workshop_build(g, HUM(""));
    game_start(g);
    ear_instance hum = game_play(g, "hum");
    game_run(g, 5120);
    workshop_reload(g, HUM(", volume: -12.0412dB"));
    sound after = game_run(g, 2000);
    assert_float_equal(after.samples[0], 0.5, 1e-6);
    assert_sound_near(sound_part(after, 1000, 2000), sound_steady(g->box, 1000, 0.125F), 1e-5);
    assert_true(sound_steepest(after) < 0.375 / 400);
    assert_int_equal(game_count(g, EAR_NOTICE_RELOADED), 1);
    assert_int_equal(game_count(g, EAR_NOTICE_START), 1);
    assert_int_equal(game_count(g, EAR_NOTICE_LOAD), 1);
    assert_int_equal(ear_stop(g->engine, hum, EAR_DEFAULT_FADE), EAR_OK);
    game_run(g, 2000);
    assert_answer(g, hum, EAR_NOTICE_END, EAR_REASON_STOPPED);
}

static sound play_level(game *g, const char *project, const char *next) {
    start(g, project,
          "set mood=fight; set heat=0.5 on=a; move a 2 0 0; volume music 0.7; play song;"
          "play hum on=a; play steps; music score; snapshot menu on");
    sound whole = sound_silence(g->box, 96000, 2, 48000);
    for (size_t at = 0; at < whole.frames; at += 12000) {
        sound_add(whole, at, game_run(g, 12000));
        if (next) {
            workshop_reload(g, at % 24000 == 0 ? next : project);
        }
    }
    return whole;
}

#define LEVEL(switches, buses, events)                                                             \
    "settings: {keep: 0s}\nswitches: {" switches "mood: [calm, fight]}\nparameters: {heat: {}}\n"  \
    "snapshots: {menu: {music: {volume: -3dB}}}\n"                                                 \
    "buses: {" buses "music: {duck: {by: sfx}}, sfx: {send: {echo: -9dB}},"                        \
    " echo: {effects: [delay]}}\nevents:\n" events                                                 \
    "  song: {file: long.wav, stream: true, bus: music, timeline: x.yaml, volume: -9dB}\n"         \
    "  hum: {file: a2.wav, loop: true, distance: [1m, 9m], volume: {heat: {0: off, 1: -6dB}}}\n"   \
    "  steps: {sequence: a*.wav, loop: true, bus: sfx, volume: -9dB, pitch: 1st}\n"                \
    "  score: {tempo: 480, switch: mood, transition: {sync: bar}, volume: -9dB,"                   \
    " cases: {fight: {file: a3.wav, bars: 1, loop: true}}}\n"

static void what_has_not_changed_sounds_as_if_nothing_had_happened(void **state) {
    game *g = *state;
    workshop_write_audio(g);
    sound undisturbed = play_level(g, LEVEL("", "", ""), NULL);
    const ear_notice_type types[] = {EAR_NOTICE_START,   EAR_NOTICE_BEAT, EAR_NOTICE_CUE,
                                     EAR_NOTICE_CUE_END, EAR_NOTICE_LOAD, EAR_NOTICE_UNDERRUN};
    size_t counts[G_N_ELEMENTS(types)];
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        counts[i] = game_count(g, types[i]);
    }
    sound reloaded =
        play_level(g, LEVEL("", "", ""), LEVEL("a: [b], ", "aa: {}, ", "  aa: a1.wav\n"));
    assert_true(sound_rms(undisturbed) > 0.05);
    assert_sound_near(reloaded, undisturbed, 1e-4);
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        assert_int_equal(game_count(g, types[i]), counts[i]);
    }
    assert_int_equal(ear_get_switch(g->engine, EAR_GLOBAL, ear_id_of("mood")), ear_id_of("fight"));
    assert_float_equal(
        ear_get_parameter(g->engine, ear_named_object(g->engine, "a"), ear_id_of("heat")), 0.5, 0);
    assert_float_equal(ear_get_volume(g->engine, ear_id_of("music")), 0.7, 1e-6);
}

static void a_play_whose_tree_changes_goes_on_from_the_same_time(void **state) {
    game *g = *state;
    sound first = sound_save(g->box, "hum.wav", sound_noise(g->box, 30000, 1));
    sound second = sound_save(g->box, "more.wav", sound_noise(g->box, 30000, 2));
    start(g, HUM(""), "play hum");
    game_run(g, 10240);
    workshop_reload(g, "events: {hum: {layers: [hum.wav, more.wav], loop: true}}");
    size_t at = 10240 - ear_pull_delay_frames(g->engine);
    sound_add(first, 0, second);
    assert_sound_near(sound_part(game_run(g, 5000), 1000, 5000),
                      sound_part(first, at + 1000, at + 5000), 1e-6);
}

static void a_changed_file_is_read_again_and_heard(void **state) {
    game *g = *state;
    sound_save(g->box, "hum.wav", sound_steady(g->box, 1000, 0.5F));
    start(g, HUM(""), "play hum");
    game_run(g, 5120);
    sound_save(g->box, "hum.wav", sound_steady(g->box, 1000, 0.25F));
    workshop_reload(g, HUM(""));
    sound after = game_run(g, 2000);
    assert_sound_equal(sound_part(after, 1000, 2000), sound_steady(g->box, 1000, 0.25F));
    assert_true(sound_steepest(after) < 0.25 / 400);
    assert_int_equal(game_count(g, EAR_NOTICE_UNLOAD), 1);
    assert_int_equal(ear_get_stats(g->engine).media_bytes, 4000);
}

static void an_event_that_has_gone_is_stopped_and_its_later_plays_refused(void **state) {
    game *g = *state;
    sound_save(g->box, "hum.wav", sound_steady(g->box, 1000, 0.5F));
    workshop_build(g, HUM(""));
    game_start(g);
    ear_instance playing = game_play(g, "hum");
    ear_instance later;
    ear_command_data play = ear_default_command(EAR_COMMAND_PLAY);
    play.name = ear_id_of("hum");
    play.frame = 6000;
    assert_int_equal(ear_send(g->engine, &play, &later), EAR_OK);
    game_run(g, 5120);
    ear_instance unsent = game_play(g, "hum");
    workshop_reload(g, "events: {other: hum.wav}");
    sound after = game_run(g, 2000);
    assert_true(sound_steepest(after) < 0.5 / 400);
    assert_float_equal(sound_peak(sound_part(after, 1000, 2000)), 0, 0);
    assert_answer(g, playing, EAR_NOTICE_END, EAR_REASON_STOPPED);
    assert_string_equal(game_answer(g, playing)->event, "hum");
    assert_answer(g, later, EAR_NOTICE_REFUSED, EAR_REASON_UNKNOWN);
    assert_answer(g, unsent, EAR_NOTICE_REFUSED, EAR_REASON_UNKNOWN);
}

static void loads_and_recorded_cues_carry_over(void **state) {
    game *g = *state;
    sound_save(g->box, "hum.wav", sound_steady(g->box, 24000, 0.5F));
    sound_save(g->box, "new.wav", sound_steady(g->box, 1000, 0.5F));
    start(g, "events: {hum: {file: hum.wav, loop: true, tempo: 120}, hit: hum.wav}", "load hit");
    ear_instance hum = game_play(g, "hum");
    game_run(g, 12000);
    assert_int_equal(ear_add_cue(g->engine, hum, 0.1, 0, "Q", NULL, NULL), EAR_OK);
    workshop_reload(g, "events: {hit: new.wav, hum: {file: hum.wav, loop: true, tempo: 120}}");
    game_run(g, 24000);
    assert_true(ear_is_ready(g->engine, ear_id_of("hit")));
    assert_int_equal(game_count(g, EAR_NOTICE_LOADED), 1);
    assert_int_equal(game_count(g, EAR_NOTICE_CUE), 1);
}

static void each_load_of_what_has_gone_is_refused_wherever_it_had_got_to(void **state) {
    game *g = *state;
    sound_save(g->box, "hum.wav", sound_steady(g->box, 1000, 0.5F));
    g->config.io_delay_s = 5;
    start(g, HUM(""), "load hum");
    ear_command_data later = ear_default_command(EAR_COMMAND_LOAD);
    later.name = ear_id_of("hum");
    later.frame = 6000;
    assert_int_equal(ear_send(g->engine, &later, NULL), EAR_OK);
    game_run(g, 512);
    ear_load(g->engine, later.name);
    ear_update(g->engine);
    ear_load(g->engine, later.name);
    workshop_reload(g, "events: {other: hum.wav}");
    game_run(g, 8000);
    assert_int_equal(game_count(g, EAR_NOTICE_REFUSED), 4);
    for (guint i = 0; i < g->notices->len; i++) {
        const ear_notice *notice = &g_array_index(g->notices, ear_notice, i);
        if (notice->type == EAR_NOTICE_REFUSED) {
            assert_int_equal(notice->reason, EAR_REASON_UNKNOWN);
            assert_string_equal(notice->what, "hum");
        }
    }
}

static void a_bad_bank_leaves_the_old_one_playing(void **state) {
    game *g = *state;
    sound_save(g->box, "hum.wav", sound_steady(g->box, 1000, 0.5F));
    start(g, HUM(""), "play hum");
    game_run(g, 1000);
    sandbox_write(g->box, "live.bank", "half a bank");
    assert_int_equal(ear_reload_bank(g->engine, NULL), EAR_ERROR_NOT_A_BANK);
    assert_int_equal(ear_reload_bank(NULL, NULL), EAR_ERROR_ARGUMENT);
    assert_sound_equal(game_run(g, 1000), sound_steady(g->box, 1000, 0.5F));
}

static float pull_level(game *g) {
    return game_run(g, 256).samples[510];
}

static void a_game_that_watches_its_bank_hears_each_build(void **state) {
    game *g = *state;
    sound_save(g->box, "hum.wav", sound_steady(g->box, 1000, 0.5F));
    g->config.output = EAR_OUTPUT_PULL;
    g->config.watches_bank = true;
    workshop_build(g, HUM(""));
    game_start(g);
    game_play(g, "hum");
    wait_until(pull_level(g) == 0.5F);
    workshop_build(g, HUM(", volume: -6.0206dB"));
    /* The watcher holds the callers up until a pull, so this thread only pulls meanwhile. */
    float block[2 * 256];
    wait_until(ear_pull(g->engine, block, 256) == EAR_OK && fabsf(block[510] - 0.25F) < 1e-4F);
    game_update(g);
    assert_int_equal(game_count(g, EAR_NOTICE_RELOADED), 1);

    sandbox_write(g->box, "live.bank", "half a bank");
    wait_until(fabsf(pull_level(g) - 0.25F) < 1e-4F && game_count(g, EAR_NOTICE_RELOADED) >= 2);
    assert_int_not_equal(g_array_index(g->notices, ear_notice, g->notices->len - 1).reason,
                         EAR_REASON_NONE);
}

static void a_reload_that_no_one_pulls_for_times_out_and_changes_nothing(void **state) {
    game *g = *state;
    sound_save(g->box, "hum.wav", sound_steady(g->box, 1000, 0.5F));
    g->config.output = EAR_OUTPUT_PULL;
    start(g, HUM(", preload: true"), "play hum");
    workshop_build(g, "events: {other: hum.wav}");
    assert_int_equal(ear_reload_bank(g->engine, NULL), EAR_ERROR_TIMEOUT);
    assert_float_equal(pull_level(g), 0.5, 0);
}

static void random_edits_under_random_commands_leave_nothing_behind(void **state) {
    game *g = *state;
    workshop_write_audio(g);
    const char *seeds = g_getenv("EARSHOT_TEST_SEEDS");
    for (guint32 seed = 0; seed < (seeds ? g_ascii_strtoull(seeds, NULL, 10) : 3); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g->config.io_delay_s = seed % 2 * 0.03;
        workshop_build(g, workshop_edition(g, random));
        game_start(g);
        for (int round = 0; round < 150; round++) {
            workshop_act(g, random);
            if (g_rand_int_range(random, 0, 8) == 0) {
                workshop_reload(g, workshop_edition(g, random));
            }
            assert_true(sound_peak(game_run(g, (size_t)g_rand_int_range(random, 0, 3000))) <= 1);
        }
        workshop_command(g, "stop bus=master fade=10ms");
        game_run(g, 96000);
        ear_stats stats = ear_get_stats(g->engine);
        assert_int_equal(
            stats.instances + stats.real_voices + stats.virtual_voices + stats.loads_pending, 0);
        assert_int_equal(game_count(g, EAR_NOTICE_CUE), game_count(g, EAR_NOTICE_CUE_END));
        assert_float_equal(sound_peak(game_run(g, 1000)), 0, 1e-5);
    }
}

static void a_do_that_is_waiting_acts_after_a_reload_and_takes_no_place(void **state) {
    game *g = *state;
    sound_save(g->box, "hum.wav", sound_steady(g->box, 1000, 0.5F));
    const char *project = "buses: {master: {limit: {count: 1, steal: none}}}\n"
                          "events: {hum: hum.wav, later: {delay: 100ms, do: [play hum]}}";
    start(g, project, "play later");
    game_run(g, 1000);
    workshop_reload(g, project);
    game_run(g, 5000);
    assert_int_equal(game_count(g, EAR_NOTICE_START), 1);
}

static void a_cue_ends_when_a_reload_gives_its_node_another_timeline(void **state) {
    game *g = *state;
    sound_save(g->box, "hum.wav", sound_steady(g->box, 9000, 0.5F));
    sandbox_write(g->box, "x.yaml", "cues: [{at: 0s, length: open, key: X}]");
    sandbox_write(g->box, "y.yaml", "cues: [{at: 9s, key: Y}]");
    const char *other = "events: {hum: {file: hum.wav, loop: true, timeline: y.yaml},\n"
                        "  other: {file: hum.wav, timeline: x.yaml}}";
    start(g, HUM(", timeline: x.yaml"), "play hum");
    game_run(g, 1000);
    workshop_reload(g, other);
    game_run(g, 1000);
    assert_int_equal(game_count(g, EAR_NOTICE_CUE_END), 1);
}

static void a_finished_cue_stays_finished_when_a_reload_adds_a_timeline(void **state) {
    game *g = *state;
    sound_save(g->box, "hum.wav", sound_steady(g->box, 9000, 0.5F));
    sandbox_write(g->box, "x.yaml", "cues: [{at: 0s, length: open, key: X}]");
    start(g, HUM(", timeline: x.yaml"), "play hum; finish hum 0");
    game_run(g, 1000);
    workshop_reload(g, "events: {a: {file: hum.wav, tempo: 90},\n"
                       "  hum: {file: hum.wav, loop: true, timeline: x.yaml}}");
    workshop_command(g, "stop hum");
    game_run(g, 1000);
    assert_int_equal(game_count(g, EAR_NOTICE_CUE_END), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_changed_volume_glides_on_a_play_that_goes_on),
        GAME_TEST(what_has_not_changed_sounds_as_if_nothing_had_happened),
        GAME_TEST(a_play_whose_tree_changes_goes_on_from_the_same_time),
        GAME_TEST(a_changed_file_is_read_again_and_heard),
        GAME_TEST(an_event_that_has_gone_is_stopped_and_its_later_plays_refused),
        GAME_TEST(loads_and_recorded_cues_carry_over),
        GAME_TEST(each_load_of_what_has_gone_is_refused_wherever_it_had_got_to),
        GAME_TEST(a_bad_bank_leaves_the_old_one_playing),
        GAME_TEST(a_game_that_watches_its_bank_hears_each_build),
        GAME_TEST(a_reload_that_no_one_pulls_for_times_out_and_changes_nothing),
        GAME_TEST(random_edits_under_random_commands_leave_nothing_behind),
        GAME_TEST(a_do_that_is_waiting_acts_after_a_reload_and_takes_no_place),
        GAME_TEST(a_cue_ends_when_a_reload_gives_its_node_another_timeline),
        GAME_TEST(a_finished_cue_stays_finished_when_a_reload_adds_a_timeline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
