/* Takes each figure from docs/limits.md, and runs the real program on an input just past it. */
#include "angelica/packer.h"
#include "support/render.h"

#include <math.h>
#include <sys/resource.h>
#include <unistd.h>

#define CHECK "earshot.yaml", "check ."
#define TIMELINE "t.yaml", "check ."
#define SCENE "a.scene", "render . a.scene -o a.out"
#define CHART "a.txt", "import chart a.txt -o a.out"
#define CLIENT(file) "game/" file, "import angelica --client game -o out"

#define WORK_UNIT "game/a.wwu", "import wwise game -o unit"

#define PROJECT "events: {a: {file: a.wav, timeline: t.yaml}}"

/* In a text, <COUNT|PART> repeats PART, in which # counts from 0 and ^ from 1. A COUNT of * is as
 * many as pass the limit, if each adds `each` to the `fixed` that are there anyway. Without a text,
 * the file is that many zeros. In a PART, round brackets stand for XML's. */
typedef struct size_limit {
    const char *row;
    const char *file;
    const char *arguments;
    const char *text;
    double each;
    double fixed;
} size_limit;

static const size_limit SIZES[] = {
    {"A text file of any", CHECK, NULL, 1, 0},
    {"Entries in one", CHECK, "events:\n<*|  e#: a.wav\n>", 1, 0},
    {"Keys in all", CHECK, "a: &a {<1000|k#: 0,>}\nb: [<*|*a,>]", 1000, 1002},
    {"List items", CHECK, "a: &a [<999|x,>]\nb: [<*|*a,>]", 1000, 999},
    {"Text likewise", CHECK, "a: &a <100000|x>\nb: [<*|*a,>]", 100000, 100002},
    {"Entries that merge", CHECK, "a: &a {<999|k#: 0,>}\n<*|b#: {\"\\x3c\\x3c\": *a}\n>", 1000, 0},
    {"Levels in an event,", CHECK, "events: {a: <*|{layers: [>a.wav<*|]}>}", 1, 1},
    {"Nodes in an event", CHECK, "events: {a: {layers: [<*|a.wav,>]}}", 1, 1},
    {"Nodes in a project, with", CHECK, "events: {a*: {layers: [<*|silence,>s/*.wav]}}", 100, 200},
    {"Nodes in a project, counting", CHECK,
     "events:\n  a: {layers: [<9998|a.wav,>]}\n<*|  e#: {event: a}\n>", 10000, 9999},
    {"Commands that an event", CHECK, "events: {a: {do: [<999|report,>]}, b: {do: [<*|play a,>]}}",
     1000, 0},
    {"Members of all", CHECK,
     "events:\n<5000|  e#: silence\n>groups:\n  g: [<5000|e#,>]\n<*|  g#: [g]\n>", 5001, 5000},
    {"Matches of a file", CHECK, "events:\n<*|  e#: {random: s/*.wav}\n>", 100, -100},
    {"Switches in a path", CHECK, "switches: {<*|s#: [a],>}\nevents: {a: '<*|{s#}>'}", 1, 0},
    {"Bytes in a path", CHECK, "events: {a: .<*|/>a.wav}", 1, 6},
    {"Bytes in a name", CHECK, "events: {<*|a>: a.wav}", 1, 0},
    {"Languages", CHECK, "languages: [<*|l#,>]", 1, 0},
    {"Buses", CHECK, "buses: {<*|b#: {},>}", 1, 1},
    {"Effects on", CHECK, "buses: {b: {effects: [<*|compressor,>]}}", 1, 0},
    {"Settings of", CHECK, "buses: {b: {effects: [{custom: c, <*|s#: 1,>}]}}", 1, 0},
    {"Errors that", CHECK, "events:\n<*|  e#: {}\n>", 1, 0},
    {"Levels of an event in", CHECK,
     "switches: {s: [a]}\nevents: {a: <*|{loop: 2, length: 1s, cycle: [>{file: '{s}.wav', loop: 2, "
     "length: 1s}<*|]}>}",
     3, 4},
    {"Nodes and their leaves", CHECK,
     "switches: {<60|s#: [a],>}\nevents:\n  a: <59|{switch: s#, cases: {a: >"
     "{layers: [<999|{switch: s59, cases: {a: a.wav}},>]}<59|}}>\n<*|  e#: {event: a}\n>",
     61000, 0},
    {"Nodes and commands", CHECK, "events:\n  e0: a.wav\n<*|  e^: {do: [play e#]}\n>", 3000, 0},
    {"Nodes and children", CHECK,
     "events:\n  a: {layers: [<1000|a.wav,>]}\n<*|  e#: {event: a, tempo: 60.#1}\n>", 1001, 0},
    {"Cues and tempos that", CHECK,
     "events:\n<*|  e#: {file: a.wav, tempo: 60.#1, timeline: long.yaml}\n>", 1000, -1000},
    {"Cues in a timeline", TIMELINE, "cues:\n<*|  - {at: #ms, key: Q}\n>", 1, 0},
    {"Lines in a scene", SCENE, "<*|0s play a\n>", 1, 0},
    {"Seconds that", SCENE, "0s play a\n!s end", 1, 0},
    {"A chart", CHART, NULL, 1, 0},
    {"Cues in a chart", CHART, "<*|#\t#\tQ\n>", 1, 0},
    {"Columns of", CHART, "#BPMS:0=60;\n#NOTES:dance-single::Hard:9::\n<*|1>\n;", 1, 0},
    {"Sections of", CHART, "[Song]\n{\nResolution = 100\n}\n<*|[S#]\n{\n}\n>", 1, 1},
    {"A text file of a Perfect", CLIENT("configs/sound.txt"), NULL, 1, 0},
    {"An audio file", CLIENT("sfx/a.wav"), NULL, 1, 0},
    {"Members of a `.pck`", CLIENT("a.pck"), "", 1, 0},
    {"A Wwise work unit", WORK_UNIT, NULL, 1, 0},
    {"Levels of XML", WORK_UNIT, "<*|(a)>", 1, 0},
};

