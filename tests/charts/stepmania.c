#include "charts/importing.h"

#define EIGHT_TAPS "1000\n0100\n0010\n0001\n,\n1000\n0100\n0010\n0001\n"

/* With `timing` on one line, the notes begin on line 3. */
static imported import_steps(sandbox *box, const char *timing, const char *notes) {
    g_autofree char *text =
        g_strdup_printf("%s\n#NOTES:dance-single::Hard:5::\n%s;", timing, notes);
    return import_text(box, "song.sm", text, NULL);
}

static void taps_holds_rolls_and_mines_are_cues(void **state) {
    imported song =
        import_steps(*state, "#TITLE:a\\;b \xE9;#OFFSET:-0.25;#BPMS:0=120,4=60;",
                     "1[3]200 // a comment, with a comma;\n\n00M4\n,\n03L0\n0F03\n2000\n0000\n");
    assert_string_equal(song.cues, "0.25 0; 0.25+2 1; 1.25 2; 1.25+2 3; 4.25 0");
    assert_string_equal(song.data, "tap; hold; mine; roll; hold");
    assert_string_equal(song.tempos, "0.25 120 4/4; 2.25 60 4/4");
    assert_contains(song.messages, "keysounds: 1");
    assert_contains(song.messages, "lifts: 1");
    assert_contains(song.messages, "never end, with no length: 1");
}

static void a_stop_follows_its_note_and_a_delay_precedes_it(void **state) {
    imported song =
        import_steps(*state, "#BPMS:0=60;#STOPS:1=0.5,5.5=1;#DELAYS:3=0.25;", EIGHT_TAPS);
    assert_string_equal(song.cues, "0 0; 1 1; 2.5 2; 3.75 3; 4.75 0; 5.75 1; 7.75 2; 8.75 3");
    assert_string_equal(song.beats, "|0 1 2.5 3.75 |4.75 5.75 7.75 8.75 |9.75 10.75 11.75 12.75");
    assert_contains(song.messages, "keep the next in its place: 3");
}

static void a_row_has_the_last_stop_that_is_nearest_to_it(void **state) {
    assert_string_equal(
        import_steps(*state, "#BPMS:0=60;#STOPS:1.334=5,1.333=1;", "1\n1\n1\n").cues,
        "0 0; 1.333333 0; 3.666667 0");
}

static void warps_negative_tempos_and_negative_stops_skip_alike(void **state) {
    static const char *const timings[] = {"#BPMS:0=60;#WARPS:1=2;", "#BPMS:0=60,1=-60,2=60;",
                                          "#BPMS:0=60;#STOPS:1=-2;",
                                          "#VERSION:0.59;#BPMS:0=60;#WARPS:1=3;"};
    for (size_t i = 0; i < G_N_ELEMENTS(timings); i++) {
        imported song = import_steps(*state, timings[i], EIGHT_TAPS);
        assert_string_equal(song.cues, "0 0; 1 3; 2 0; 3 1; 4 2; 5 3");
        assert_contains(song.beats, "|0 1 |2 3 4 5 |6");
        assert_contains(song.messages, "cannot be hit: 2");
    }
}

static void a_stop_within_a_warp_can_be_hit_and_a_fake_cannot(void **state) {
    imported song =
        import_steps(*state, "#BPMS:0=60;#WARPS:1=3;#STOPS:2=0.5;#FAKES:5=2;", EIGHT_TAPS);
    assert_string_equal(song.cues, "0 0; 1 2; 1.5 0; 4.5 3");
}

static void what_comes_before_the_audio_is_counted(void **state) {
    imported song = import_steps(*state, "#OFFSET:5.5;#BPMS:0=60;", EIGHT_TAPS);
    assert_string_equal(song.cues, "0.5 2; 1.5 3");
    assert_contains(song.beats, "|0.5 1.5 |2.5 3.5 4.5 5.5 |6.5");
    assert_contains(song.messages, "cues before 0s: 6");
}

static void a_chart_of_an_ssc_may_have_its_own_timing(void **state) {
    const char *text = "#VERSION:0.83;\n#OFFSET:-1\n#BPMS:0=60;\n#STOPS:0=1;\n"
                       "#NOTEDATA:;#STEPSTYPE:dance-single;#DIFFICULTY:Easy;#NOTES:\n10\n01\n;\n"
                       "#NOTEDATA:;#STEPSTYPE:dance-routine;#DIFFICULTY:Hard;#BPMS:0=120;\n"
                       "#TIMESIGNATURES:0=7=8;#NOTES:\n10\n00\n&\n00\n01\n;";
    imported first = import_text(*state, "song.ssc", text, NULL);
    assert_string_equal(first.cues, "1 0; 4 1");
    assert_contains(first.messages, "another of 2 'dance-routine Hard'");
    imported second = import_text(*state, "song.ssc", text, "hard");
    assert_string_equal(second.cues, "1 0; 2 1");
    assert_string_equal(second.data, "tap player=1; tap player=2");
    assert_string_equal(second.tempos, "1 120 7/8");
}

static void faults_name_their_line(void **state) {
    assert_refused(import_steps(*state, "#BPMS:0=60,\n4=0;", ""), ":2:1: error: the tempo is 0");
    assert_refused(import_steps(*state, "#BPMS:0=-60;", ""), ":1:1: error: a negative tempo");
    assert_refused(import_steps(*state, "#BPMS:;", ""), ":1:1: error: there is no tempo");
    assert_refused(import_steps(*state, "#BPMS:0=fast;", ""), "not 'fast'");
    assert_refused(import_steps(*state, "#BPMS:0=60;", "1000\n,\n10"),
                   ":5:1: error: this row has 2");
    assert_refused(import_text(*state, "song.sm", "#BPMS:0=60;\n#NOTES:a:b;", NULL),
                   ":2:1: error: #NOTES needs six");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(taps_holds_rolls_and_mines_are_cues),
        SANDBOX_TEST(a_stop_follows_its_note_and_a_delay_precedes_it),
        SANDBOX_TEST(a_row_has_the_last_stop_that_is_nearest_to_it),
        SANDBOX_TEST(warps_negative_tempos_and_negative_stops_skip_alike),
        SANDBOX_TEST(a_stop_within_a_warp_can_be_hit_and_a_fake_cannot),
        SANDBOX_TEST(what_comes_before_the_audio_is_counted),
        SANDBOX_TEST(a_chart_of_an_ssc_may_have_its_own_timing),
        SANDBOX_TEST(faults_name_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
