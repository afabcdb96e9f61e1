#include "project/reader.h"

#include "project/names.h"

project_reader reader_new(project_model *model, diagnostics *list) {
    arena *scratch = arena_new();
    project_reader reader = {
        .model = model,
        .list = list,
        .scratch = scratch,
        .families = arena_table(scratch),
        .folders = arena_table(scratch),
        .searches = arena_pointer_table(scratch),
        .timeline_searches = arena_pointer_table(scratch),
        .timelines = arena_table(scratch),
        .command_lists = arena_pointer_table(scratch),
        .faulty_nodes = arena_pointer_table(scratch),
        .overfull_maps = arena_pointer_table(scratch),
        .matched = arena_table(scratch),
        .unread_words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    reader.switches = names_new(&reader, "switch");
    reader.parameters = names_new(&reader, "parameter");
    reader.snapshots = names_new(&reader, "snapshot");
    reader.signals = names_new(&reader, "signal");
    reader.ids = names_new(&reader, "id");
    reader.buses = names_new(&reader, "bus");
    reader.events = names_new(&reader, "event");
    reader.groups = names_new(&reader, "group");
    return reader;
}

void reader_clear(project_reader *reader) {
    g_hash_table_unref(reader->unread_words);
    arena_free(reader->scratch);
}

void refuse_as_too_large(project_reader *reader, text_place place, const char *why) {
    if (!reader->is_too_large) {
        diagnose_error(reader->list, place, "%s", why);
    }
    reader->is_too_large = true;
}

static bool nodes_fit(project_reader *reader, size_t total, text_place place) {
    if (total > MAX_PROJECT_NODES) {
        refuse_as_too_large(
            reader, place,
            "the project has more than 1,000,000 nodes and values, counting aliases and patterns");
    }
    reader->is_too_large |= diagnostics_are_full(reader->list);
    return !reader->is_too_large;
}

bool spend_nodes(project_reader *reader, size_t count, text_place place) {
    reader->node_count += count;
    return nodes_fit(reader, reader->node_count, place);
}

bool foresee_nodes(project_reader *reader, size_t count, text_place place) {
    reader->family_node_count += count;
    return nodes_fit(reader, reader->family_node_count, place);
}