/* Each text has the number where its ! is. */
static const struct {
    const char *row;
    const char *text;
} NUMBERS[] = {
    {"A time", "events: {a: {file: a.wav, delay: !}}"},
    {"A gain", "events: {a: {file: a.wav, volume: !}}"},
    {"A pitch", "events: {a: {file: a.wav, pitch: !}}"},
    {"A distance", "events: {a: {scatter: [a.wav], every: 1s, radius: !}}"},
    {"A coordinate", "0s listener ! 0 0"},
    {"A parameter", "parameters: {p: {range: [-1e30, 1e30], default: !}}"},
    {"`tempo`", "events: {a: {file: a.wav, tempo: !}}"},
    {"The beats", "events: {a: {file: a.wav, tempo: 60, meter: !/4}}"},
    {"The lower", "events: {a: {file: a.wav, tempo: 60, meter: 4/!}}"},
    {"A `loop`", "events: {a: {file: a.wav, loop: !}}"},
    {"A `weight`", "events: {a: {random: [a.wav, {file: a.wav, weight: !}]}}"},
    {"A scatter", "events: {a: {scatter: [a.wav], every: !}}"},
    {"An event's `id`", "events: {a: {file: a.wav, id: !}}"},
    {"`voices`", "settings: {voices: !}"},
    {"`instances`", "settings: {instances: !}"},
    {"`memory`", "settings: {memory: !}"},
};

static void append_part(GString *text, const char *from, const char *to, long index) {
    for (; from < to; from++) {
        if (*from == '#' || *from == '^') {
            g_string_append_printf(text, "%ld", index + (*from == '^'));
        } else if (*from == '(' || *from == ')') {
            g_string_append_c(text, *from == '(' ? '<' : '>');
        } else {
            g_string_append_c(text, *from);
        }
    }
}

static const char *expand(sandbox *box, const char *pattern, long star, const char *number) {
    GString *text = g_string_new(NULL);
    for (const char *at = pattern; *at; at++) {
        if (*at == '<') {
            long count = at[1] == '*' ? star : strtol(at + 1, NULL, 10);
            const char *part = strchr(at, '|') + 1;
            at = strchr(part, '>');
            for (long i = 0; i < count; i++) {
                append_part(text, part, at, i);
            }
        } else if (*at == '!') {
            g_string_append(text, number);
        } else {
            g_string_append_c(text, *at);
        }
    }
    return sandbox_keep(box, g_string_free(text, FALSE));
}

static char *without_commas(sandbox *box, const char *text) {
    GString *plain = g_string_new(text);
    g_string_replace(plain, ",", "", 0);
    return sandbox_keep(box, g_string_free(plain, FALSE));
}

/* The cells of each row of the page that has so many, less the headings. */
static GPtrArray *rows_of_page(guint cell_count) {
    g_autofree char *page = NULL;
    assert_true(g_file_get_contents(EARSHOT_SOURCE_DIR "/docs/limits.md", &page, NULL, NULL));
    *strstr(page, "## How quickly") = '\0';
    g_auto(GStrv) lines = g_strsplit(page, "\n", -1);
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) cells = g_str_has_prefix(*line, "| ") ? g_strsplit(*line + 2, "|", -1) : NULL;
        if (cells && g_strv_length(cells) == cell_count + 1 && !g_str_equal(cells[0], "What ")) {
            g_ptr_array_add(rows, g_steal_pointer(&cells));
        }
    }
    return rows;
}

static void lay_out_files(sandbox *box) {
    sound click = sound_save(box, "a.wav", sound_noise(box, 48, 1));
    for (int i = 0; i < 100; i++) {
        sound_save(box, sandbox_keep(box, g_strdup_printf("s/%d.wav", i)), click);
    }
    sandbox_write(box, "game/a.wproj", "<WwiseDocument/>");
    sandbox_write(box, "long.yaml", expand(box, "cues: [<1000|{at: #beats},>]", 0, NULL));
}

