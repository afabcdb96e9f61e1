#include "project/amounts.h"
#include "project/effects.h"
#include "project/sections.h"
#include "project/values.h"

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

static void add_bus(project_reader *reader, definition *name) {
    arena *storage = reader->model->storage;
    model_bus *bus = name->item = ARENA_NEW(storage, model_bus);
    *bus = (model_bus){.name = name->name,
                       .place = name->place,
                       .sends = arena_array(storage, sizeof(model_send)),
                       .ducks = arena_array(storage, sizeof(model_duck)),
                       .effects = arena_array(storage, sizeof(model_effect))};
}

/* A bus's first reference is to its parent, and the others are to its sends, in order. */
static void read_parent(project_reader *reader, definition *name, const doc_value *value) {
    if (name->index == EAR_MASTER_BUS) {
        if (value) {
            diagnose_error(reader->list, value->place,
                           "master has no parent: every bus leads to it, so that would be a cycle");
        }
        return;
    }
    const definition *parent = value ? names_resolve_value(reader, &reader->buses, value) : NULL;
    names_refer(reader, name,
                (reference){.target = parent, .place = value ? value->place : name->place});
}

static void read_sends(project_reader *reader, definition *name, const doc_value *sends) {
    static const field gain = {.name = "send", FIELD_GAIN};
    if (!expect_map(reader, sends) || !spend_nodes(reader, doc_count(sends), sends->place)) {
        return;
    }
    for (guint i = 0; i < doc_count(sends); i++) {
        doc_entry entry = doc_at(sends, i);
        const definition *target = names_resolve_value(reader, &reader->buses, entry.key);
        model_send send = {target ? target->item : NULL, 0};
        read_amount(reader, &gain, entry.value, &send.volume_db);
        if (target && name->index == EAR_MASTER_BUS) {
            diagnose_error(reader->list, entry.key->place,
                           "master cannot send: every bus leads to it, so that would be a cycle: "
                           "master -> %s -> master",
                           target->name);
        } else if (target) {
            g_array_append_val(((model_bus *)name->item)->sends, send);
            names_refer(reader, name, (reference){.target = target, .place = entry.key->place});
        }
    }
}

static void read_duck(project_reader *reader, model_bus *bus, const doc_value *map) {
    duck_fields fields = {.volume_db.low = -9, .attack_s.low = 0.1, .release_s.low = 0.5};
    if (read_fields(reader, map, &DUCK_TABLE, SCOPE_ANYWHERE, &fields)) {
        expect_required_keys(reader, map, "a duck", &DUCK_TABLE);
    }
    const definition *by =
        fields.by ? names_resolve_value(reader, &reader->buses, fields.by) : NULL;
    if (by && by->item == bus) {
        diagnose_error(reader->list, fields.by->place, "bus '%s' cannot duck by itself", bus->name);
    } else if (by) {
        model_duck duck = {by->item, fields.volume_db.low, fields.attack_s.low,
                           fields.release_s.low};
        g_array_append_val(bus->ducks, duck);
    }
}

static void read_bus(project_reader *reader, definition *name) {
    model_bus *bus = name->item;
    bus_fields fields = {0};
    if (name->body) {
        read_fields(reader, name->body, &BUS_TABLE, SCOPE_ANYWHERE, &fields);
    }
    bus->sound = fields.sound;
    bus->limit = fields.limit;
    bus->encoding = fields.encoding;
    read_parent(reader, name, fields.parent);
    if (fields.sends) {
        read_sends(reader, name, fields.sends);
    }
    guint duck_count = fields.ducks ? doc_item_count(fields.ducks) : 0;
    for (guint i = 0; i < duck_count && spend_nodes(reader, 1, name->place); i++) {
        read_duck(reader, bus, doc_item(fields.ducks, i));
    }
    if (fields.effects) {
        read_effects(reader, fields.effects, bus->effects);
    }
}

/* What was cut out of a cycle goes: a parent gives way to master, and a send is dropped. */
static void connect_bus(const project_reader *reader, const definition *name) {
    model_bus *bus = name->item;
    const definition *parent = reference_at(name, 0)->target;
    bus->parent = (parent ? parent : names_at(&reader->buses, EAR_MASTER_BUS))->item;
    if (bus->encoding.vorbis == MODEL_UNSAID) {
        bus->encoding = bus->parent->encoding;
    }
    for (guint i = bus->sends->len; i > 0; i--) {
        if (!reference_at(name, i)->target) {
            g_array_remove_index(bus->sends, i - 1);
        }
    }
}

void read_buses(project_reader *reader, const section_fields *sections) {
    define_buses(reader, join_section(reader, sections->buses));
    for (guint i = 0; i < reader->buses.definitions->len; i++) {
        add_bus(reader, names_at(&reader->buses, i));
    }
    for (guint i = 0; i < reader->buses.definitions->len; i++) {
        read_bus(reader, names_at(&reader->buses, i));
    }
    const GPtrArray *order =
        names_in_order(reader, &reader->buses, "; no parent or send may lead back to a bus");
    for (guint i = 0; i < order->len; i++) {
        const definition *name = order->pdata[i];
        model_bus *bus = name->item;
        bus->index = i;
        if (i != EAR_MASTER_BUS) {
            connect_bus(reader, name);
        }
        g_ptr_array_add(reader->model->buses, bus);
    }
}
