#include "editor/timeline/arrangement.h"

#include <math.h>

typedef struct arranging {
    const ear_bank *bank;
    arena *storage;
    diagnostics *ignored; /* the project has built, so its times resolve */
    GArray *clips;
    size_t node_count;
} arranging;

/* What a node is given by those above it. */
typedef struct placing {
    music_pace pace;
    double at_s;
    double volume_db;
} placing;

typedef struct placed_node {
    model_node *node;
    double length_s; /* until what follows it begins */
} placed_node;

static placed_node place_node(arranging *state, const model_node *model, placing where);

model_node *plain_node(model_kind kind, arena *storage) {
    model_node *node = ARENA_NEW(storage, model_node);
    *node = (model_node){.kind = kind, .default_value = EAR_NONE, .plays = 1};
    if (kind == MODEL_LAYERS || kind == MODEL_SEQUENCE) {
        node->children = arena_array(storage, sizeof(model_child));
    }
    return node;
}

static void adopt(model_node *parent, const model_node *child) {
    model_child link = {child, 1, EAR_NONE};
    g_array_append_val(parent->children, link);
}

static double seconds_of(const arranging *state, music_pace pace, model_time time) {
    return span_seconds(&(time_reader){state->ignored, pace, false}, time, (text_place){0});
}

static const ear_bank_file *file_named(const ear_bank *bank, const char *path) {
    for (uint32_t i = 0; i < bank->header->files.count; i++) {
        if (g_str_equal(ear_bank_text(bank, bank->files[i].path), path)) {
            return &bank->files[i];
        }
    }
    return NULL;
}

static placed_node place_silence(const arranging *state, double length_s) {
    model_node *node = plain_node(MODEL_SILENCE, state->storage);
    node->silence = fixed_seconds(length_s);
    return (placed_node){node, length_s};
}

static placed_node place_file(arranging *state, const model_node *model, placing where) {
    const ear_bank_file *file = file_named(state->bank, model->path);
    if (!file) {
        return place_silence(state, 0);
    }
    model_node *node = plain_node(MODEL_FILE, state->storage);
    node->path = model->path;
    node->file.encoding = model->file.encoding;
    double from_s = 0;
    double to_s = (double)file->frames / file->rate_hz;
    if (model->file.trim.given) {
        time_reader times = {state->ignored, where.pace, false};
        from_s = point_seconds(&times, model->file.trim.low, model->place);
        to_s = MIN(to_s, point_seconds(&times, model->file.trim.high, model->place));
        node->file.trim = fixed_seconds(from_s);
        node->file.trim.high.seconds = to_s;
    }
    song_clip clip = {model->path, file->rate_hz, where.at_s,
                      from_s,      to_s - from_s, pow(10, where.volume_db / 20)};
    g_array_append_val(state->clips, clip);
    return (placed_node){node, clip.length_s};
}

static double pickup_of(const arranging *state, const model_node *model, music_pace inherited) {
    return seconds_of(state, pace_at(model, inherited), model->pickup.low);
}

static double delay_of(const arranging *state, const model_node *model, music_pace inherited) {
    return seconds_of(state, pace_at(model, inherited), model->delay.low);
}

/* A wait that slows down with the song, as a `delay` would not. */
static model_node *after_wait(const arranging *state, model_node *node, double wait_s) {
    if (wait_s <= 0) {
        return node;
    }
    model_node *wait = place_silence(state, 0).node;
    wait->length = fixed_seconds(wait_s);
    model_node *both = plain_node(MODEL_SEQUENCE, state->storage);
    adopt(both, wait);
    adopt(both, node);
    return both;
}

/* Layers and the items of a sequence alike become layers that each wait for their turn. */
static placed_node place_children(arranging *state, const model_node *model, placing where) {
    placed_node all = {plain_node(MODEL_LAYERS, state->storage), 0};
    for (guint i = 0; i < model->children->len; i++) {
        const model_node *child = g_array_index(model->children, model_child, i).node;
        double start_s = delay_of(state, child, where.pace);
        if (model->kind == MODEL_SEQUENCE) {
            start_s = MAX(start_s + all.length_s - pickup_of(state, child, where.pace), 0);
        }
        placing inner = {where.pace, where.at_s + start_s, where.volume_db};
        placed_node placed = place_node(state, child, inner);
        adopt(all.node, after_wait(state, placed.node, start_s));
        all.length_s = MAX(all.length_s, start_s + placed.length_s);
    }
    return all;
}

static placed_node place_content(arranging *state, const model_node *model, placing where) {
    if (model->kind == MODEL_FILE) {
        return place_file(state, model, where);
    }
    if (model->kind == MODEL_LAYERS || model->kind == MODEL_SEQUENCE) {
        return place_children(state, model, where);
    }
    const model_node *choice = usual_child(model);
    return choice ? place_node(state, choice, where)
                  : place_silence(state, seconds_of(state, where.pace, model->silence.low));
}

static placed_node place_node(arranging *state, const model_node *model, placing where) {
    if (++state->node_count > MAX_ARRANGED_NODES) {
        return place_silence(state, 0);
    }
    double pickup_s = pickup_of(state, model, where.pace);
    where.pace = pace_at(model, where.pace);
    where.volume_db += model->sound.volume_db.high;
    placed_node placed = place_content(state, model, where);
    model_node *node = placed.node;
    double volume_db = node->sound.volume_db.high + model->sound.volume_db.high;
    node->sound.volume_db = (model_range){true, model->place, volume_db, volume_db};
    node->bus = node->bus ? node->bus : model->bus;
    node->place = model->place;
    if (model->length.given) {
        time_reader times = {state->ignored, where.pace, false};
        placed.length_s = pickup_s + point_seconds(&times, model->length.low, model->place);
    }
    return placed;
}

arrangement arrange_song(const song *part, const ear_bank *bank, arena *storage) {
    g_autoptr(diagnostics) ignored = diagnostics_new();
    arranging state = {bank, storage, ignored, arena_array(storage, sizeof(song_clip)), 0};
    placed_node placed = place_node(&state, part->node, (placing){.pace = part->pace});
    model_node *root = plain_node(MODEL_LAYERS, storage);
    root->bus = part->bus;
    root->sound.volume_db = (model_range){true, {0}, part->volume_db, part->volume_db};
    adopt(root, placed.node);
    arrangement result = {root, state.clips, placed.length_s};
    for (guint i = 0; i < state.clips->len; i++) {
        const song_clip *clip = &g_array_index(state.clips, song_clip, i);
        result.length_s = MAX(result.length_s, clip->at_s + clip->length_s);
    }
    return result;
}
