/* The tags of a StepMania file, and which of them belong to the chosen chart. */
#include "import/chart/stepmania.h"

#include "import/chart/formats.h"
#include "import/chart/scan.h"
#include "import/chart/tracks.h"

#include <string.h>

#define MAX_CHARTS 10000

/* Lists of what a timeline has no place for. */
static const struct {
    const char *tag;
    const char *what;
} EXTRAS[] = {
    {"BGCHANGES", "background changes"}, {"FGCHANGES", "foreground changes"},
    {"ATTACKS", "timed attacks"},        {"LABELS", "labels"},
    {"SPEEDS", "speed segments"},        {"SCROLLS", "scroll segments"},
    {"TICKCOUNTS", "tick counts"},       {"COMBOS", "combo segments"},
};

/* The first fields of an .sm file's #NOTES, in their order. */
enum {
    STEPS_TYPE,
    DESCRIPTION,
    DIFFICULTY,
    NAME_PARTS,
    SM_FIELDS_BEFORE_NOTES = 5
};

/* The tags of the song, or of one chart. */
typedef struct tag_set {
    uint32_t line;
    step_timing timing;
    const char *extras[G_N_ELEMENTS(EXTRAS)];
    const char *names[NAME_PARTS];
    tag_value notes;
} tag_set;

typedef struct simfile {
    rhythm_chart *chart;
    GArray *sets; /* tag_set: the song's, then each chart's */
    bool is_ssc;
    double version;
} simfile;

static void blank_comments(char *text) {
    for (char *comment = text; (comment = strstr(comment, "//"));) {
        size_t length = strcspn(comment, "\n");
        memset(comment, ' ', length);
        comment += length;
    }
}

/* A value ends at its semicolon or, where an author forgot that, before the next line's tag. */
static char *end_of_value(char *at) {
    for (char *line_end = NULL; *at && *at != ';'; at++) {
        if (*at == '#' && line_end) {
            return line_end;
        }
        if (*at == '\n' || !g_ascii_isspace(*at)) {
            line_end = *at == '\n' ? at : NULL;
        }
        at += at[0] == '\\' && at[1] && at[1] != '\n';
    }
    return at;
}

/* Cuts the text before the next colon off the value, or returns NULL if there is none. */
static char *take_parameter(tag_value *value) {
    char *parameter = value->text;
    char *to = parameter;
    for (char *at = parameter; *at; at++) {
        if (*at == ':') {
            *to = '\0';
            value->text = at + 1;
            return g_strstrip(parameter);
        }
        at += at[0] == '\\' && at[1];
        value->line += *at == '\n';
        *to++ = *at;
    }
    return NULL;
}

static tag_set *last_set(const simfile *file) {
    return &g_array_index(file->sets, tag_set, file->sets->len - 1);
}

static bool begin_chart(simfile *file, uint32_t line) {
    tag_set set = {.line = line, .names = {"", "", ""}};
    g_array_append_val(file->sets, set);
    return file->sets->len <= MAX_CHARTS + 1 ||
           chart_fail(file->chart, line, "a file may have 10,000 charts at most");
}

static bool read_notes_tag(simfile *file, tag_value value) {
    if (!file->is_ssc && !begin_chart(file, value.line)) {
        return false;
    }
    tag_set *set = last_set(file);
    for (size_t i = 0; !file->is_ssc && i < SM_FIELDS_BEFORE_NOTES; i++) {
        const char *field = take_parameter(&value);
        if (!field) {
            return chart_fail(file->chart, set->line, "#NOTES needs six fields, between colons");
        }
        if (i < NAME_PARTS) {
            set->names[i] = field;
        }
    }
    set->notes = value;
    return true;
}

static void keep_tag(tag_set *set, const char *name, tag_value value) {
    static const char *const timing_tags[TIMING_TAG_COUNT] = {
        "OFFSET", "BPMS", "STOPS", "DELAYS", "WARPS", "FAKES", "TIMESIGNATURES"};
    static const char *const name_tags[NAME_PARTS] = {"STEPSTYPE", "DESCRIPTION", "DIFFICULTY"};
    for (size_t i = 0; i < TIMING_TAG_COUNT; i++) {
        if (scan_is(name, timing_tags[i]) || (i == TAG_STOPS && scan_is(name, "FREEZES"))) {
            set->timing.tags[i] = value;
        }
    }
    for (size_t i = 0; i < NAME_PARTS; i++) {
        set->names[i] = scan_is(name, name_tags[i]) ? g_strstrip(value.text) : set->names[i];
    }
    for (size_t i = 0; i < G_N_ELEMENTS(EXTRAS); i++) {
        set->extras[i] = scan_is(name, EXTRAS[i].tag) ? g_strstrip(value.text) : set->extras[i];
    }
}

