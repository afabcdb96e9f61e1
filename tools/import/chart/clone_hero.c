/* The sections and the sync track of a .chart file. */
#include "import/chart/clone_hero.h"

#include "common/order.h"
#include "import/chart/formats.h"
#include "import/chart/scan.h"
#include "import/chart/tracks.h"

#include <string.h>

#define DEFAULT_RESOLUTION 192
#define DEFAULT_BPM 120
#define MAX_SECTIONS 1000

typedef struct hero_section {
    const char *name;
    uint32_t line;
    GArray *entries; /* hero_entry */
} hero_section;

/* A tempo, or a meter. */
typedef struct sync_change {
    uint32_t tick;
    double bpm; /* 0 for a meter */
    uint32_t beats_per_bar;
    uint32_t unit_exponent;
} sync_change;

static void clear_section(void *section) {
    g_array_unref(((hero_section *)section)->entries);
}

static bool read_entries(rhythm_chart *chart, char **text, uint32_t *line, hero_section *section) {
    while (*text) {
        char *row = scan_field(text, '\n');
        ++*line;
        if (g_str_equal(row, "}")) {
            return true;
        }
        if (!*row || g_str_equal(row, "{") || g_str_has_prefix(row, "//")) {
            continue;
        }
        hero_entry entry = {*line, scan_field(&row, '='), NULL};
        entry.value = scan_field(&row, '\n');
        if (!entry.value) {
            return chart_fail(chart, *line, "expected KEY = VALUE, or the '}' of [%.40s]",
                              section->name);
        }
        g_array_append_val(section->entries, entry);
        if (!chart_has_room(chart, *line, section->entries->len - 1, "lines in a section")) {
            return false;
        }
    }
    return chart_fail(chart, section->line, "the file ends before the '}' of [%.40s]",
                      section->name);
}

static bool read_sections(rhythm_chart *chart, char *text, GArray *sections) {
    for (uint32_t line = 1; text; line++) {
        char *row = scan_field(&text, '\n');
        if (!*row || g_str_has_prefix(row, "//")) {
            continue;
        }
        hero_section section = {scan_section(row), line, NULL};
        if (!section.name) {
            return chart_fail(chart, line, "expected a section, such as [Song], not '%.40s'", row);
        }
        if (sections->len == MAX_SECTIONS) {
            return chart_fail(chart, line, "a chart may have 1,000 sections at most");
        }
        section.entries = g_array_new(FALSE, FALSE, sizeof(hero_entry));
        g_array_append_val(sections, section);
        if (!read_entries(chart, &text, &line, &section)) {
            return false;
        }
    }
    return true;
}

static bool read_song(rhythm_chart *chart, const GArray *entries, double *resolution,
                      double *offset_s) {
    for (guint i = 0; i < entries->len; i++) {
        hero_entry entry = g_array_index(entries, hero_entry, i);
        bool is_resolution = scan_is(entry.key, "Resolution");
        if (!is_resolution && !scan_is(entry.key, "Offset")) {
            continue;
        }
        if (!expect_number(chart, entry.line, entry.key, g_strdelimit(entry.value, "\"", ' '),
                           is_resolution ? resolution : offset_s)) {
            return false;
        }
        if (is_resolution && *resolution < 1) {
            return chart_fail(chart, entry.line, "Resolution must be 1 or more");
        }
    }
    return true;
}

static bool read_sync_entry(rhythm_chart *chart, hero_entry entry, GArray *changes) {
    sync_change change = {.unit_exponent = 2};
    if (!expect_count(chart, entry.line, "the tick", entry.key, &change.tick)) {
        return false;
    }
    const char *type = scan_word(&entry.value);
    const char *first = scan_word(&entry.value);
    const char *second = scan_word(&entry.value);
    if (scan_is(type, "B")) {
        if (!expect_number(chart, entry.line, "the tempo", first, &change.bpm)) {
            return false;
        }
        if (change.bpm < 1) {
            return chart_fail(chart, entry.line, "the tempo must be above 0, not %.40s", first);
        }
        change.bpm /= 1000;
    } else if (!scan_is(type, "TS")) {
        chart_leave_out(chart, scan_is(type, "A") ? "tempo anchors" : "unknown events", 1);
        return true;
    } else if (!expect_count(chart, entry.line, "the meter", first, &change.beats_per_bar) ||
               (second && !expect_count(chart, entry.line, "the meter's exponent", second,
                                        &change.unit_exponent))) {
        return false;
    }
    g_array_append_val(changes, change);
    return true;
}

