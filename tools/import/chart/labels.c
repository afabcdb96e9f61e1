/* Audacity's labels: START, END and TEXT between tabs. Before version 1.3 there was no END. */
#include "import/chart/formats.h"
#include "import/chart/scan.h"

#include <string.h>

/* A spreadsheet may have put every cell in quotes, and doubled those within. Audacity never quotes
 * a time, so a label's own quotes are safe. */
static void unquote_cells(char *row) {
    char *to = row;
    bool is_quoted = false;
    for (const char *from = row; *from; from++) {
        if (*from != '"') {
            *to++ = *from;
        } else if (is_quoted && from[1] == '"') {
            *to++ = *from++;
        } else {
            is_quoted = !is_quoted;
        }
    }
    *to = '\0';
}

static bool has_other_separator(const char *row) {
    return g_regex_match_simple("^[-0-9.,]+;|^-?[0-9]+\\.[0-9]+,", row, G_REGEX_RAW, 0);
}

static bool read_label(rhythm_chart *chart, uint32_t line, char *rest) {
    bool has_tabs = strchr(rest, '\t') != NULL;
    const char *start = has_tabs ? scan_field(&rest, '\t') : scan_word(&rest);
    double at_s = 0;
    if (start && !scan_number(start, &at_s) && has_other_separator(start)) {
        return chart_fail(
            chart, line,
            "its cells have commas or semicolons between them; save the labels with tabs");
    }
    if (!expect_number(chart, line, "a label's start (seconds, then a tab)", start, &at_s)) {
        return false;
    }
    const char *tail = rest ? chart_text(chart, rest) : "";
    const char *end = has_tabs ? scan_field(&rest, '\t') : scan_word(&rest);
    double end_s = at_s;
    if (!scan_number(end, &end_s) && !(has_tabs && rest)) {
        return chart_add_cue(chart, line, at_s, at_s, tail, "");
    }
    if (*end && !expect_number(chart, line, "a label's end", end, &end_s)) {
        return false;
    }
    if (end_s < at_s) {
        return chart_fail(chart, line, "this label ends at %s, before it starts at %s", end, start);
    }
    return chart_add_cue(chart, line, at_s, end_s, rest ? rest : "", "");
}

bool read_labels(rhythm_chart *chart, char *text) {
    if (chart->wanted_track) {
        return chart_fail(chart, 0, "there is no track '%s'; labels have no tracks",
                          chart->wanted_track);
    }
    for (uint32_t line = 1; text; line++) {
        char *row = scan_piece(&text, '\n');
        row += strspn(row, " ");
        if (*row == '"') {
            unquote_cells(row);
        }
        g_strchomp(row);
        if (*row == '\\') {
            chart_leave_out(chart, "frequency ranges", 1);
        } else if (*row && !read_label(chart, line, row)) {
            return false;
        }
    }
    return true;
}
