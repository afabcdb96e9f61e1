#include "project/timeline.h"

#include "common/text_file.h"
#include "project/schema.h"
#include "project/tempo_changes.h"
#include "project/tempo_map.h"
#include "project/times.h"
#include "project/values.h"

#include <string.h>

typedef struct timeline_reading {
    project_reader *reader;
    arena *storage;
    model_timeline *timeline;
    GHashTable *long_texts; /* by their YAML values, so that aliases share one copy */
} timeline_reading;

static void read_tempos(timeline_reading *state, const doc_value *list) {
    project_reader *reader = state->reader;
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(tempo_fields));
    size_t errors_before = diagnostics_error_count(reader->list);
    for (guint i = 0; list && i < doc_item_count(list); i++) {
        const doc_value *item = doc_item(list, i);
        tempo_fields change = {.at.place = item->place};
        read_fields(reader, item, &TEMPO_TABLE, SCOPE_ANYWHERE, &change);
        g_array_append_val(changes, change);
    }
    /* What a faulty entry leaves out would raise errors of its own. */
    if (diagnostics_error_count(reader->list) == errors_before) {
        lay_out_tempos(changes, state->timeline->tempos, reader->list);
    }
}

static const char *read_text(timeline_reading *state, const doc_value *value) {
    if (!value || (value->kind == DOC_TEXT && !*value->text) ||
        !expect_text(state->reader, value, "text")) {
        return "";
    }
    const char *copy = g_hash_table_lookup(state->long_texts, value);
    if (!copy) {
        copy = arena_text(state->storage, value->text);
    }
    if (strlen(copy) > SHORT_CUE_TEXT_BYTES) {
        g_hash_table_insert(state->long_texts, (void *)value, (void *)copy);
    }
    return copy;
}

static void read_length(project_reader *reader, const doc_value *value, model_cue *cue) {
    static const char *const open[] = {"open"};
    model_time_range length = {0};
    if (is_word(value, open[0])) {
        cue->is_open = true;
    } else if (g_ascii_isalpha(*value->text) &&
               diagnostics_nearest(reader->list, value->text, open, 1)) {
        diagnose_unknown(reader->list, value->place, "length", value->text, open, 1);
    } else {
        read_time(reader, value, &length);
    }
    cue->length = length.low;
}

static model_time resolve_length(const GArray *tempos, double start_s, model_time length) {
    return length.is_musical
               ? (model_time){.seconds = tempo_map_after(tempos, start_s, length) - start_s}
               : length;
}

static void resolve_cue(const GArray *tempos, model_cue *cue) {
    if (cue->at.is_musical) {
        cue->at = (model_time){.seconds = tempo_map_after(
                                   tempos, g_array_index(tempos, model_tempo, 0).at_s, cue->at)};
    }
    cue->length = resolve_length(tempos, cue->at.seconds, cue->length);
}

static void read_cue(timeline_reading *state, const doc_value *map) {
    project_reader *reader = state->reader;
    cue_fields fields = {0};
    if (read_fields(reader, map, &CUE_TABLE, SCOPE_ANYWHERE, &fields)) {
        expect_required_keys(reader, map, "a cue", &CUE_TABLE);
    }
    model_cue cue = {.place = map->place, .at = fields.at.low};
    cue.key = read_text(state, fields.key);
    cue.data = read_text(state, fields.data);
    if (fields.length) {
        read_length(reader, fields.length, &cue);
    }
    if (state->timeline->tempos->len > 0) {
        resolve_cue(state->timeline->tempos, &cue);
    }
    if (cue.at.seconds + cue.length.seconds > EAR_MAX_TIME_S) {
        diagnose_error(reader->list, map->place, "this cue ends more than a week in");
    } else if (fields.at.given) {
        g_array_append_val(state->timeline->cues, cue);
    }
}

/* Beats and bars count from the first tempo. */
static void set_lead(timeline_reading *state, model_time_range lead) {
    const GArray *tempos = state->timeline->tempos;
    if (tempos->len > 0) {
        lead.low = lead.high =
            resolve_length(tempos, g_array_index(tempos, model_tempo, 0).at_s, lead.low);
    }
    if (lead.low.seconds > EAR_MAX_TIME_S) {
        diagnose_error(state->reader->list, lead.place, "this is longer than a week");
        return;
    }
    state->timeline->lead = lead;
}

model_timeline *timeline_read(const char *path, arena *storage, diagnostics *list) {
    g_autofree char *text = text_file_read(path, list);
    return text ? timeline_parse(path, text, storage, list) : NULL;
}

model_timeline *timeline_parse(const char *path, const char *text, arena *storage,
                               diagnostics *list) {
    path = arena_text(storage, path);
    model_timeline *timeline = ARENA_NEW(storage, model_timeline);
    *timeline = (model_timeline){.path = path,
                                 .place = {path, 1, 1},
                                 .tempos = arena_array(storage, sizeof(model_tempo)),
                                 .cues = arena_array(storage, sizeof(model_cue))};
    g_auto(project_reader) reader = reader_new(NULL, list);
    const doc_value *root = document_parse(&reader, path, text);
    timeline_fields fields = {0};
    if (root) {
        read_fields(&reader, root, &TIMELINE_TABLE, SCOPE_ANYWHERE, &fields);
    }
    timeline_reading state = {&reader, storage, timeline, arena_pointer_table(reader.scratch)};
    size_t errors_before = diagnostics_error_count(list);
    read_tempos(&state, fields.tempos);
    bool lost_tempos = timeline->tempos->len == 0 && diagnostics_error_count(list) > errors_before;
    if (lost_tempos) {
        /* A stand-in, lest each cue in beats be blamed for the lack of a tempo. */
        model_tempo tempo = {.place = timeline->place, .bpm = 120, .meter = {4, 4}};
        g_array_append_val(timeline->tempos, tempo);
    }
    for (guint i = 0; fields.cues && i < doc_item_count(fields.cues); i++) {
        read_cue(&state, doc_item(fields.cues, i));
    }
    set_lead(&state, fields.lead);
    return timeline;
}