static int by_tick(const void *a, const void *b) {
    return ORDER_OF(((const sync_change *)a)->tick, ((const sync_change *)b)->tick);
}

static void lay_out_score(rhythm_chart *chart, GArray *changes, double resolution,
                          double offset_s) {
    score_begin(&chart->score, offset_s, DEFAULT_BPM);
    g_array_sort(changes, by_tick);
    for (guint i = 0; i < changes->len; i++) {
        const sync_change *change = &g_array_index(changes, sync_change, i);
        double quarter = change->tick / resolution;
        if (change->bpm > 0) {
            score_set_tempo(&chart->score, quarter, change->bpm);
        } else if (!score_set_meter(&chart->score, quarter, change->beats_per_bar,
                                    exp2(change->unit_exponent))) {
            chart_leave_out(chart, "time signatures that make no sense", 1);
        }
    }
}

static bool read_timing(rhythm_chart *chart, const GArray *sections, double *resolution) {
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(sync_change));
    double offset_s = 0;
    for (guint i = 0; i < sections->len; i++) {
        const hero_section *section = &g_array_index(sections, hero_section, i);
        const GArray *entries = section->entries;
        if (scan_is(section->name, "Song") && !read_song(chart, entries, resolution, &offset_s)) {
            return false;
        }
        for (guint j = 0; scan_is(section->name, "SyncTrack") && j < entries->len; j++) {
            if (!read_sync_entry(chart, g_array_index(entries, hero_entry, j), changes)) {
                return false;
            }
        }
        if (scan_is(section->name, "Events")) {
            chart_leave_out(chart, "sections, lyrics and other text events", entries->len);
        }
    }
    if (*resolution == 0) {
        *resolution = DEFAULT_RESOLUTION;
        diagnose_warning(chart->list, (text_place){chart->path, 0, 0},
                         "it has no Resolution, so the usual %d is assumed", DEFAULT_RESOLUTION);
    }
    lay_out_score(chart, changes, *resolution, offset_s);
    return true;
}

static const hero_section *choose_instrument(rhythm_chart *chart, const GArray *sections) {
    g_autofree track_name *names = g_new0(track_name, sections->len);
    g_autoptr(GPtrArray) instruments = g_ptr_array_new();
    for (guint i = 0; i < sections->len; i++) {
        hero_section *section = &g_array_index(sections, hero_section, i);
        if (section->entries->len > 0 && !scan_is(section->name, "Song") &&
            !scan_is(section->name, "SyncTrack") && !scan_is(section->name, "Events")) {
            names[instruments->len].name = section->name;
            g_ptr_array_add(instruments, section);
        }
    }
    size_t chosen = 0;
    return chart_choose_track(chart, names, instruments->len, &chosen) ? instruments->pdata[chosen]
                                                                       : NULL;
}

bool read_clone_hero(rhythm_chart *chart, char *text) {
    g_autoptr(GArray) sections = g_array_new(FALSE, FALSE, sizeof(hero_section));
    g_array_set_clear_func(sections, clear_section);
    double resolution = 0;
    if (!read_sections(chart, text, sections) || !read_timing(chart, sections, &resolution)) {
        return false;
    }
    const hero_section *instrument = choose_instrument(chart, sections);
    if (!instrument) {
        return false;
    }
    g_autofree char *name = g_ascii_strdown(instrument->name, -1);
    return clone_hero_read_notes(chart, instrument->entries, strstr(name, "drums") != NULL,
                                 resolution);
}
