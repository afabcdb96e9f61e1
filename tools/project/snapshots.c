#include "project/sections.h"
#include "project/values.h"

static void read_change(project_reader *reader, model_snapshot *snapshot, doc_entry entry) {
    const definition *bus = names_resolve_value(reader, &reader->buses, entry.key);
    change_fields fields = {0};
    read_fields(reader, entry.value, &CHANGE_TABLE, SCOPE_ANYWHERE, &fields);
    if (bus) {
        model_bus_change change = {bus->item, fields.volume_db.low, fields.lowpass_hz,
                                   fields.highpass_hz};
        g_array_append_val(snapshot->changes, change);
    }
}

static void read_snapshot(project_reader *reader, definition *name) {
    arena *storage = reader->model->storage;
    model_snapshot *snapshot = name->item = ARENA_NEW(storage, model_snapshot);
    *snapshot = (model_snapshot){name->name, name->place, name->index,
                                 arena_array(storage, sizeof(model_bus_change))};
    g_ptr_array_add(reader->model->snapshots, snapshot);
    if (!expect_map(reader, name->body) ||
        !spend_nodes(reader, doc_count(name->body), name->place)) {
        return;
    }
    for (guint i = 0; i < doc_count(name->body); i++) {
        read_change(reader, snapshot, doc_at(name->body, i));
    }
}

void read_snapshots(project_reader *reader, const section_fields *sections) {
    const doc_value *section = join_section(reader, sections->snapshots);
    for (guint i = 0; i < doc_count(section); i++) {
        definition *name = names_define(reader, &reader->snapshots, doc_at(section, i));
        if (name) {
            read_snapshot(reader, name);
        }
    }
}
