#include "import/chart/timeline_text.h"

#include "import/shared/yaml_text.h"

#include <inttypes.h>
#include <string.h>

#define MARK "# Made by `earshot import chart`, which will not overwrite it once it is edited. "
#define CHECKSUM_DIGITS 16

static char *first_line_for(const char *body) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    for (; *body; body += strspn(body, "\r")) {
        size_t length = strcspn(body, "\r");
        g_checksum_update(checksum, (const guchar *)body, (gssize)length);
        body += length;
    }
    return g_strdup_printf(MARK "%.*s", CHECKSUM_DIGITS, g_checksum_get_string(checksum));
}

timeline_origin timeline_text_origin(const char *text) {
    size_t length = strcspn(text, "\r\n");
    g_autofree char *expected = first_line_for(text + length);
    if (length == strlen(expected) && g_str_has_prefix(text, expected)) {
        return TIMELINE_AS_IMPORTED;
    }
    return strstr(text, MARK) ? TIMELINE_EDITED : TIMELINE_FOREIGN;
}

/* Appends `scaled` over ten to the power of `decimals`, with no zeros at the end. */
static void append_decimal(GString *text, int64_t scaled, int decimals) {
    g_string_append_printf(text, "%0*" PRId64, decimals + 1, scaled);
    g_string_insert_c(text, (gssize)text->len - decimals, '.');
    while (text->str[text->len - 1] == '0') {
        g_string_truncate(text, text->len - 1);
    }
    g_string_truncate(text, text->len - (text->str[text->len - 1] == '.'));
}

static void append_time(GString *text, const char *before, int64_t time_us) {
    g_string_append(text, before);
    append_decimal(text, time_us, 6);
    g_string_append_c(text, 's');
}

static void append_tempo(GString *text, const chart_tempo *tempo) {
    append_time(text, "  - {at: ", tempo->at_us);
    g_string_append(text, ", bpm: ");
    append_decimal(text, llround(tempo->bpm * 1e8), 8);
    g_string_append_printf(text, ", meter: %u/%u}\n", tempo->meter.beats_per_bar,
                           tempo->meter.beat_unit);
}

static void append_cue(GString *text, const chart_cue *cue) {
    append_time(text, "  - {at: ", cue->at_us);
    if (cue->length_us > 0) {
        append_time(text, ", length: ", cue->length_us);
    }
    yaml_append_quoted(g_string_append(text, ", key: "), cue->key);
    if (*cue->data) {
        yaml_append_quoted(g_string_append(text, ", data: "), cue->data);
    }
    g_string_append(text, "}\n");
}

char *timeline_text_new(const GArray *tempos, const GArray *cues) {
    GString *text = g_string_new(tempos->len > 0 ? "\ntempo:\n" : "\n");
    for (guint i = 0; i < tempos->len; i++) {
        append_tempo(text, &g_array_index(tempos, chart_tempo, i));
    }
    g_string_append(text, cues->len > 0 ? "cues:\n" : "cues: []\n");
    for (guint i = 0; i < cues->len; i++) {
        append_cue(text, &g_array_index(cues, chart_cue, i));
    }
    g_autofree char *first_line = first_line_for(text->str);
    return g_string_free(g_string_prepend(text, first_line), FALSE);
}
