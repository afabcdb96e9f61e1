#include "import/chart/tracks.h"

#include "import/chart/scan.h"

#define MAX_LISTED 64

static size_t find_track(const char *wanted, const track_name *tracks, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (scan_is(tracks[i].name, wanted)) {
            return i;
        }
    }
    guint64 number = 0;
    if (count > 0 && g_ascii_string_to_unsigned(wanted, 10, 1, count, &number, NULL)) {
        return number - 1;
    }
    for (size_t alias = 0; alias < TRACK_ALIASES; alias++) {
        for (size_t i = 0; i < count; i++) {
            if (scan_is(tracks[i].aliases[alias], wanted)) {
                return i;
            }
        }
    }
    return count;
}

static char *list_tracks(const track_name *tracks, size_t count, size_t except) {
    GString *text = g_string_new(count == 0 ? "none" : "");
    for (size_t i = 0; i < MIN(count, MAX_LISTED); i++) {
        if (i != except) {
            g_string_append_printf(text, "%s%zu '%s'", text->len > 0 ? ", " : "", i + 1,
                                   tracks[i].name);
        }
    }
    if (count > MAX_LISTED) {
        g_string_append_printf(text, " and so on, up to %zu", count);
    }
    return g_string_free(text, FALSE);
}

bool chart_choose_track(rhythm_chart *chart, const track_name *tracks, size_t count,
                        size_t *chosen) {
    *chosen = chart->wanted_track ? find_track(chart->wanted_track, tracks, count) : 0;
    g_autofree char *others = list_tracks(tracks, count, *chosen);
    if (*chosen == count) {
        return chart->wanted_track ? chart_fail(chart, 0, "there is no track '%s'; it has %s",
                                                chart->wanted_track, others)
                                   : chart_fail(chart, 0, "it has no track of notes");
    }
    if (count > 1) {
        diagnose_warning(chart->list, (text_place){chart->path, 0, 0},
                         "took track %zu '%s'; --track chooses another of %s", *chosen + 1,
                         tracks[*chosen].name, others);
    }
    return true;
}
