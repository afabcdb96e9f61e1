#include "import/chart/import.h"

#include "common/order.h"
#include "common/output_file.h"
#include "common/text_file.h"
#include "import/chart/formats.h"
#include "import/chart/timeline_text.h"
#include "project/timeline.h"

#include <string.h>

static bool may_replace(const char *path, diagnostics *list) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return true;
    }
    g_autoptr(diagnostics) ignored = diagnostics_new();
    g_autofree char *text = text_file_read(path, ignored);
    timeline_origin origin = text ? timeline_text_origin(text) : TIMELINE_FOREIGN;
    if (origin == TIMELINE_AS_IMPORTED || (text && !*text)) {
        return true;
    }
    diagnose_error(list, (text_place){path, 0, 0}, "%s, so it is left alone; --force overwrites it",
                   origin == TIMELINE_EDITED ? "it has been edited since it was imported"
                                             : "`earshot import chart` did not make this file");
    return false;
}

static int by_time(const void *a, const void *b) {
    return ORDER_OF(((const chart_cue *)a)->at_us, ((const chart_cue *)b)->at_us);
}

static bool write_text(const char *path, const char *text, diagnostics *list) {
    g_autoptr(output_file) file = output_file_open(path, list);
    if (!file) {
        return false;
    }
    fputs(text, output_file_stream(file));
    return output_file_commit(&file, 1, list);
}

bool import_chart(chart_import request, chart_summary *summary, diagnostics *list) {
    g_autoptr(rhythm_chart) chart = chart_new(request.chart_path, request.track, list);
    if (!chart_read(chart) || (!request.force && !may_replace(request.timeline_path, list))) {
        return false;
    }
    g_array_sort(chart->cues, by_time);
    g_autoptr(GArray) tempos = chart_fit_tempos(chart);
    g_autofree char *text = timeline_text_new(tempos, chart->cues);
    if (tempos->len > MAX_TIMELINE_ENTRIES || strlen(text) > MAX_YAML_TEXT_BYTES) {
        return chart_fail(chart, 0, "its timeline would exceed 250,000 tempos or 64 MB");
    }
    if (!write_text(request.timeline_path, text, list)) {
        return false;
    }
    chart_report(chart);
    if (chart->cues->len == 0) {
        diagnose_warning(list, (text_place){chart->path, 0, 0}, "it gives no cues");
    }
    *summary = (chart_summary){chart->cues->len, tempos->len};
    return true;
}
