/* The sections and timing points of an osu! beatmap. */
#include "import/chart/osu.h"

#include "common/order.h"
#include "import/chart/formats.h"
#include "import/chart/scan.h"
#include "import/chart/tracks.h"

#include <string.h>

#define SIGNATURE "osu file format v"
#define SHIFT_BEFORE_V5_MS 24
#define KIAI 1U

typedef struct object_line {
    uint32_t line;
    char *fields;
} object_line;

static bool read_version(osu_map *map, uint32_t line, const char *row) {
    double version = 0;
    if (g_ascii_strncasecmp(row, SIGNATURE, strlen(SIGNATURE)) != 0 ||
        !scan_number(row + strlen(SIGNATURE), &version)) {
        return chart_fail(map->chart, line, "a beatmap begins with a line like '" SIGNATURE "14'");
    }
    map->shift_ms = version < 5 ? SHIFT_BEFORE_V5_MS : 0;
    return true;
}

static bool read_setting(osu_map *map, uint32_t line, char *rest) {
    const char *name = scan_field(&rest, ':');
    const char *value = scan_field(&rest, '\n');
    if (scan_is(name, "Version") && value) {
        map->difficulty = value;
    } else if (scan_is(name, "Mode")) {
        return expect_number(map->chart, line, name, value, &map->mode);
    } else if (scan_is(name, "CircleSize")) {
        return expect_number(map->chart, line, name, value, &map->circle_size);
    } else if (scan_is(name, "SliderMultiplier")) {
        return expect_number(map->chart, line, name, value, &map->slider_multiplier) &&
               (map->slider_multiplier > 0 ||
                chart_fail(map->chart, line, "SliderMultiplier must be above 0"));
    } else if (scan_is(name, "Bookmarks") || scan_is(name, "EditorBookmarks")) {
        for (const char *comma = value; comma && *comma; comma = strchr(comma + 1, ',')) {
            chart_leave_out(map->chart, "bookmarks", 1);
        }
    }
    return true;
}

/* Old versions stop after any field from the second on, and inherit by a negative length. */
static bool read_point(osu_map *map, uint32_t line, char *rest) {
    enum {
        TIME,
        BEAT,
        METER,
        UNINHERITED = 6,
        EFFECTS,
        FIELDS
    };
    const char *fields[FIELDS];
    for (size_t i = 0; i < FIELDS; i++) {
        fields[i] = scan_field(&rest, ',');
    }
    rhythm_chart *chart = map->chart;
    osu_point point = {.slider_speed = 1, .beats_per_bar = 4};
    uint32_t effects = 0;
    point.is_inherited = scan_is(fields[UNINHERITED], "0");
    bool has_no_speed = point.is_inherited && scan_is(fields[BEAT], "NaN");
    if (!expect_number(chart, line, "a timing point's time", fields[TIME], &point.at_ms) ||
        (!has_no_speed &&
         !expect_number(chart, line, "the length of a beat", fields[BEAT], &point.beat_ms)) ||
        (fields[METER] &&
         !expect_number(chart, line, "the meter", fields[METER], &point.beats_per_bar)) ||
        (fields[EFFECTS] && !expect_count(chart, line, "the effects", fields[EFFECTS], &effects))) {
        return false;
    }
    point.is_inherited |= !fields[UNINHERITED] && point.beat_ms < 0;
    if (!point.is_inherited && point.beat_ms <= 0) {
        return chart_fail(chart, line, "the tempo must be above 0, but a beat lasts %.40s ms",
                          fields[BEAT]);
    }
    if (point.beat_ms < 0) {
        point.slider_speed = CLAMP(-100 / point.beat_ms, 0.1, 10);
    }
    chart_leave_out(chart, "kiai flags", effects & KIAI);
    g_array_append_val(map->points, point);
    return chart_has_room(chart, line, map->points->len, "timing points");
}

