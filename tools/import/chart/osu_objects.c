/* osu!'s hit objects: `x,y,time,type,hitSound,...`. */
#include "import/chart/osu.h"
#include "import/chart/scan.h"

#include <string.h>

#define MANIA 3
#define PLAYFIELD_WIDTH 512

enum {
    CIRCLE = 1,
    SLIDER = 2,
    NEW_COMBO = 4,
    SPINNER = 8,
    HOLD = 128,
};

typedef struct hit_object {
    uint32_t line;
    double x;
    double y;
    double at_ms;
    double end_ms;
    uint32_t type;
    uint32_t sound;
    uint32_t slides;
} hit_object;

static double ms_per_pixel(const osu_map *map, double at_ms) {
    const osu_point *point = &g_array_index(map->points, osu_point, 0);
    for (guint left = map->points->len; left > 1; left -= left / 2) {
        point += point[left / 2].at_ms <= at_ms ? left / 2 : 0;
    }
    double speed = point->at_ms <= at_ms ? point->slider_speed : 1;
    return point->beat_ms / (100 * map->slider_multiplier * speed);
}

/* A slider that states no length has that of its curve. */
static bool read_slider(const osu_map *map, hit_object *object, char **rest) {
    rhythm_chart *chart = map->chart;
    if (chart->score.spans->len == 0) {
        return chart_fail(chart, object->line, "a slider needs a timing point with a tempo");
    }
    char *curve = scan_field(rest, ',');
    if (!expect_count(chart, object->line, "the number of slides", scan_field(rest, ','),
                      &object->slides)) {
        return false;
    }
    const char *length = scan_field(rest, ',');
    double pixels = 0;
    if ((length && !expect_number(chart, object->line, "a slider's length", length, &pixels)) ||
        (pixels <= 0 &&
         !osu_measure_curve(chart, object->line, object->x, object->y, curve, &pixels))) {
        return false;
    }
    object->end_ms += pixels * MAX(object->slides, 1) * ms_per_pixel(map, object->at_ms);
    chart_leave_out(chart, "sliders' curves", 1);
    return true;
}

/* What is left are sets of samples, where anything but zeros is a choice. */
static void count_samples(rhythm_chart *chart, const char *rest) {
    chart_leave_out(chart, "objects' own samples and edge sounds",
                    rest && rest[strspn(rest, "0:|, ")] != '\0');
}

static char *describe(const osu_map *map, const hit_object *object) {
    GString *data = g_string_new(NULL);
    if (map->mode == MANIA) {
        double columns = CLAMP(round(map->circle_size), 1, PLAYFIELD_WIDTH);
        double column = floor(object->x * columns / PLAYFIELD_WIDTH);
        g_string_printf(data, "column=%d", (int)CLAMP(column, 0, columns - 1));
    } else {
        g_string_printf(data, "x=%g y=%g", object->x, object->y);
    }
    if (object->slides > 1) {
        g_string_append_printf(data, " slides=%u", object->slides);
    }
    if (object->sound != 0) {
        g_string_append_printf(data, " hitsound=%u", object->sound);
    }
    if (object->type & NEW_COMBO) {
        g_string_append(data, " new_combo");
    }
    return g_string_free(data, FALSE);
}

/* The key, or NULL after an error. */
static const char *read_kind(const osu_map *map, hit_object *object, char **rest) {
    if (object->type & CIRCLE) {
        return "circle";
    }
    if (object->type & SLIDER) {
        return read_slider(map, object, rest) ? "slider" : NULL;
    }
    if (!(object->type & (SPINNER | HOLD))) {
        chart_fail(map->chart, object->line, "type %u is not a circle, slider, spinner or hold",
                   object->type);
        return NULL;
    }
    /* A hold's end is followed by a colon, and a spinner's by a comma. */
    const char *end = scan_field(rest, *rest && (*rest)[strcspn(*rest, ",:")] == ':' ? ':' : ',');
    if (!expect_number(map->chart, object->line, "the object's end", end, &object->end_ms)) {
        return NULL;
    }
    chart_approximate(map->chart, "objects that end before they begin, with no length",
                      object->end_ms < object->at_ms);
    return object->type & SPINNER ? "spinner" : "hold";
}

bool osu_read_object(const osu_map *map, uint32_t line, char *fields) {
    rhythm_chart *chart = map->chart;
    hit_object object = {.line = line};
    if (!expect_number(chart, line, "a hit object's x", scan_field(&fields, ','), &object.x) ||
        !expect_number(chart, line, "a hit object's y", scan_field(&fields, ','), &object.y) ||
        !expect_number(chart, line, "a hit object's time", scan_field(&fields, ','),
                       &object.at_ms) ||
        !expect_count(chart, line, "a hit object's type", scan_field(&fields, ','), &object.type) ||
        (fields &&
         !expect_count(chart, line, "a hit sound", scan_field(&fields, ','), &object.sound))) {
        return false;
    }
    object.end_ms = object.at_ms;
    const char *key = read_kind(map, &object, &fields);
    if (!key) {
        return false;
    }
    count_samples(chart, fields);
    g_autofree char *data = describe(map, &object);
    return chart_add_cue(chart, line, osu_seconds(map, object.at_ms),
                         osu_seconds(map, object.end_ms), key, data);
}
