#include "angelica/client.h"

#include <unistd.h>

static void rows_play_by_id_and_have_addresses(void **state) {
    sound swim = put_audio(*state, "character/water/swim.wav", 1);
    put_text(*state, "sound.txt", "160\t\"SFX\\Character\\Water\\Swim.WAV\"\n\n162\t\"\"\n");
    const char *said = import(*state, "--table client/sound.txt --sfx client/sfx");
    assert_string_equal(
        reported(*state, "sounds"),
        "{\"160\":{\"address\":\"character/water/swim\"},\"162\":{\"address\":null}}");
    assert_contains(said, "2 table rows, 0 skills (0 events) and 1 sound");
    assert_contains(said, "No problems");
    assert_sound_equal(sound_part(play(*state, "0s play 160; 1s end").audio, 0, 4800), swim);
    rendered silent = play(*state, "0s play sound.162; 1s end");
    assert_string_equal(trace_of(*state, silent, "end", "reason"), "finished");
}

static void rows_may_be_typed_loosely(void **state) {
    put_audio(*state, "a b.wav", 1);
    put_text(*state, "sound.txt",
             "// ids\n  1   \"sfx/a b.wav\" // one\n2 SFX\\a b.wav  \n3\ta b.wav\t// three\n"
             "\"004\"\t\".\\sfx\\\\a b.wav\"\t\t\n\t\t\n5\"a b.wav\"");
    import(*state, "--client client");
    assert_string_equal(problem_kinds(*state), "");
    assert_int_equal(count_in(reported(*state, "sounds"), "{\"address\":\"a b\"}"), 5);
}

static void bad_rows_are_problems_and_the_last_of_an_id_wins(void **state) {
    put_audio(*state, "a.wav", 1);
    put_text(*state, "sound.txt",
             "1 \"gone.wav\"\nID Path\n4294967295 \"a.wav\"\n1 \"a.wav\"\n2 \"a.w\n3\n-4 a.wav\n");
    const char *said = import(*state, "--client client");
    assert_string_equal(problem_kinds(*state), "malformed malformed duplicate malformed malformed");
    assert_string_equal(reported(*state, "sounds/3/address"), "null");
    assert_contains(said, "sound.txt:4:1: warning: id 1 is on line 1 too");
    assert_contains(said, "5 problems: 4 malformed, 1 duplicate");
    assert_string_equal(starts(*state, "0s play 1; 1s end"), "0:a.wav");
}

/* In GBK the first name ends in the byte of a backslash, and the second is also valid UTF-8. */
static void text_is_gbk_unless_it_has_a_mark(void **state) {
    const char *rows = "1\t\"SFX\\誠\\聽.wav\"\n2\t\"SFX\\聽.wav\"\n";
    put_audio(*state, "誠/聽.wav", 1);
    put_audio(*state, "聽.wav", 2);
    put_text(*state, "sound.txt", rows);
    import(*state, "--client client");
    assert_string_equal(starts(*state, "0s play 1; 1s play 2; 2s end"), "0:誠/聽.wav 48000:聽.wav");
    const char *as_gbk = snapshot(*state, "out");
    static const char *const charsets[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < G_N_ELEMENTS(charsets); i++) {
        gsize length = 0;
        g_autofree char *bytes = g_convert(text_of(*state, "\xEF\xBB\xBF%s", rows), -1, charsets[i],
                                           "UTF-8", NULL, &length, NULL);
        sandbox_write_bytes(*state, "client/sound.txt", bytes, length);
        import(*state, "--client client --prune");
        assert_string_equal(snapshot(*state, "out"), as_gbk);
    }
}

static void utf8_without_a_mark_is_named_as_the_cause(void **state) {
    put_audio(*state, "虎击.wav", 1);
    put_audio(*state, "a.wav", 2);
    sandbox_write(*state, "client/sound.txt", "1 \"虎击.wav\"\n2 \"a.wav\" // \xFF\x81\n");
    assert_contains(import(*state, "--client client"), "with a byte-order mark");
    assert_string_equal(problem_kinds(*state), "missing");
}

static void missing_and_damaged_audio_leaves_silence(void **state) {
    put_audio(*state, "whole.wav", 1);
    sandbox_write_bytes(*state, "client/sfx/cut.wav",
                        sandbox_read(*state, "client/sfx/whole.wav", NULL), 1000);
    sandbox_write(*state, "client/sfx/empty.wav", "");
    sandbox_write(*state, "client/sfx/text.wav", "not audio");
    put_text(*state, "sound.txt",
             "1 gone.wav\n2 cut.wav\n3 empty.wav\n4 text.wav\n5 whole.wav\n6 gone.wav\n");
    const char *said = import(*state, "--client client");
    assert_string_equal(problem_kinds(*state), "missing unreadable unreadable unreadable");
    assert_contains(said, "named by client/sound.txt:1, client/sound.txt:6");
    assert_string_equal(reported(*state, "sounds/1/address"), "\"gone\"");
    assert_false(exists(*state, "out/audio/cut.wav"));
    assert_string_equal(starts(*state, "0s play 1; 0s play 2; 0s play 5; 1s end"), "0:whole.wav");
}