static bool read_row(osu_map *map, const char *section, object_line row, GArray *objects) {
    if (scan_is(section, "HitObjects")) {
        g_array_append_val(objects, row);
        return chart_has_room(map->chart, row.line, objects->len - 1, "hit objects");
    }
    if (scan_is(section, "TimingPoints")) {
        return read_point(map, row.line, row.fields);
    }
    if (scan_is(section, "Events")) {
        const char *kind = scan_field(&row.fields, ',');
        bool is_break = scan_is(kind, "2") || scan_is(kind, "Break");
        chart_leave_out(map->chart, is_break ? "breaks" : "lines of background and storyboard", 1);
        return true;
    }
    return read_setting(map, row.line, row.fields);
}

/* The next line that says anything, or NULL. A title may hold what looks like a comment. */
static char *next_row(char **text, uint32_t *line, const char *section) {
    while (*text) {
        ++*line;
        char *row = scan_field(text, '\n');
        char *comment = strstr(row, "//");
        if (comment && (comment == row || !scan_is(section, "Metadata"))) {
            *comment = '\0';
        }
        if (*g_strchomp(row)) {
            return row;
        }
    }
    return NULL;
}

static bool read_sections(osu_map *map, char *text, GArray *objects) {
    const char *section = "";
    uint32_t line = 0;
    char *row = next_row(&text, &line, section);
    if (!read_version(map, line, row ? row : "")) {
        return false;
    }
    bool has_objects = false;
    while ((row = next_row(&text, &line, section))) {
        const char *heading = scan_section(row);
        if (heading) {
            section = heading;
            has_objects |= scan_is(section, "HitObjects");
        } else if (!read_row(map, section, (object_line){line, row}, objects)) {
            return false;
        }
    }
    return has_objects || chart_fail(map->chart, line, "the file ends with no [HitObjects]");
}

/* At one time, an inherited point has the last word on speed. */
static int by_time(const void *a, const void *b) {
    const osu_point *left = a;
    const osu_point *right = b;
    int order = ORDER_OF(left->at_ms, right->at_ms);
    return order != 0 ? order : left->is_inherited - right->is_inherited;
}

/* Maps use beats of 1e-300 or 1e300 ms for visual tricks, which would swamp the count of beats. */
static double grid_bpm(double beat_ms) {
    return 60000 / CLAMP(beat_ms, 1, 600000);
}

/* Each uninherited point begins a bar, and the first also holds for the time before it. */
static void lay_out_score(osu_map *map) {
    score_time *score = &map->chart->score;
    g_array_sort(map->points, by_time);
    double beat_ms = 0;
    for (guint i = 0; i < map->points->len && beat_ms == 0; i++) {
        const osu_point *point = &g_array_index(map->points, osu_point, i);
        if (!point->is_inherited) {
            beat_ms = point->beat_ms;
            score_begin(score, osu_seconds(map, point->at_ms), grid_bpm(beat_ms));
        }
    }
    for (guint i = 0; i < map->points->len; i++) {
        osu_point *point = &g_array_index(map->points, osu_point, i);
        if (point->is_inherited) {
            point->beat_ms = beat_ms;
            continue;
        }
        beat_ms = point->beat_ms;
        double quarter = score_quarter(score, osu_seconds(map, point->at_ms));
        score_set_tempo(score, quarter, grid_bpm(beat_ms));
        if (!score_set_meter(score, quarter, point->beats_per_bar, 4)) {
            score_set_meter(score, quarter, 4, 4);
            chart_approximate(map->chart, "meters that make no sense, as 4/4", 1);
        }
    }
}

bool read_osu(rhythm_chart *chart, char *text) {
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(osu_point));
    g_autoptr(GArray) objects = g_array_new(FALSE, FALSE, sizeof(object_line));
    osu_map map = {.chart = chart,
                   .slider_multiplier = 1.4,
                   .circle_size = 5,
                   .difficulty = "",
                   .points = points};
    size_t chosen = 0;
    if (!read_sections(&map, text, objects) ||
        !chart_choose_track(chart, &(track_name){.name = map.difficulty}, 1, &chosen)) {
        return false;
    }
    lay_out_score(&map);
    for (guint i = 0; i < objects->len; i++) {
        object_line object = g_array_index(objects, object_line, i);
        if (!osu_read_object(&map, object.line, object.fields)) {
            return false;
        }
    }
    return true;
}
