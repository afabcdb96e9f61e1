#include "angelica/client.h"

#define LOOSE "--cpp client/cpp --gfx client/gfx --sfx client/sfx"

static const char *yaml(sandbox *box, const char *topic) {
    return sandbox_read(box, text_of(box, "out/angelica/%s.yaml", topic), NULL);
}

static void each_stage_comes_from_its_line_of_the_sgc(void **state) {
    put_simple_skill(*state, 1);
    put_audio(*state, "技能/火.ogg", 2);
    put_effect(*state, "飞行/火.gfx", 1, sound_element(*state, "技能\\火.OGG", FLAT, 0));
    put_text(*state, "gfx/sgc/术1.sgc",
             "Path: 飞行\\火.GFX\nFlyPath: x\nPath:\nPath: 1.gfx\nPath: y\n");
    assert_contains(import(*state, LOOSE), "No problems");
    assert_string_equal(
        reported(*state, "skills/1"),
        "{\"fly\":{\"gfx\":\"飞行/火.GFX\",\"sfx\":\"技能/火\",\"all\":[\"技能/"
        "火\"],\"audio_events\":[]},"
        "\"hit_ground\":{\"gfx\":\"\",\"sfx\":\"\",\"all\":[]},"
        "\"hit\":{\"gfx\":\"1.gfx\",\"sfx\":\"1\",\"all\":[\"1\"],\"audio_events\":[]}}");
    assert_null(strstr(yaml(*state, "skills"), "hit_ground"));
    assert_string_equal(starts(*state, "0s play skill.1.fly; 1s play skill.1.hit; 2s end"),
                        "0:技能/火.ogg 48000:1.wav");
}

static void a_header_is_read_as_code(void **state) {
    put_simple_skill(*state, 1);
    put_text(
        *state, "cpp/skill1.h",
        "name = L\"誠\"; aoe_effect = \"a.sgc\";\neffect\n=\t\"术1.sgc\"; // effect = \"b.sgc\";\n"
        "/* effect = \"c.sgc\"; */ if (effect == \"d.sgc\") {}\n");
    put_text(*state, "cpp/skill2.h", "effect = \"\";");
    put_text(*state, "cpp/skill3.h", "effect = \"0\";");
    put_text(*state, "cpp/skill4.h", "effect = \"..\\\\1.sgc\";");
    put_text(*state, "cpp/skill5.h", "effect = \"cut");
    put_text(*state, "cpp/skill6.h", "");
    put_text(*state, "cpp/skill.h", "class Skill;");
    assert_contains(import(*state, LOOSE), "6 skills (1 event)");
    assert_string_equal(problem_kinds(*state), "malformed outside malformed unreadable");
    assert_string_equal(reported(*state, "skills/1/hit/sfx"), "\"1\"");
}

static void stubs_and_ids_choose_skills(void **state) {
    for (unsigned id = 1; id <= 3; id++) {
        put_simple_skill(*state, id);
    }
    put_text(*state, "cpp/stubs1.cpp",
             "#include \"skill.h\"\n#include \"Skill1.h\"\n//#include \"skill2.h\"\n"
             "#include \"skill8.h\"\n#include \"../skill9.h\"\n");
    put_text(*state, "cpp/stubs2.cpp", " # include <skill3.h>\n");
    const char *options = "--gfx client/gfx --sfx client/sfx --stubs client/cpp/stubs1.cpp "
                          "--stubs client/cpp/stubs2.cpp";
    assert_contains(import(*state, options), "named by client/cpp/stubs1.cpp:4");
    assert_string_equal(problem_kinds(*state), "missing outside");
    assert_true(reported(*state, "skills/1") && reported(*state, "skills/3"));
    assert_null(reported(*state, "skills/2"));
    assert_contains(import(*state, LOOSE " --ids 2,7"), "skill7.h: warning: not found");
    assert_true(reported(*state, "skills/2") && !reported(*state, "skills/1"));
}

