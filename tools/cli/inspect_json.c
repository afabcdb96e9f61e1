#include "cli/inspect_facts.h"

#include <jansson.h>

/* jansson takes only UTF-8, which a path on disk need not be. */
static json_t *text_json(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static void set_named(json_t *object, const ear_bank *bank, uint32_t name, json_t *value) {
    g_autofree char *key = g_utf8_make_valid(ear_bank_text(bank, name), -1);
    json_object_set_new(object, key, value);
}

static void set_count(json_t *object, const char *key, uint64_t count) {
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

static json_t *paths_json(const ear_bank *bank, const GArray *files) {
    json_t *paths = json_array();
    for (uint32_t i = 0; i < files->len; i++) {
        const ear_bank_file *file = &bank->files[g_array_index(files, uint32_t, i)];
        json_array_append_new(paths, text_json(ear_bank_text(bank, file->path)));
    }
    return paths;
}

static json_t *leaf_json(const ear_bank *bank, const merged_leaf *leaf) {
    json_t *when = json_object();
    for (uint32_t i = 0; i < leaf->values->len; i++) {
        uint32_t value = g_array_index(leaf->values, uint32_t, i);
        set_named(when, bank, bank->switches[bank->values[value].owner].name,
                  text_json(ear_bank_value_name(bank, value)));
    }
    return json_pack("{s:o, s:o, s:I}", "when", when, "files", paths_json(bank, leaf->files),
                     "memory_bytes", (json_int_t)leaf->bytes);
}

static json_t *played_json(const ear_bank *bank, ear_span played) {
    json_t *names = json_array();
    for (uint32_t i = 0; i < played.count; i++) {
        const ear_bank_event *event = &bank->events[bank->indices[played.first + i]];
        json_array_append_new(names, text_json(ear_bank_text(bank, event->name)));
    }
    return names;
}

static json_t *event_json(footprint *cost, uint32_t index) {
    const ear_bank_event *event = &cost->bank->events[index];
    json_t *json = json_pack("{s:s, s:b}", "loading",
                             event->flags & EAR_EVENT_ON_REFERENCE ? "on_reference" : "always",
                             "preload", (event->flags & EAR_EVENT_PRELOAD) != 0);
    if (event->number != EAR_NONE) {
        set_count(json, "id", event->number);
    }
    json_object_set_new(json, "plays", played_json(cost->bank, event->played));
    cost_event_loaded(cost, index);
    set_count(json, "loaded_bytes", cost->bytes);
    cost_event_whole(cost, index);
    set_count(json, "memory_bytes", cost->bytes);

    g_autoptr(GArray) merged = merge_leaves(cost, index);
    json_t *leaves = json_array();
    for (uint32_t i = 0; i < merged->len; i++) {
        json_array_append_new(leaves,
                              leaf_json(cost->bank, &g_array_index(merged, merged_leaf, i)));
    }
    json_object_set_new(json, "leaves", leaves);
    return json;
}

static json_t *file_json(const ear_bank *bank, uint32_t index) {
    const ear_bank_file *file = &bank->files[index];
    json_t *json = json_object();
    set_count(json, "rate", file->rate_hz);
    set_count(json, "channels", file->channels);
    set_count(json, "frames", file->frames);
    json_object_set_new(json, "seconds", json_real(file_seconds(file)));
    json_object_set_new(json, "encoding", json_string(file->setup == EAR_NONE ? "pcm" : "vorbis"));
    json_object_set_new(json, "streams", json_boolean(file->flags & EAR_FILE_STREAMS));
    set_count(json, "memory_bytes", ear_bank_resident_bytes(bank, index));
    set_count(json, "bank_bytes", file_bank_bytes(bank, index));
    return json;
}

/* Leaves the set's files in `cost`. */
static json_t *cost_json(footprint *cost, const reference_set *set) {
    cost_references(cost, set);
    json_t *json = json_object();
    set_count(json, "file_count", cost->files.members->len);
    set_count(json, "memory_bytes", cost->bytes);
    json_object_set_new(json, "fits",
                        json_boolean(cost->bytes <= cost->bank->settings->memory_bytes));
    json_object_set_new(json, "assumes_on_reference_events",
                        json_boolean(references_assume_events(set)));
    return json;
}

static json_t *group_json(footprint *cost, uint32_t group) {
    g_autoptr(reference_set) set = references_new();
    references_add_group(set, cost->bank, group);
    return cost_json(cost, set);
}

static json_t *load_json(footprint *cost, const reference_set *set) {
    json_t *json = cost_json(cost, set);
    g_autoptr(GArray) files = sorted_files(cost);
    json_object_set_new(json, "files", paths_json(cost->bank, files));
    return json;
}

static void add_sections(json_t *root, footprint *cost) {
    const ear_bank *bank = cost->bank;
    json_t *events = json_object();
    for (uint32_t i = 0; i < bank->header->events.count; i++) {
        set_named(events, bank, bank->events[i].name, event_json(cost, i));
    }
    json_t *groups = json_object();
    for (uint32_t i = 0; i < bank->header->groups.count; i++) {
        set_named(groups, bank, bank->groups[i].name, group_json(cost, i));
    }
    json_t *files = json_object();
    for (uint32_t i = 0; i < bank->header->files.count; i++) {
        set_named(files, bank, bank->files[i].path, file_json(bank, i));
    }
    json_object_set_new(root, "events", events);
    json_object_set_new(root, "groups", groups);
    json_object_set_new(root, "files", files);
}

static int append_text(const char *piece, size_t length, void *text) {
    g_string_append_len(text, piece, (gssize)length);
    return 0;
}

char *inspect_as_json(const ear_bank *bank, const reference_set *asked) {
    g_autoptr(footprint) cost = footprint_new(bank);
    g_autoptr(reference_set) nothing = references_new();
    cost_references(cost, nothing);

    json_t *root = json_object();
    set_count(root, "bank_bytes", bank->header->table_bytes + bank->header->media_bytes);
    set_count(root, "table_bytes", bank->header->table_bytes);
    set_count(root, "budget_bytes", bank->settings->memory_bytes);
    set_count(root, "preload_bytes", cost->bytes);
    if (asked) {
        json_object_set_new(root, "load", load_json(cost, asked));
    }
    add_sections(root, cost);

    GString *text = g_string_new(NULL);
    json_dump_callback(root, append_text, text, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    json_decref(root);
    g_string_append_c(text, '\n');
    return g_string_free(text, FALSE);
}
