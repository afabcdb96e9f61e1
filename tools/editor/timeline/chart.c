#include "editor/timeline/chart.h"

#include "project/tempo_map.h"
#include "project/timeline.h"

#include <earshot/clock.h>
#include <string.h>

/* Only a node's tempo leaves times in beats, and that is steady. */
static chart_cue cue_in_seconds(const model_cue *cue, guint index, const GArray *tempos) {
    chart_cue result = {(int)index, cue->at.seconds, cue->length.seconds, cue->key, cue->data};
    if (cue->at.is_musical) {
        result.at_s = tempo_map_after(tempos, g_array_index(tempos, model_tempo, 0).at_s, cue->at);
    }
    if (cue->length.is_musical) {
        result.length_s = tempo_map_after(tempos, result.at_s, cue->length) - result.at_s;
    }
    result.length_s = cue->is_open ? EAR_OPEN_LENGTH : result.length_s;
    return result;
}

bool chart_parse(chart_source source, arena *storage, chart *result, GError **error) {
    g_autoptr(diagnostics) list = diagnostics_new();
    const model_timeline *file = timeline_parse(source.path, source.text, storage, list);
    *result = (chart){file->tempos, arena_array(storage, sizeof(chart_cue))};
    if (result->tempos->len == 0 && source.node_tempo.bpm > 0) {
        g_array_append_val(result->tempos, source.node_tempo);
    }
    for (guint i = 0; i < file->cues->len; i++) {
        const model_cue *cue = &g_array_index(file->cues, model_cue, i);
        if ((cue->at.is_musical || cue->length.is_musical) && result->tempos->len == 0) {
            diagnose_error(list, cue->place, "beats and bars need a tempo");
            break;
        }
        chart_cue added = cue_in_seconds(cue, i, result->tempos);
        g_array_append_val(result->cues, added);
    }
    if (diagnostics_error_count(list) > 0) {
        g_autofree char *text = diagnostics_text(list);
        g_set_error(error, EDITOR_ERROR, HTTP_REFUSED, "%.*s", (int)strcspn(text, "\n"), text);
        return false;
    }
    return true;
}

json_t *tempos_as_json(const GArray *map) {
    json_t *tempos = json_array();
    for (guint i = 0; i < map->len; i++) {
        const model_tempo *tempo = &g_array_index(map, model_tempo, i);
        json_array_append_new(
            tempos, json_pack("{s:f, s:f, s:i, s:i, s:f, s:f}", "at", tempo->at_s, "bpm",
                              tempo->bpm, "beats", (int)tempo->meter.beats_per_bar, "unit",
                              (int)tempo->meter.beat_unit, "beat", tempo->beat, "bar", tempo->bar));
    }
    return tempos;
}

json_t *chart_as_json(const chart *timeline) {
    json_t *cues = json_array();
    for (guint i = 0; i < timeline->cues->len; i++) {
        const chart_cue *cue = &g_array_index(timeline->cues, chart_cue, i);
        json_array_append_new(cues,
                              json_pack("[i, f, f, o, o]", cue->origin, cue->at_s, cue->length_s,
                                        json_text(cue->key), json_text(cue->data)));
    }
    return json_pack("{s:o, s:o}", "tempos", tempos_as_json(timeline->tempos), "cues", cues);
}

static bool is_sound(const chart_cue *cue) {
    return cue->origin >= -1 && cue->at_s >= 0 &&
           (cue->length_s >= 0 || cue->length_s == EAR_OPEN_LENGTH) &&
           cue->at_s + MAX(cue->length_s, 0) <= EAR_MAX_TIME_S;
}

GArray *chart_cues_of_json(json_t *cues, arena *storage, GError **error) {
    if (!json_is_array(cues) || json_array_size(cues) > MAX_TIMELINE_ENTRIES) {
        g_set_error(error, EDITOR_ERROR, HTTP_BAD_REQUEST, "`cues` lists 250,000 at most.");
        return NULL;
    }
    GArray *result = arena_array(storage, sizeof(chart_cue));
    for (size_t i = 0; i < json_array_size(cues); i++) {
        chart_cue cue;
        if (json_unpack(json_array_get(cues, i), "[i, F, F, s, s]", &cue.origin, &cue.at_s,
                        &cue.length_s, &cue.key, &cue.data) != 0 ||
            !is_sound(&cue)) {
            g_set_error(error, EDITOR_ERROR, HTTP_BAD_REQUEST,
                        "Cue %zu is malformed, or does not lie between 0 s and a week.", i);
            return NULL;
        }
        g_array_append_val(result, cue);
    }
    return result;
}
