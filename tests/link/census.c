#include "engine/profile/state.h"
#include "link/reports.h"

static void a_voice_shows_its_object_file_bus_level_and_distance(void **state) {
    game *g = *state;
    start_profiled(g, "buses: {sfx: {volume: -20dB}}\n"
                      "events: {hum: {file: a.wav, bus: sfx, distance: [5m, 20m], priority: 70}}");
    perform(g, "move hero 3 0 0\nplay hum on=hero");
    ear_play(g->engine, ear_id_of("hum"), ear_create_object(g->engine));
    const char *report = look_at_voices(g);
    assert_line(report, "voice|*|hum|hero|a.wav|sfx|*|300|2000|70|real|*");
    assert_line(report, "voice|*|hum|#2|a.wav|sfx|*");
    assert_in_range(number_in(report, "voice|", 6), 99000, 101000);
    assert_true(number_in(report, "bus|sfx", 3) > 1000);
}

static void a_virtual_voice_says_why(void **state) {
    game *g = *state;
    start_profiled(g, "settings: {voices: 2}\n"
                      "buses: {crowd: {limit: {count: 1, steal: none}}}\n"
                      "events:\n"
                      "  far: {file: a.wav, loop: true, distance: [1m, 10m]}\n"
                      "  fan: {file: a.wav, loop: true, bus: crowd}\n"
                      "  loud: {file: a.wav, priority: 90}\n"
                      "  faint: {file: a.wav, priority: 1}\n");
    perform(g, "move x 50 0 0\nplay far on=x\nplay fan\nplay fan\nplay loud\nplay faint");
    perform(g, "listener 10 0 0");
    const char *report = look_at_voices(g);
    assert_line(report, "voice|*|far|x|*|virtual|inaudible||4000|0");
    assert_line(report, "voice|*|fan|*|virtual|limit|crowd|1|0");
    assert_line(report, "voice|*|faint|*|virtual|voices||2|0");
    assert_int_equal(count_lines(report, "voice|*|real|*"), 2);
}

static void a_play_that_is_not_heard_says_what_holds_it(void **state) {
    game *g = *state;
    start_profiled(g, "switches: {mood: [calm, tense]}\n"
                      "buses: {talk: {limit: {count: 1, queue: 5s}}, ui: {}, off: {}, "
                      "low: {volume: -70dB}}\n"
                      "events:\n"
                      "  line: {file: a.wav, bus: talk}\n"
                      "  click: {file: a.wav, bus: ui}\n"
                      "  mute: {file: a.wav, bus: off}\n"
                      "  faint: {file: a.wav, bus: low}\n"
                      "  later: {file: b.wav, delay: 0.8s}\n"
                      "  song: {file: a.wav, tempo: 60, loop: true}\n"
                      "  sting: {file: a.wav, sync: bar}\n"
                      "  score: {switch: mood, transition: {sync: now}, "
                      "cases: {calm: {file: a.wav, loop: true}}}\n");
    perform(g, "play line\nplay line\nplay click\nplay mute\nplay later\nmusic song\n"
               "set mood=calm\nplay score\nplay faint");
    perform(g, "pause bus=ui\nvolume off 0\nplay sting\nset mood=tense");
    const char *report = look_at_voices(g);
    assert_line(report, "voice|*|line|*|queued|limit|talk|1|0");
    assert_line(report, "voice|*|click|*|paused||ui|*");
    assert_line(report, "voice|*|mute|*|virtual|inaudible|off|*");
    assert_line(report, "entry|*|virtual|mute|*|inaudible|off|*");
    assert_line(report, "voice|*|faint|*|muted||low|*");
    assert_line(report, "voice|*|later|*|resting||*");
    assert_line(report, "voice|*|sting|*|syncing|*");
    assert_line(report, "voice|*|score|*|resting|no_case|mood=tense|*");
}

static void a_play_that_waits_for_media_names_the_file(void **state) {
    game *g = *state;
    g->config.io_delay_s = 5;
    start_profiled(g, "events: {wind: {file: b.wav, loop: true}}");
    perform(g, "play wind");
    assert_line(look_at_voices(g), "voice|*|wind||b.wav|*|loading|*");
    assert_line(look_at(g, (ear_look){.parts = EAR_LOOK_FILES}), "file|b.wav|*|playing||1");
}

