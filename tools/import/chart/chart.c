#include "import/chart/chart.h"

#include "base/clock.h"
#include "project/timeline.h"

typedef struct remark {
    const char *fate;
    const char *what;
    size_t count;
} remark;

rhythm_chart *chart_new(const char *path, const char *wanted_track, diagnostics *list) {
    rhythm_chart *chart = g_new(rhythm_chart, 1);
    *chart = (rhythm_chart){.path = path,
                            .wanted_track = wanted_track,
                            .list = list,
                            .cues = g_array_new(FALSE, FALSE, sizeof(chart_cue)),
                            .score = score_new(),
                            .remarks = g_array_new(FALSE, FALSE, sizeof(remark)),
                            .texts = g_string_chunk_new(4096)};
    return chart;
}

void chart_free(rhythm_chart *chart) {
    g_array_unref(chart->cues);
    score_clear(&chart->score);
    g_array_unref(chart->remarks);
    g_string_chunk_free(chart->texts);
    g_free(chart);
}

bool chart_fail(rhythm_chart *chart, uint32_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* A quotation may have been cut within a character. */
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    diagnose_error(chart->list, (text_place){chart->path, line, line > 0}, "%s", valid);
    return false;
}

const char *chart_text(rhythm_chart *chart, const char *text) {
    return g_string_chunk_insert_const(chart->texts, text);
}

bool chart_has_room(rhythm_chart *chart, uint32_t line, size_t count, const char *what) {
    return count < MAX_TIMELINE_ENTRIES ||
           chart_fail(chart, line, "a chart may have 250,000 %s at most", what);
}

bool chart_add_cue(rhythm_chart *chart, uint32_t line, double at_s, double end_s, const char *key,
                   const char *data) {
    if (!(at_s < EAR_MAX_TIME_S && end_s < EAR_MAX_TIME_S)) {
        return chart_fail(chart, line, "this cue ends more than a week in");
    }
    if (at_s <= -0.5e-6) {
        chart_leave_out(chart, "cues before 0s", 1);
        return true;
    }
    if (!chart_has_room(chart, line, chart->cues->len, "cues")) {
        return false;
    }
    int64_t at_us = microseconds_of(fmax(at_s, 0));
    chart_cue cue = {at_us, microseconds_of(fmax(fmax(end_s, at_s), 0)) - at_us,
                     chart_text(chart, key), chart_text(chart, data)};
    g_array_append_val(chart->cues, cue);
    return true;
}

static void add_remark(rhythm_chart *chart, remark added) {
    for (guint i = 0; i < chart->remarks->len; i++) {
        remark *known = &g_array_index(chart->remarks, remark, i);
        if (g_str_equal(known->what, added.what)) {
            known->count += added.count;
            return;
        }
    }
    if (added.count > 0) {
        g_array_append_val(chart->remarks, added);
    }
}

void chart_leave_out(rhythm_chart *chart, const char *what, size_t count) {
    add_remark(chart, (remark){"left out", what, count});
}

void chart_approximate(rhythm_chart *chart, const char *what, size_t count) {
    add_remark(chart, (remark){"approximated", what, count});
}

void chart_report(const rhythm_chart *chart) {
    for (guint i = 0; i < chart->remarks->len; i++) {
        const remark *said = &g_array_index(chart->remarks, remark, i);
        diagnose_warning(chart->list, (text_place){chart->path, 0, 0}, "%s %s: %zu", said->fate,
                         said->what, said->count);
    }
}