static void a_sound_keeps_all_of_its_settings(void **state) {
    put_audio(*state, "a.wav", 1);
    put_audio(*state, "b.wav", 2);
    put_effect(
        *state, "big hit.gfx", 0.8,
        sound_element(*state, "a.wav",
                      "Path: \nPath: b.wav\nPath: gone.wav\nSoundVer: 2\nForce2D: 0\nIsLoop: 1\n"
                      "VolMin: 50\nVolMax: 100\nPitchMin: -1.5\nPitchMax: 2\nMinDist: 4\n"
                      "MaxDist: 30\nPath: fight/hit\nUseCustom: 1\nMinDist: 1\nMaxDist: 99\n",
                      400));
    put_skill(*state, 1, "big hit.gfx");
    put_skill(*state, 2, "BIG HIT.gfx");
    import(*state, LOOSE);
    assert_string_equal(reported(*state, "skills/1/hit/all"), "[\"a\",\"b\",\"gone\"]");
    assert_string_equal(reported(*state, "skills/1/hit/audio_events"), "[\"fight/hit\"]");
    assert_contains(yaml(*state, "effects"), "  # big hit.gfx\n"
                                             "  # Audio event: fight/hit\n"
                                             "  # Not imported: gone.wav\n"
                                             "  effect.big_hit~");
    assert_contains(yaml(*state, "effects"), "    random:\n"
                                             "      - {file: audio/a.wav, loop: true}\n"
                                             "      - {file: audio/b.wav, loop: true}\n"
                                             "    delay: 500ms\n"
                                             "    volume: [-6.02dB, 0dB]\n"
                                             "    pitch: [-1.5st, 2st]\n");
    assert_int_equal(count_in(yaml(*state, "effects"), "a.wav"), 1);
    assert_int_equal(count_in(yaml(*state, "skills"), "distance: [4m, 30m]"), 2);
}

static void the_first_sound_decides_whether_it_is_3d(void **state) {
    put_audio(*state, "a.wav", 1);
    const char *placed = sound_element(*state, "a.wav", "Force2D: 0\nMinDist: 2\nMaxDist: 9\n", 0);
    put_effect(*state, "inner.gfx", 1, placed);
    put_effect(*state, "1.gfx", 1, nesting_element(*state, "inner.gfx", 1, 0));
    put_effect(*state, "2.gfx", 1,
               text_of(*state, "%s%s", nesting_element(*state, "inner.gfx", 1, 0),
                       sound_element(*state, "a.wav", FLAT, 0)));
    put_skill(*state, 1, "1.gfx");
    put_skill(*state, 2, "2.gfx");
    import(*state, LOOSE);
    assert_true(
        sound_peak(play(*state, "0s move far 20 0 0; 0s play skill.1.hit on=far; 1s end").audio) ==
        0);
    assert_true(
        sound_peak(play(*state, "0s move far 20 0 0; 0s play skill.2.hit on=far; 1s end").audio) >
        0.2);
}

static void numbers_are_brought_within_limits(void **state) {
    static const char *const cases[][2] = {
        {"Volume: 0\n", "volume: off"},
        {"VolMin: 50\nVolMax: 0\n", "volume: [-40dB, -6.02dB]"},
        {"Volume: 900\nPitchMin: 1e30\nPitchMax: nan\n", "pitch: [0st, 48st]"},
        {"MinDist: 0\nMaxDist: 20\n", "distance: [1m, 20m]"},
        {"MinDist: 50\nMaxDist: 10\n", "distance: [8m, 10m]"},
        {"MinDist: -1\nMaxDist: 0\n", "distance: [1m, 25m]"},
        {"MinDist: 1e99\nMaxDist: 1e99\n", "distance: [80000m, 100000m]"},
    };
    put_audio(*state, "a.wav", 1);
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *name = text_of(*state, "%u.gfx", i);
        put_effect(*state, name, 0, sound_element(*state, "a.wav", cases[i][0], i > 0 ? 100 : -5));
        put_skill(*state, i, name);
    }
    assert_contains(import(*state, LOOSE), "PlaySpeed '0.000000' is taken as 1");
    const char *both = text_of(*state, "%s%s", yaml(*state, "effects"), yaml(*state, "skills"));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_contains(both, cases[i][1]);
    }
    assert_string_equal(starts(*state, "0s play skill.3.hit; 1s end"), "4800:a.wav");
}

static void nested_delays_add_up_and_speeds_multiply(void **state) {
    put_audio(*state, "a.wav", 1);
    put_effect(*state, "inner.gfx", 2, sound_element(*state, "a.wav", FLAT, 200));
    put_effect(*state, "outer.gfx", 0.5,
               text_of(*state, "%s%s", nesting_element(*state, "inner.gfx", 2, 100),
                       nesting_element(*state, "inner.gfx", 1, 300)));
    put_skill(*state, 1, "outer.gfx");
    import(*state, LOOSE);
    assert_string_equal(starts(*state, "0s play skill.1.hit; 2s end"), "14400:a.wav 38400:a.wav");
}

static void a_cycle_plays_each_effect_once_from_either_side(void **state) {
    for (unsigned id = 1; id <= 2; id++) {
        put_simple_skill(*state, id);
        put_effect(*state, text_of(*state, "%u.gfx", id), 1,
                   text_of(*state, "%s%s",
                           nesting_element(*state, id == 1 ? "2.gfx" : "1.gfx", 1, 100),
                           sound_element(*state, text_of(*state, "%u.wav", id), FLAT, 0)));
    }
    import(*state, LOOSE);
    assert_string_equal(problem_kinds(*state), "cycle cycle");
    assert_string_equal(reported(*state, "skills/2/hit/all"), "[\"2\",\"1\"]");
    assert_string_equal(starts(*state, "0s play skill.1.hit; 1s play skill.2.hit; 2s end"),
                        "0:1.wav 4800:2.wav 48000:2.wav 52800:1.wav");
}

