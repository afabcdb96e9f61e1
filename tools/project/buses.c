#include "bank/layout.h"
#include "project/sections.h"

#include <string.h>

#define MASTER "master"

static void define_buses(project_reader *reader, const doc_value *section) {
    definition *master = names_add(reader, &reader->buses, MASTER, reader->start);
    for (guint i = 0; i < doc_count(section); i++) {
        doc_entry entry = doc_at(section, i);
        if (!master->body && strcmp(entry.key->text, MASTER) == 0) {
            master->place = entry.key->place;
            master->body = entry.value;
            continue;
        }
        const definition *name = names_define(reader, &reader->buses, entry);
        if (name && name->index == EAR_MAX_BUSES) {
            diagnose_error(reader->list, name->place, "a project has %u buses at most",
                           EAR_MAX_BUSES);
        }
    }
}

static void read_bus(project_reader *reader, definition *name) {
    bus_fields fields = {0};
    if (name->body) {
        read_fields(reader, name->body, &BUS_TABLE, SCOPE_ANYWHERE, &fields);
    }
    model_bus *bus = name->item = ARENA_NEW(reader->model->storage, model_bus);
    *bus = (model_bus){.name = name->name,
                       .place = name->place,
                       .volume_db = fields.volume_db.low,
                       .encoding = fields.encoding};
    if (!fields.parent) {
        return;
    }
    if (name->index == EAR_MASTER_BUS) {
        diagnose_error(reader->list, fields.parent->place,
                       "master has no parent: every bus leads to it, so that would be a cycle");
        return;
    }
    const definition *parent = names_resolve_value(reader, &reader->buses, fields.parent);
    if (parent) {
        names_refer(reader, name, (reference){.target = parent, .place = fields.parent->place});
    }
}

static const model_bus *parent_of(const project_reader *reader, const definition *name) {
    if (name->index == EAR_MASTER_BUS) {
        return NULL;
    }
    const definition *parent = reference_count(name) > 0 ? reference_at(name, 0)->target : NULL;
    return (parent ? parent : names_at(&reader->buses, EAR_MASTER_BUS))->item;
}

void read_buses(project_reader *reader, const section_fields *sections) {
    define_buses(reader, join_section(reader, sections->buses));
    for (guint i = 0; i < reader->buses.definitions->len; i++) {
        read_bus(reader, names_at(&reader->buses, i));
    }
    const GPtrArray *order = names_in_order(reader, &reader->buses);
    for (guint i = 0; i < order->len; i++) {
        const definition *name = order->pdata[i];
        model_bus *bus = name->item;
        bus->index = i;
        bus->parent = parent_of(reader, name);
        if (bus->parent && bus->encoding.vorbis == MODEL_UNSAID) {
            bus->encoding = bus->parent->encoding;
        }
        g_ptr_array_add(reader->model->buses, bus);
    }
}
