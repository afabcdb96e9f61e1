#include "editor/timeline/spelling.h"

#include "import/shared/yaml_text.h"
#include "project/tempo_map.h"

#include <earshot/clock.h>
#include <math.h>
#include <string.h>

#define MILLION 1e6

const char *spell_number(double number, const char *unit, arena *storage) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    size_t length = strlen(g_ascii_formatd(digits, sizeof digits, "%.6f", number));
    while (digits[length - 1] == '0') {
        length--;
    }
    length -= digits[length - 1] == '.';
    return arena_keep(storage, g_strdup_printf("%.*s%s", (int)length, digits, unit));
}

/* A change of meter can leave times that no number of beats reaches. */
static const char *spell_between(double from_s, double to_s, const GArray *tempos, arena *storage) {
    double beats = tempo_map_beat(tempos, to_s) - tempo_map_beat(tempos, from_s);
    beats = round(beats * MILLION) / MILLION;
    double reached_s = tempo_map_after(tempos, from_s, (model_time){.beats = beats});
    bool is_reached = beats >= 0 && fabs(reached_s - to_s) < 0.5 / MILLION;
    return is_reached ? spell_number(fabs(beats), beats == 1 ? "beat" : "beats", storage) : NULL;
}

const char *spell_point(double at_s, const GArray *tempos, arena *storage) {
    const char *beats =
        tempos ? spell_between(g_array_index(tempos, model_tempo, 0).at_s, at_s, tempos, storage)
               : NULL;
    return beats ? beats : spell_number(at_s, "s", storage);
}

const char *spell_length(const chart_cue *cue, const GArray *tempos, arena *storage) {
    if (cue->length_s <= 0) {
        return cue->length_s == EAR_OPEN_LENGTH ? "open" : NULL;
    }
    const char *beats =
        tempos ? spell_between(cue->at_s, cue->at_s + cue->length_s, tempos, storage) : NULL;
    return beats ? beats : spell_number(cue->length_s, "s", storage);
}

static bool is_plain(const char *text) {
    static const char *const special[] = {"null", "true", "false", "yes", "no", "on", "off"};
    bool is_word = g_ascii_isalpha(*text);
    for (const char *at = text; is_word && *at; at++) {
        is_word = g_ascii_isalnum(*at) || strchr("_.-", *at);
    }
    for (size_t i = 0; is_word && i < G_N_ELEMENTS(special); i++) {
        is_word = g_ascii_strcasecmp(text, special[i]) != 0;
    }
    return is_word;
}

const char *spell_text(const char *text, arena *storage) {
    if (!*text || is_plain(text)) {
        return *text ? text : NULL;
    }
    GString *quoted = g_string_new(NULL);
    yaml_append_quoted(quoted, text);
    return arena_keep(storage, g_string_free(quoted, FALSE));
}