static void put_chain(sandbox *box, unsigned length, bool doubles, const char *last) {
    put_audio(box, "a.wav", 1);
    for (unsigned i = 0; i < length; i++) {
        const char *child = nesting_element(box, text_of(box, "%u.gfx", i + 1), 1, 1);
        put_effect(box, text_of(box, "%u.gfx", i), 1,
                   text_of(box, "%s%s", child, doubles ? child : ""));
    }
    put_effect(box, text_of(box, "%u.gfx", length), 1,
               text_of(box, "%s%s", sound_element(box, "a.wav", FLAT, 0), last));
    put_skill(box, 1, "0.gfx");
}

static void nesting_deeper_than_the_language_allows_still_plays(void **state) {
    put_chain(*state, 200, false, "");
    assert_contains(import(*state, LOOSE), "No problems");
    assert_string_equal(starts(*state, "0s play skill.1.hit; 1s end"), "9600:a.wav");
}

static void nesting_that_doubles_is_cut_short(void **state) {
    put_chain(*state, 60, true, "");
    import(*state, LOOSE);
    assert_string_equal(problem_kinds(*state), "limit");
    assert_contains(starts(*state, "0s play skill.1.hit; 1s end"), "2880:a.wav");
    put_chain(*state, 60, true, nesting_element(*state, "0.gfx", 1, 0));
    import(*state, LOOSE);
    assert_string_equal(problem_kinds(*state), "cycle limit");
}

static void each_bad_effect_is_one_problem(void **state) {
    put_audio(*state, "a.wav", 1);
    const char *whole = effect_text(*state, 1, sound_element(*state, "a.wav", FLAT, 0));
    const char *const texts[] = {
        "",
        "MOXT",
        "RIFF....WAVE",
        "Version: 81\n",
        "Version: 81\nGFXELEMENTCOUNT: 2\n",
        text_of(*state, "%.*s", (int)(strstr(whole, "IsLoop") - whole), whole)};
    for (unsigned i = 0; i < G_N_ELEMENTS(texts); i++) {
        put_text(*state, text_of(*state, "gfx/%u.gfx", i), texts[i]);
        put_skill(*state, i, text_of(*state, "%u.gfx", i));
    }
    put_skill(*state, 10, "1.gfx");
    put_skill(*state, 11, "gone.gfx");
    put_skill(*state, 12, "..\\cpp\\skill1.h");
    import(*state, LOOSE);
    assert_string_equal(
        problem_kinds(*state),
        "unreadable malformed malformed malformed malformed malformed missing outside");
    assert_string_equal(starts(*state, "0s play skill.5.hit; 1s end"), "0:a.wav");
}

static void paths_are_recovered_from_a_binary_effect(void **state) {
    static const char bytes[] = "MOXB\x67\0\0\0\x05\0\0\0t.dds\x09\0\0\0\xBC\xBC\\a.WAV\0\0"
                                "\x63\0\0\0c.wav\xFF\xFF\xFF\xFF\x05\0\0\0b.ogg";
    put_audio(*state, "技/a.wav", 1);
    sandbox_write_bytes(*state, "client/gfx/1.gfx", bytes, sizeof bytes - 1);
    put_skill(*state, 1, "1.gfx");
    assert_contains(import(*state, LOOSE), "binary effect: 2 audio paths were recovered");
    assert_string_equal(reported(*state, "skills/1/hit/all"), "[\"技/a\",\"b\"]");
    assert_string_equal(starts(*state, "0s play skill.1.hit; 1s end"), "0:技/a.wav");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_stage_comes_from_its_line_of_the_sgc),
        SANDBOX_TEST(a_header_is_read_as_code),
        SANDBOX_TEST(stubs_and_ids_choose_skills),
        SANDBOX_TEST(a_sound_keeps_all_of_its_settings),
        SANDBOX_TEST(the_first_sound_decides_whether_it_is_3d),
        SANDBOX_TEST(numbers_are_brought_within_limits),
        SANDBOX_TEST(nested_delays_add_up_and_speeds_multiply),
        SANDBOX_TEST(a_cycle_plays_each_effect_once_from_either_side),
        SANDBOX_TEST(nesting_deeper_than_the_language_allows_still_plays),
        SANDBOX_TEST(nesting_that_doubles_is_cut_short),
        SANDBOX_TEST(each_bad_effect_is_one_problem),
        SANDBOX_TEST(paths_are_recovered_from_a_binary_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
