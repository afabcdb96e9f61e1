#include "import/chart/formats.h"

#include "common/text_file.h"

#include <glib/gstdio.h>

#define MAX_CHART_MB 64
#define MIDI_NAMES "\\.(midi?|smf|kar|rmi)$"

typedef struct text_format {
    const char *names; /* these two are regular expressions */
    const char *opening;
    text_chart_reader *read;
} text_format;

/* Any kind of text may be named .txt, so labels are the last resort. */
static const text_format TEXT_FORMATS[] = {
    {"\\.osu$", "^\\s*osu file format", read_osu},
    {"\\.(sm|ssc)$", "^\\s*(//.*\\s*){0,20}#[A-Z]+:", read_stepmania},
    {"\\.chart$", "^\\s*\\[Song]", read_clone_hero},
    {"\\.txt$", "^\\s*-?[0-9]", read_labels},
};

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static const text_format *recognise(const char *path, const char *text) {
    g_autofree char *opening = g_strndup(text, 4096);
    const text_format *found = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(TEXT_FORMATS); i++) {
        const text_format *format = &TEXT_FORMATS[i];
        if (matches(format->opening, opening) && format->read != read_labels) {
            return format;
        }
        if (matches(format->names, path) || (!found && matches(format->opening, opening))) {
            found = format;
        }
    }
    return found;
}

static char *read_bytes(rhythm_chart *chart, size_t *length) {
    GStatBuf status;
    char *bytes = NULL;
    g_autoptr(GError) error = NULL;
    bool exists = g_stat(chart->path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        chart_fail(chart, 0, "cannot read it: it is not a plain file");
    } else if (exists && status.st_size > MAX_CHART_MB * INT64_C(1000000)) {
        chart_fail(chart, 0, "a chart may hold %d MB at most", MAX_CHART_MB);
    } else if (!g_file_get_contents(chart->path, &bytes, length, &error)) {
        chart_fail(chart, 0, "cannot read it: %s", error->message);
    }
    return bytes;
}

/* Games' charts name their songs in whatever code page the author had. Their syntax is ASCII, and
 * none of that text reaches a cue, so they are read in spite of it. */
static char *game_text(const char *bytes, size_t length) {
    for (; g_str_has_prefix(bytes, "\xEF\xBB\xBF"); bytes += 3) {
        length -= 3;
    }
    return g_utf8_make_valid(bytes, (gssize)length);
}

static char *with_plain_line_ends(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (from[0] != '\r' || from[1] != '\n') {
            *to++ = *from;
        }
    }
    *to = '\0';
    return g_strdelimit(text, "\r", '\n');
}

static bool read_text(rhythm_chart *chart, const char *bytes, size_t length) {
    bool is_utf16 = g_str_has_prefix(bytes, "\xFF\xFE") || g_str_has_prefix(bytes, "\xFE\xFF");
    g_autofree char *text =
        is_utf16 ? text_file_read(chart->path, chart->list) : game_text(bytes, length);
    if (!text) {
        return false;
    }
    const text_format *format = recognise(chart->path, with_plain_line_ends(text));
    if (!format) {
        return chart_fail(chart, 0,
                          "it is not a MIDI, osu!, StepMania, Clone Hero or Audacity label file");
    }
    if (format->read == read_labels) {
        g_free(text);
        text = text_file_read(chart->path, chart->list);
    }
    return text && format->read(chart, with_plain_line_ends(text));
}

bool chart_read(rhythm_chart *chart) {
    size_t length = 0;
    g_autofree char *bytes = read_bytes(chart, &length);
    if (!bytes) {
        return false;
    }
    if (g_str_has_prefix(bytes, "version https://git-lfs")) {
        return chart_fail(chart, 1, "it is a Git LFS pointer, not the chart; run `git lfs pull`");
    }
    if (g_str_has_prefix(bytes, "MThd") || g_str_has_prefix(bytes, "RIFF") ||
        matches(MIDI_NAMES, chart->path)) {
        return read_midi(chart, (const uint8_t *)bytes, length);
    }
    return length > 0 ? read_text(chart, bytes, length) : chart_fail(chart, 0, "the file is empty");
}
