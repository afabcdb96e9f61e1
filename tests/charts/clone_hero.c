#include "charts/importing.h"

/* The sync track begins on line 8. */
static imported import_hero(sandbox *box, const char *sync, const char *tracks, const char *track) {
    g_autofree char *text = g_strdup_printf("[Song]\n{\n  Resolution = 100\n  Offset = 0,5\n}\n"
                                            "[SyncTrack]\n{\n%s\n}\n%s",
                                            sync, tracks);
    return import_text(box, "notes.chart", text, track);
}

static const char tracks[] = "[Events]\n{\n0 = E \"section Intro\"\n}\n[EasySingle]\n{\n}\n"
                             "[ExpertSingle]\n{\n100 = N 5 0\n100 = N 0 0\n100 = N 2 300\n"
                             "100 = S 2 50\n400 = N 7 0\n400 = N 6 0\n}\n"
                             "[ExpertDrums]\n{\n0 = N 2 0\n0 = N 5 0\n0 = N 66 0\n0 = N 38 0\n}\n";

static void flags_mark_their_chord_and_are_not_notes(void **state) {
    imported song =
        import_hero(*state, "0 = TS 3\n0 = B 120000\n300 = B 60000\n300 = TS 7 3", tracks, NULL);
    assert_string_equal(song.cues, "1 0; 1+2 2; 3 7");
    assert_string_equal(song.data, "forced; forced; tap");
    assert_string_equal(song.tempos, "0.5 120 3/4; 2 60 7/8");
    assert_contains(song.messages, "another of 2 'ExpertDrums'");
    assert_contains(song.messages, "phrases: 1");
    assert_contains(song.messages, "text events: 1");
}

static void drums_have_a_fifth_pad_and_flags_for_each(void **state) {
    imported song = import_hero(*state, "", tracks, "expertdrums");
    assert_string_equal(song.cues, "0.5 2; 0.5 5");
    assert_string_equal(song.data, "cymbal; accent");
}

static void a_meter_that_is_repeated_within_a_bar_begins_another(void **state) {
    assert_contains(import_hero(*state, "0 = B 60000\n350 = TS 4", tracks, NULL).beats,
                    "|0.5 1.5 2.5 3.5 |4 5 6 7 |8");
}

static void faults_name_their_line(void **state) {
    assert_refused(import_hero(*state, "0 = B 0", tracks, NULL), ":8:1: error: the tempo must");
    assert_refused(import_hero(*state, "0 = B -5", tracks, NULL), ":8:1: error: the tempo must");
    assert_refused(import_hero(*state, "", "[A]\n{\n5 = N red 0\n}", NULL),
                   ":12:1: error: the fret");
    assert_refused(import_hero(*state, "", "[A]\n{\n5 = N 1 0\n", NULL),
                   ":10:1: error: the file ends");
    assert_refused(import_hero(*state, "", tracks, "Bass"), "it has 1 'ExpertSingle', 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(flags_mark_their_chord_and_are_not_notes),
        SANDBOX_TEST(drums_have_a_fifth_pad_and_flags_for_each),
        SANDBOX_TEST(a_meter_that_is_repeated_within_a_bar_begins_another),
        SANDBOX_TEST(faults_name_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