static void write_input(sandbox *box, const size_limit *limit, double amount) {
    sandbox_write(box, "earshot.yaml", PROJECT);
    sandbox_write(box, "t.yaml", "");
    sandbox_write(box, "game/configs/sound.txt", "1 a.wav\n");
    if (!limit->text) {
        assert_int_equal(truncate(sandbox_write(box, limit->file, ""), (off_t)amount), 0);
    } else if (g_str_has_suffix(limit->file, ".pck")) {
        packer pack = packer_begin();
        pack.count = (uint32_t)amount;
        g_autoptr(GByteArray) bytes = packer_finish(&pack);
        sandbox_write_bytes(box, limit->file, bytes->data, bytes->len);
    } else {
        long count = (long)ceil((amount - limit->fixed) / limit->each);
        g_autofree char *number = g_strdup_printf("%ld", count);
        sandbox_write(box, limit->file, expand(box, limit->text, count, number));
    }
}

/* A line that begins with a place, and later names the limit. */
static bool names_limit(sandbox *box, const size_limit *limit, program_run run, double figure) {
    bool has_lines = limit->text && *limit->text;
    g_autofree char *pattern = g_strdup_printf("^\\S*%s%s: \\w+: .*\\b%.0f\\b", limit->file,
                                               has_lines ? ":\\d+:\\d+" : "", figure);
    return g_regex_match_simple(pattern, without_commas(box, run.errors), G_REGEX_MULTILINE, 0);
}

static void past_each_size_it_refuses_with_the_place(void **state) {
    sandbox *box = *state;
    lay_out_files(box);
    g_autoptr(GPtrArray) rows = rows_of_page(2);
    assert_int_equal(rows->len, G_N_ELEMENTS(SIZES));
    for (guint i = 0; i < rows->len; i++) {
        char **cells = rows->pdata[i];
        const size_limit *limit = &SIZES[i];
        assert_true(g_str_has_prefix(cells[0], limit->row));
        double figure = g_ascii_strtod(without_commas(box, cells[1]), NULL);
        double most = figure * (strstr(cells[1], "MB") ? 1e6 : 1);
        write_input(box, limit, most + 1);
        program_run run = run_earshot(box, limit->arguments);
        bool is_only_left_out = g_str_has_prefix(limit->file, "game/");
        if (run.status != !is_only_left_out || !names_limit(box, limit, run, figure)) {
            fail_msg("%s: status %d, %.300s", limit->row, run.status, run.errors);
        }
        if (most <= 10000 && limit->each == 1) {
            write_input(box, limit, most);
            assert_false(names_limit(box, limit, run_earshot(box, limit->arguments), figure));
        }
    }
}

static bool is_refused(sandbox *box, const char *text, const char *number) {
    bool is_scene = g_ascii_isdigit(text[0]);
    sandbox_write(box, "earshot.yaml", "");
    sandbox_write(box, is_scene ? "a.scene" : "earshot.yaml", expand(box, text, 0, number));
    program_run run = run_earshot(box, is_scene ? "render . a.scene -o a.out" : "check .");
    return run.status == 1 && g_regex_match_simple(":1:\\d+: error: ", run.errors, 0, 0);
}

/* `way` is -1 for the least, and 1 for the most. */
static void check_end(sandbox *box, const char *text, const char *cell, double way) {
    g_auto(GStrv) quoted = g_strsplit(cell, "`", -1);
    if (g_strv_length(quoted) < 3) {
        return;
    }
    char *unit = NULL;
    double end = g_ascii_strtod(quoted[1], &unit);
    double step = strchr(quoted[1], 'e') ? fabs(end) / 1000 : 1;
    g_autofree char *beyond = g_strdup_printf("%.15g%s", end + way * step, unit);
    g_autofree char *endless = g_strdup_printf("%s1e999%s", way < 0 ? "-" : "", unit);
    if (is_refused(box, text, quoted[1]) || !is_refused(box, text, beyond) ||
        !is_refused(box, text, endless)) {
        fail_msg("%s is not an end of the range in %s", quoted[1], text);
    }
}

static void each_number_is_taken_up_to_its_ends_and_no_further(void **state) {
    sandbox *box = *state;
    sound_save(box, "a.wav", sound_noise(box, 48, 1));
    g_autoptr(GPtrArray) rows = rows_of_page(3);
    assert_int_equal(rows->len, G_N_ELEMENTS(NUMBERS));
    for (guint i = 0; i < rows->len; i++) {
        char **cells = rows->pdata[i];
        assert_true(g_str_has_prefix(cells[0], NUMBERS[i].row));
        check_end(box, NUMBERS[i].text, cells[1], -1);
        check_end(box, NUMBERS[i].text, cells[2], 1);
    }
}

/* The program inherits these. One that passes them is killed, which fails the test. */
static int cap_memory_and_time(G_GNUC_UNUSED void **state) {
    return setrlimit(RLIMIT_DATA, &(struct rlimit){500000000, 500000000}) |
           setrlimit(RLIMIT_CPU, &(struct rlimit){20, 20});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(past_each_size_it_refuses_with_the_place),
        SANDBOX_TEST(each_number_is_taken_up_to_its_ends_and_no_further),
    };
    return cmocka_run_group_tests(tests, cap_memory_and_time, NULL);
}
