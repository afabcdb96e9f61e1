#include "editor/timeline/songs.h"

const model_node *usual_child(const model_node *node) {
    if (!node->children) {
        return node->kind == MODEL_EVENT ? node->event->root : NULL;
    }
    for (guint i = 0; node->kind == MODEL_SWITCH && i < node->children->len; i++) {
        const model_child *child = &g_array_index(node->children, model_child, i);
        if (child->value == node->default_value) {
            return child->node;
        }
    }
    return g_array_index(node->children, model_child, 0).node;
}

static const model_node *child_at(const model_node *node, guint index) {
    bool exists = node->children && index < node->children->len;
    return exists ? g_array_index(node->children, model_child, index).node : NULL;
}

/* `seen` keeps events that are used many times over from being searched as often. */
static const char *first_file(const model_node *node, GHashTable *seen) {
    if (!node || !g_hash_table_add(seen, (void *)node)) {
        return NULL;
    }
    const char *path = node->kind == MODEL_FILE ? node->path : first_file(usual_child(node), seen);
    bool plays_all = node->kind == MODEL_LAYERS || node->kind == MODEL_SEQUENCE;
    for (guint i = 1; !path && plays_all && child_at(node, i); i++) {
        path = first_file(child_at(node, i), seen);
    }
    return path;
}

/* A layer that starts with the rest lends them its timeline. */
static const model_node *timeline_owner(const model_node *node) {
    for (guint i = 0; !node->timelines && node->kind == MODEL_LAYERS && child_at(node, i); i++) {
        const model_node *layer = child_at(node, i);
        if (layer->timelines && !layer->delay.given && !layer->pickup.given &&
            !layer->tempo_bpm.given) {
            return layer;
        }
    }
    return node;
}

static void add_song(GArray *songs, song part, const GPtrArray *timelines) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    part.file = first_file(part.node, seen);
    for (guint i = 0; part.file && i < (timelines ? timelines->len : 1); i++) {
        part.timeline = timelines ? timelines->pdata[i] : NULL;
        if (g_hash_table_add(seen, (void *)part.timeline)) {
            g_array_append_val(songs, part);
        }
    }
}

static void search(GArray *songs, song part, GHashTable *seen, bool is_within_song) {
    const model_node *node = part.node;
    if (!g_hash_table_add(seen, (void *)node)) {
        return;
    }
    const model_node *owner = timeline_owner(node);
    bool is_song = owner->timelines ||
                   (!is_within_song && (node->kind == MODEL_FILE || node->kind == MODEL_LAYERS));
    if (is_song) {
        add_song(songs, part, owner->timelines);
        g_hash_table_add(seen, (void *)owner);
    }
    part.pace = pace_at(node, part.pace);
    part.bus = node->bus ? node->bus : part.bus;
    part.volume_db += node->sound.volume_db.high;
    for (guint i = 0; (part.node = child_at(node, i)); i++) {
        search(songs, part, seen, is_within_song || is_song);
    }
}

void songs_add(GArray *songs, const model_event *event) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    search(songs, (song){.event = event, .node = event->root}, seen, false);
}

model_tempo song_node_tempo(const song *part) {
    model_node bare = *part->node;
    bare.timelines = NULL;
    g_autoptr(diagnostics) ignored = diagnostics_new();
    time_reader times = {ignored, pace_at(&bare, part->pace), false};
    return (model_tempo){.at_s = span_seconds(&times, bare.pickup.low, bare.place),
                         .bpm = times.pace.bpm,
                         .meter = meter_of(times.pace)};
}
