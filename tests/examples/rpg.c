#include "examples/example.h"
#include "support/spectrum.h"

static rendered render_lines(sandbox *box, const char *lines) {
    return render_example_lines(box, "rpg", lines);
}

static void the_level_has_headroom_queues_its_lines_and_ends_in_silence(void **state) {
    rendered out = render_example(*state, "rpg", "rpg.scene");
    assert_between(level_db(out, 0, 30), -26, -19);
    assert_at_most(spectrum_db(sound_peak(out.audio)), -2);
    assert_at_most(level_db(out, 33.5, 34), -80);
    assert_string_equal(trace_of_event(*state, out, "line.*", "start", "file"),
                        "voice/en/warning.wav voice/en/reply.wav voice/de/victory.wav");
    assert_string_equal(trace_of_event(*state, out, "line.*", "start", "frame"),
                        "288000 444000 1224000");
    assert_contains(trace_of(*state, out, "cue", "data"),
                    "Stay behind me! Das war der Letzte. Dann gehen wir nach Hause.");
    g_auto(GStrv) ends =
        g_strsplit(trace_of_event(*state, out, "enemy.alive", "end", "object"), " ", -1);
    assert_int_equal(g_strv_length(ends), 40);
    assert_contains(trace_of_event(*state, out, "enemy.alive", "virtual", "reason"), "limit");
}

static void a_line_ducks_the_music_and_lets_it_back(void **state) {
    rendered alone = render_lines(*state, "0s music score; 5s end");
    rendered both = render_lines(*state, "0s music score; 1s play line.reply; 5s end");
    rendered line = render_lines(*state, "1s play line.reply; 5s end");
    for (size_t i = 0; i < 2 * both.audio.frames; i++) {
        both.audio.samples[i] -= line.audio.samples[i];
    }
    assert_between(level_db(both, 1.5, 2.5) - level_db(alone, 1.5, 2.5), -9.1, -8.9);
    assert_between(level_db(both, 4, 5) - level_db(alone, 4, 5), -0.1, 0.1);
    assert_true(level_db(line, 1, 2.8) > level_db(both, 1.2, 2.8) + 8);
}

static void the_gun_fires_evenly_until_it_is_released_and_the_quarry_rings(void **state) {
    rendered out = render_lines(*state, "0s play gun; 0.55s release gun; 3s end");
    assert_string_equal(trace_of(*state, out, "start", "frame"), "0 13440 18720 24000 29280");
    assert_true(g_str_has_suffix(trace_of(*state, out, "start", "file"), "gun/tail.wav"));
    assert_string_equal(trace_of(*state, out, "end", "frame"), "101280");
    assert_true(level_db(out, 2.2, 2.4) > -100);
}

/* A four-cylinder engine fires twice in each turn. */
static void the_wagon_follows_its_revs_at_an_even_level(void **state) {
    for (int rpm = 1400; rpm <= 4800; rpm += 850) {
        g_autofree char *lines = g_strdup_printf("0s set rpm=%d; 0s play wagon; 2s end", rpm);
        rendered out = render_lines(*state, lines);
        assert_between(level_db(out, 1, 2), -21, -12);
        assert_between(spectrum_at(seconds_of(out, 1, 2), 0, rpm / 30.0).level_db, -30, -6);
    }
}

static void the_menu_freezes_the_world_and_the_dialogue(void **state) {
    rendered out =
        render_lines(*state, "0s play wagon; 0s play line.reply; 1s signal menu.opened on=ui;"
                             "4s signal menu.closed; 6s end");
    assert_at_most(level_db(out, 3.5, 4), -80);
    assert_true(level_db(out, 5.5, 6) > -30);
    assert_string_equal(trace_of(*state, out, "cue_end", "frame"), "230400");
}

static void the_program_shows_subtitles_and_restores_its_save(void **state) {
    assert_string_equal(output_of(*state, "example_rpg", "--fast"),
                        "Mara: Hold on, Oren.\n"
                        "Mara: Something moves in the quarry.\n"
                        "Oren: I count forty. Stay behind me!\n"
                        "(Restored: no error. The music slider is at 0.8)\n"
                        "Mara: Das war der Letzte.\n"
                        "Oren: Dann gehen wir nach Hause.\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_level_has_headroom_queues_its_lines_and_ends_in_silence),
        SANDBOX_TEST(a_line_ducks_the_music_and_lets_it_back),
        SANDBOX_TEST(the_gun_fires_evenly_until_it_is_released_and_the_quarry_rings),
        SANDBOX_TEST(the_wagon_follows_its_revs_at_an_even_level),
        SANDBOX_TEST(the_menu_freezes_the_world_and_the_dialogue),
        SANDBOX_TEST(the_program_shows_subtitles_and_restores_its_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