static void any_file_name_plays_its_own_audio(void **state) {
    static const char *const names[] = {
        "a*.wav",   "a%2A.wav",     "{motion}.wav", "bb: #c, [d].wav", "Twin.wav",
        "twin.wav", "it's\x01.wav", "é😀.wav",       "e\xCC\x81😀.wav",  ".hidden.wav",
        "silence",  "x\u2028y.wav", "Dir/one.wav",  "dir/two.wav"};
    g_autoptr(GString) rows = g_string_new(NULL);
    sound sounds[G_N_ELEMENTS(names)];
    for (uint32_t i = 0; i < G_N_ELEMENTS(names); i++) {
        sounds[i] = put_audio(*state, names[i], i + 1);
        g_string_append_printf(rows, "%u\t\"%s\"\n", i, names[i]);
    }
    put_text(*state, "sound.txt", rows->str);
    assert_contains(import(*state, "--client client"), "No problems");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        rendered out = play(*state, text_of(*state, "0s play %zu; 0.2s end", i));
        assert_sound_equal(sound_part(out.audio, 0, 4800), sounds[i]);
    }
    assert_true(exists(*state, "out/audio/Twin.wav") && exists(*state, "out/audio-2/twin.wav"));
}

static void no_path_leaves_the_root(void **state) {
    put_audio(*state, "real/a.wav", 1);
    put_audio(*state, "../private/b.wav", 2);
    assert_int_equal(symlink("../private", sandbox_path(*state, "client/sfx/away")), 0);
    assert_int_equal(symlink("../private/b.wav", sandbox_path(*state, "client/sfx/b.wav")), 0);
    assert_int_equal(symlink("real", sandbox_path(*state, "client/sfx/near")), 0);
    assert_int_equal(symlink("..", sandbox_path(*state, "client/sfx/real/ring")), 0);
    put_text(*state, "sound.txt",
             text_of(*state,
                     "1 ..\\private\\b.wav\n2 %s\n3 C:\\b.wav\n4 away\\b.wav\n5 b.wav\n"
                     "6 near\\a.wav\n7 real\\..\\real\\a.wav\n",
                     sandbox_path(*state, "client/private/b.wav")));
    import(*state, "--table client/sound.txt --sfx client/sfx");
    assert_string_equal(problem_kinds(*state), "outside outside outside outside outside");
    assert_null(strstr(snapshot(*state, "out"), "b.wav"));
    assert_string_equal(starts(*state, "0s play 6; 1s play 7; 2s end"),
                        "0:near/a.wav 48000:real/a.wav");
}

static void movement_takes_the_id_of_each_state(void **state) {
    static const struct {
        const char *set;
        unsigned id;
    } steps[] = {
        {"motion=swim", 160},   {"motion=air", 164},       {"motion=dive", 161},
        {"motion=jump", 162},   {"motion=fall", 163},      {"motion=walk", 100},
        {"gender=female", 101}, {"profession=p14", 129},   {"motion=run", 159},
        {"mount=horse", 201},   {"mount=rhinoceros", 217}, {"motion=walk", 216},
        {"shape=fox", 170},     {"shape=tiger", 172},      {"motion=run", 173},
    };
    g_autoptr(GString) rows = g_string_new(NULL);
    g_autoptr(GString) lines = g_string_new("0s play movement on=me;");
    g_autoptr(GString) expected = g_string_new("0:164.wav");
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        put_audio(*state, text_of(*state, "%u.wav", steps[i].id), steps[i].id);
        g_string_append_printf(rows, "%u %u.wav\n", steps[i].id, steps[i].id);
        g_string_append_printf(lines, "%zus set %s on=me;", i + 1, steps[i].set);
        g_string_append_printf(expected, " %zu:%u.wav", 48000 * (i + 1), steps[i].id);
    }
    put_text(*state, "sound.txt", rows->str);
    assert_contains(import(*state, "--client client"), "No problems");
    assert_string_equal(starts(*state, g_string_append(lines, "16s end")->str), expected->str);
}

static void movement_plays_on_and_loads_only_what_is_set(void **state) {
    put_audio(*state, "step.wav", 1);
    put_audio(*state, "swim.wav", 2);
    put_text(*state, "sound.txt", "100 step.wav\n130 STEP.wav\n160 swim.wav\n");
    import(*state, "--client client");
    rendered out = play(*state, "0s load movement; 0s play movement; 1s set motion=walk;"
                                "2s set motion=run; 3s set mount=bear; 4s end");
    assert_string_equal(trace_of(*state, out, "start", "file"), "audio/step.wav");
    assert_string_equal(trace_of(*state, out, "load", "file"), "audio/step.wav");
    assert_true(sound_rms(sound_part(out.audio, 130000, 140000)) > 0.05);
    assert_true(sound_peak(sound_part(out.audio, 150000, 190000)) == 0);
}

static void rows_may_have_been_through_a_spreadsheet(void **state) {
    put_audio(*state, "a, b.wav", 1);
    put_text(
        *state, "sound.txt",
        "1,\"a, b.wav\",,\n2;a, b.wav;\n;;\n3.0\ta, b.wav\n\"4\";\"a, b.wav\"\n5,000\ta, b.wav\n");
    import(*state, "--client client");
    assert_string_equal(problem_kinds(*state), "malformed");
    assert_int_equal(count_in(reported(*state, "sounds"), "{\"address\":\"a, b\"}"), 4);

    sandbox_write(*state, "client/sound.txt", ";;\r\n");
    assert_contains(import(*state, "--client client"), "it has no rows");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(rows_play_by_id_and_have_addresses),
        SANDBOX_TEST(rows_may_be_typed_loosely),
        SANDBOX_TEST(bad_rows_are_problems_and_the_last_of_an_id_wins),
        SANDBOX_TEST(text_is_gbk_unless_it_has_a_mark),
        SANDBOX_TEST(utf8_without_a_mark_is_named_as_the_cause),
        SANDBOX_TEST(missing_and_damaged_audio_leaves_silence),
        SANDBOX_TEST(any_file_name_plays_its_own_audio),
        SANDBOX_TEST(no_path_leaves_the_root),
        SANDBOX_TEST(movement_takes_the_id_of_each_state),
        SANDBOX_TEST(movement_plays_on_and_loads_only_what_is_set),
        SANDBOX_TEST(rows_may_have_been_through_a_spreadsheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
