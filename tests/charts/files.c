/* Audacity's labels, and what all formats share: how files are read, and what may be overwritten.
 */
#include "charts/importing.h"
#include "support/render.h"

#include <string.h>
#include <unistd.h>

static void labels_are_sorted_and_may_have_decimal_commas(void **state) {
    imported labels = import_text(
        *state, "labels.txt",
        "3,400000\t6,100000\tverse 1\n\\\t100.0\t200.0\n\n2.15\t2.15\t\n7\told style\n-1\t0\tx",
        NULL);
    assert_string_equal(labels.cues, "2.15 ; 3.4+2.7 verse 1; 7 old style");
    assert_string_equal(labels.tempos, "");
    assert_contains(labels.messages, "frequency ranges: 1");
    assert_contains(labels.messages, "cues before 0s: 1");
}

static void any_text_stays_text(void **state) {
    static const char *const texts[] = {"null",
                                        "~",
                                        "007",
                                        "\"}, {at: 1s",
                                        "a\\nb\\",
                                        "# *x &y",
                                        " spaced\tout",
                                        "[1, 2]: 'x'",
                                        "\x01\x7F\xC2\x85\xE2\x80\xA8\xEF\xBB\xBF\xEF\xBF\xBF",
                                        "\xE6\xAD\x8C \xF0\x9F\x8E\xB5"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *line = g_strconcat("1\t1\t", texts[i], "\n", NULL);
        imported labels = import_text(*state, "labels.txt", line, NULL);
        assert_string_equal(labels.cues + strlen("1 "), texts[i]);
    }
}

static void faulty_labels_name_their_line(void **state) {
    assert_refused(import_text(*state, "a.txt", "1\t2\ta\nsoon\t2\tb", NULL),
                   ":2:1: error: a label's start");
    assert_refused(import_text(*state, "a.txt", "1\tnan\ta", NULL), ":1:1: error: a label's end");
    assert_refused(import_text(*state, "a.txt", "2\t1\ta", NULL), "before it starts");
    assert_refused(import_text(*state, "a.txt", "1\t2\t\xE9", NULL),
                   ":1:5: error: this is not UTF-8");
    assert_refused(import_text(*state, "a.txt", "\t2\ta", NULL), "is missing");
    assert_refused(import_text(*state, "a.txt", "", NULL), "the file is empty");
    assert_refused(import_text(*state, "a.doc", "hello", NULL), "it is not a MIDI, osu!");
}

static void marks_line_ends_and_names_change_nothing(void **state) {
    static const char *const charts[] = {
        "1\t1\t0\n", "#BPMS:0=240;\n#NOTES:a:b:c:d:e:\n0\n,\n1\n;\n",
        "[Song]\n{\nResolution = 1\n}\n[EasySingle]\n{\n2 = N 0 0\n}\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(charts); i++) {
        g_auto(GStrv) lines = g_strsplit(charts[i], "\n", 0);
        g_autofree char *windows = g_strjoinv("\r\n", lines);
        g_autofree char *mac = g_strjoinv("\r", lines);
        g_autofree char *marked = g_strconcat("\xEF\xBB\xBF", windows, NULL);
        gsize length = 0;
        g_autofree char *wide = g_convert(marked, -1, "UTF-16LE", "UTF-8", NULL, &length, NULL);
        assert_string_equal(import_text(*state, "chart", marked, NULL).cues, "1 0");
        assert_string_equal(import_text(*state, "CHART.TXT", mac, NULL).cues, "1 0");
        assert_string_equal(import_bytes(*state, "chart.txt", wide, length, NULL).cues, "1 0");
    }
}

static void a_huge_file_is_refused_unread(void **state) {
    assert_int_equal(truncate(sandbox_write(*state, "big.mid", "MThd"), 65000000), 0);
    assert_contains(run_earshot(*state, "import chart big.mid -o out.yaml").errors,
                    "64 MB at most");
}

static void only_its_own_unedited_output_is_replaced(void **state) {
    sandbox *box = *state;
    const char *command = "import chart a.txt -o out.yaml";
    sandbox_write(box, "a.txt", "1\t1\tfirst\n");
    assert_string_equal(run_earshot(box, command).errors, "Wrote out.yaml: 1 cue, 0 tempos\n");
    g_auto(GStrv) lines = g_strsplit(sandbox_read(box, "out.yaml", NULL), "\n", 0);
    sandbox_write(box, "out.yaml", sandbox_keep(box, g_strjoinv("\r\n", lines)));
    sandbox_write(box, "a.txt", "1\t1\tsecond\n");
    assert_int_equal(run_earshot(box, command).status, 0);
    assert_contains(sandbox_read(box, "out.yaml", NULL), "{at: 1s, key: \"second\"}");

    g_autofree char *edited =
        g_strconcat(sandbox_read(box, "out.yaml", NULL), "  - {at: 2s}\n", NULL);
    const char *const precious[][2] = {{edited, "has been edited"}, {"cues: []\n", "did not make"}};
    for (size_t i = 0; i < G_N_ELEMENTS(precious); i++) {
        sandbox_write(box, "out.yaml", precious[i][0]);
        program_run refused = run_earshot(box, command);
        assert_int_equal(refused.status, 1);
        assert_contains(refused.errors, precious[i][1]);
        assert_string_equal(sandbox_read(box, "out.yaml", NULL), precious[i][0]);
    }
    assert_int_equal(run_earshot(box, "import chart a.txt -o out.yaml --force").status, 0);
    assert_contains(sandbox_read(box, "out.yaml", NULL), "second");

    sandbox_write(box, "a.txt", "1\t1\tthird\nbroken\n");
    assert_int_equal(run_earshot(box, "import chart a.txt -o out.yaml --force").status, 1);
    assert_contains(sandbox_read(box, "out.yaml", NULL), "second");
}

static void bad_usage_has_status_2(void **state) {
    static const char *const commands[] = {"import", "import chrat", "import chart a.txt",
                                           "import chart a.txt -o ./a.txt --force"};
    sandbox_write(*state, "a.txt", "1\t1\ta\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        assert_int_equal(run_earshot(*state, commands[i]).status, 2);
    }
    assert_contains(run_earshot(*state, "import --help").output, "chart");
}

static void labels_may_have_been_through_a_spreadsheet(void **state) {
    const char *text =
        "\"1.5\"\t\"2\"\t\"say \"\"hi\"\"\"\t\"\"\r\n3\t3\t\"own\" \t \r\n\"\"\t\"\"\r\n";
    assert_string_equal(import_text(*state, "a.txt", text, NULL).cues,
                        "1.5+0.5 say \"hi\"; 3 \"own\"");
    assert_refused(import_text(*state, "a.txt", "1,5;2;verse", NULL), "save the labels with tabs");
    assert_refused(import_text(*state, "a.txt", "1.5,2,verse", NULL), "save the labels with tabs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(labels_are_sorted_and_may_have_decimal_commas),
        SANDBOX_TEST(any_text_stays_text),
        SANDBOX_TEST(faulty_labels_name_their_line),
        SANDBOX_TEST(marks_line_ends_and_names_change_nothing),
        SANDBOX_TEST(a_huge_file_is_refused_unread),
        SANDBOX_TEST(only_its_own_unedited_output_is_replaced),
        SANDBOX_TEST(bad_usage_has_status_2),
        SANDBOX_TEST(labels_may_have_been_through_a_spreadsheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