static bool read_tag(simfile *file, tag_value value) {
    const char *name = take_parameter(&value);
    if (scan_is(name, "NOTEDATA")) {
        file->is_ssc = true;
        return begin_chart(file, value.line);
    }
    if (scan_is(name, "NOTES") || scan_is(name, "NOTES2")) {
        return read_notes_tag(file, value);
    }
    if (scan_is(name, "VERSION")) {
        scan_number(value.text, &file->version);
    }
    keep_tag(file->is_ssc ? last_set(file) : &g_array_index(file->sets, tag_set, 0), name, value);
    return true;
}

static bool read_tags(simfile *file, char *text) {
    blank_comments(text);
    uint32_t line = 1;
    for (char *mark = NULL; (mark = strchr(text, '#'));) {
        line += scan_count_lines(text, mark);
        tag_value value = {mark + 1, line};
        char *end = end_of_value(value.text);
        if (!*end) {
            diagnose_warning(file->chart->list, (text_place){file->chart->path, line, 1},
                             "this tag has no ';', so the file may have been cut short");
        }
        text = *end ? end + 1 : end;
        line += scan_count_lines(mark, text);
        *end = '\0';
        if (!read_tag(file, value)) {
            return false;
        }
    }
    return file->sets->len > 1 || chart_fail(file->chart, line, "the file ends with no #NOTES");
}

static const tag_set *choose_chart(const simfile *file) {
    const tag_set *charts = &g_array_index(file->sets, tag_set, 1);
    size_t count = file->sets->len - 1;
    g_autofree track_name *tracks = g_new(track_name, count);
    for (size_t i = 0; i < count; i++) {
        const char *const *parts = charts[i].names;
        g_autofree char *name = g_strjoin(" ", parts[STEPS_TYPE], parts[DIFFICULTY], NULL);
        tracks[i] = (track_name){chart_text(file->chart, g_strstrip(name)),
                                 {parts[DIFFICULTY], parts[DESCRIPTION], parts[STEPS_TYPE]}};
    }
    size_t chosen = 0;
    return chart_choose_track(file->chart, tracks, count, &chosen) ? &charts[chosen] : NULL;
}

/* A chart with tempos of its own takes nothing from the song's timing but its offset. */
static step_timing timing_of(const simfile *file, const tag_set *song, const tag_set *steps) {
    step_timing timing = steps->timing;
    const char *tempos = timing.tags[TAG_BPMS].text;
    bool has_tempos = tempos && strchr(tempos, '=');
    for (size_t i = 0; i < TIMING_TAG_COUNT; i++) {
        const char *own = timing.tags[i].text;
        if ((!own || !own[strspn(own, " \t\n")]) && (!has_tempos || i == TAG_OFFSET)) {
            timing.tags[i] = song->timing.tags[i];
        }
    }
    timing.warps_name_their_end = file->version < 0.7;
    return timing;
}

static void count_extras(rhythm_chart *chart, const tag_set *song, const tag_set *steps) {
    for (size_t i = 0; i < G_N_ELEMENTS(EXTRAS); i++) {
        const char *list = steps->extras[i] ? steps->extras[i] : song->extras[i];
        for (const char *comma = list; comma && comma[0] && comma[1];
             comma = strchr(comma + 1, ',')) {
            chart_leave_out(chart, EXTRAS[i].what, 1);
        }
    }
}

bool read_stepmania(rhythm_chart *chart, char *text) {
    g_autoptr(GArray) sets = g_array_new(FALSE, TRUE, sizeof(tag_set));
    simfile file = {chart, g_array_set_size(sets, 1), false, INFINITY};
    const tag_set *steps = read_tags(&file, text) ? choose_chart(&file) : NULL;
    if (!steps) {
        return false;
    }
    if (!steps->notes.text) {
        return chart_fail(chart, steps->line, "this chart has no #NOTES");
    }
    const tag_set *song = &g_array_index(sets, tag_set, 0);
    count_extras(chart, song, steps);
    step_timing timing = timing_of(&file, song, steps);
    g_autoptr(GArray) fakes = g_array_new(FALSE, FALSE, sizeof(beat_range));
    return stepmania_read_timing(chart, &timing, fakes) &&
           stepmania_read_notes(chart, steps->notes, fakes);
}