static void ten_thousand_plays_are_counted_over_several_steps(void **state) {
    game *g = *state;
    g->config.commands = 16384;
    start_profiled(g, "settings: {instances: 10000, voices: 8}\n"
                      "events: {hum: {file: a.wav, loop: true}}");
    for (int i = 0; i < 10000; i++) {
        game_play(g, "hum");
    }
    game_run(g, 1280);
    look_at(g, (ear_look){.parts = EAR_LOOK_VOICES});
    game_run(g, EAR_STEP_FRAMES);
    assert_int_equal(count_lines(look_at(g, (ear_look){.parts = EAR_LOOK_VOICES}), "voice*"), 0);
    const char *report = look_at_voices(g);
    assert_int_equal(count_lines(report, "voice|*"), 10000);
    assert_int_equal(count_lines(report, "voice|*|real|*"), 8);
}

static void the_load_is_measured_only_while_someone_looks(void **state) {
    game *g = *state;
    start_profiled(g, "events: {hum: {file: a.wav, loop: true}}");
    perform(g, "play hum");
    assert_int_equal(count_lines(look_at(g, (ear_look){0}), "load|*"), 0);
    game_run(g, 4800);
    const char *report = look_at(g, (ear_look){0});
    assert_true(number_in(report, "load|", 1) > 0 && number_in(report, "load|", 2) > 0);

    game_run(g, 3 * 48000);
    atomic_store(&g->engine->profile->load, 0);
    game_run(g, 4800);
    assert_int_equal(count_lines(look_at(g, (ear_look){0}), "load|*"), 0);
}

static void each_file_shows_what_holds_it(void **state) {
    game *g = *state;
    start_profiled(g, "settings: {memory: 2MB}\n"
                      "groups: {level: [one]}\n"
                      "events: {one: a.wav, two: b.wav}");
    perform(g, "load level\nload one\nplay one\nplay two");
    perform(g, "stop two");
    const char *report = look_at(g, (ear_look){.parts = EAR_LOOK_FILES});
    assert_line(report, "file|a.wav|*|0|3|event|one|1|group|level|1|playing||1");
    assert_line(report, "file|b.wav|*|0|0");
    assert_int_equal(number_in(report, "file|a.wav", 2) + number_in(report, "file|b.wav", 2),
                     number_in(report, "totals|", 7));
}

static void a_census_and_a_log_survive_a_reload(void **state) {
    game *g = *state;
    start_profiled(g, "events: {gone: a.wav, hum: {file: b.wav, loop: true}}");
    perform(g, "play gone\nplay hum on=fridge");
    look_at(g, (ear_look){.parts = EAR_LOOK_VOICES});
    game_run(g, EAR_STEP_FRAMES);
    for (int i = 0; i < 3; i++) {
        game_build(g, "buses: {new: {}}\nevents: {hum: {file: b.wav, loop: true, bus: new}}");
        assert_int_equal(ear_reload_bank(g->engine, NULL), EAR_OK);
        game_run(g, 4800);
    }
    const char *report = look_at(g, (ear_look){.parts = EAR_LOOK_VOICES | EAR_LOOK_FILES});
    assert_line(report, "voice|*|gone||a.wav|*");
    assert_line(report, "entry|*|start|gone||a.wav|*");
    assert_line(report, "entry|*|3|reloaded|*");
    report = look_at_voices(g);
    assert_line(report, "voice|*|hum|fridge|b.wav|new|*");
    assert_int_equal(count_lines(report, "voice|*"), 1);
}

static void a_name_cannot_break_a_line_and_a_small_buffer_keeps_lines_whole(void **state) {
    game *g = *state;
    start_profiled(g, "events: {one: a.wav}");
    ear_play(g->engine, ear_id_of("one"),
             ear_named_object(g->engine, "a\tb\nend, and far more than will ever be kept"));
    assert_line(look_at_voices(g), "voice|*|one|a b end, and far more than will|a.wav|*");
    for (size_t capacity = 4; capacity < 400; capacity++) {
        g_autofree char *text = g_malloc(capacity);
        size_t length =
            ear_profile_look(g->engine, (ear_look){.parts = EAR_LOOK_FILES}, 0, text, capacity);
        assert_in_range(length, 4, capacity);
        assert_memory_equal(text + length - 4, "end\n", 4);
        assert_true(length == 4 || text[length - 5] == '\n');
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_voice_shows_its_object_file_bus_level_and_distance),
        GAME_TEST(a_virtual_voice_says_why),
        GAME_TEST(a_play_that_is_not_heard_says_what_holds_it),
        GAME_TEST(a_play_that_waits_for_media_names_the_file),
        GAME_TEST(ten_thousand_plays_are_counted_over_several_steps),
        GAME_TEST(the_load_is_measured_only_while_someone_looks),
        GAME_TEST(each_file_shows_what_holds_it),
        GAME_TEST(a_census_and_a_log_survive_a_reload),
        GAME_TEST(a_name_cannot_break_a_line_and_a_small_buffer_keeps_lines_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
