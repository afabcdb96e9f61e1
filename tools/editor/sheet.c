#include "editor/sheet.h"

#include "editor/event_tree.h"
#include "project/schema.h"

static const char *const BUS_KEYS[] = {"volume", "lowpass", "highpass", NULL};
static const char *const NODE_KEYS[] = {"volume", "pitch",   "lowpass",  "highpass", "pan", "bus",
                                        "delay",  "fade_in", "fade_out", "loop",     NULL};
static const char *const SCATTER_KEYS[] = {"every", "radius", NULL};
static const char *const EVENT_KEYS[] = {"distance", "priority", "limit", "cooldown", NULL};

static void add_keys(value_sheet *sheet, const char *const *keys) {
    for (; *keys; keys++) {
        g_ptr_array_add(sheet->keys, (void *)*keys);
    }
}

static value_sheet *new_sheet(const project_model *model, text_place place) {
    value_sheet *sheet = g_new(value_sheet, 1);
    *sheet = (value_sheet){.model = model,
                           .place = place,
                           .text = g_hash_table_lookup(model->texts, place.file),
                           .keys = g_ptr_array_new()};
    sheet->version = text_version(sheet->text);
    sheet->tree = outline_parse(sheet->text);
    return sheet;
}

static value_sheet *bus_sheet(const project_model *model, const model_bus *bus) {
    value_sheet *sheet = new_sheet(model, bus->place);
    sheet->bus = bus->name;
    sheet->from = sheet->tree ? sheet->tree->root : NULL;
    sheet->locked = sheet->from ? NULL : "The project's file is empty.";
    add_keys(sheet, BUS_KEYS);
    return sheet;
}

static char *note_on(const project_model *model, const tree_row *row, const model_event *event) {
    guint kin = 0;
    for (guint i = 0; i < model->events->len; i++) {
        text_place other = ((const model_event *)model->events->pdata[i])->place;
        text_place own = row->owner->place;
        kin += other.file == own.file && other.line == own.line && other.column == own.column;
    }
    if (kin > 1) {
        return g_strdup_printf("A name with * makes %u events of this, and all will change.", kin);
    }
    return row->owner == event
               ? NULL
               : g_strdup_printf("This belongs to %s, which will change too.", row->owner->name);
}

static value_sheet *node_sheet(const project_model *model, const tree_row *row,
                               const model_event *event) {
    const model_node *node = row->node;
    bool is_written = node->written.line > 0;
    value_sheet *sheet = new_sheet(model, is_written ? node->written : node->place);
    sheet->from = is_written && sheet->tree ? outline_at(sheet->tree, node->written) : NULL;
    if (!sheet->from) {
        sheet->locked =
            "This comes from a path with * or {switch}, so it has no values of its own. "
            "Set them on a node above it.";
        return sheet;
    }
    if (node->kind == MODEL_SILENCE && sheet->from->kind == OUTLINE_SCALAR) {
        sheet->locked = "A bare silence has no values.";
        return sheet;
    }
    sheet->note = note_on(model, row, event);
    add_keys(sheet, NODE_KEYS);
    if (outline_find(sheet->from, "scatter")) {
        add_keys(sheet, SCATTER_KEYS);
    }
    if (!row->parent) {
        add_keys(sheet, EVENT_KEYS);
    } else if (row->parent->kind == MODEL_RANDOM || row->parent->kind == MODEL_SCATTER) {
        g_ptr_array_add(sheet->keys, "weight");
    }
    return sheet;
}

value_sheet *sheet_open(const project_edition *edition, json_t *subject, GError **error) {
    const char *bus_name = NULL;
    const char *event_name = "";
    const char *id = "";
    json_unpack(subject, "{s?s, s?s, s?s}", "bus", &bus_name, "event", &event_name, "node", &id);
    for (guint i = 0; bus_name && i < edition->model->buses->len; i++) {
        const model_bus *bus = edition->model->buses->pdata[i];
        if (g_str_equal(bus->name, bus_name)) {
            return bus_sheet(edition->model, bus);
        }
    }
    const model_event *event = edition_event(edition, event_name);
    g_autoptr(GArray) rows = event ? event_tree_rows(edition, event) : NULL;
    for (guint i = 0; rows && i < rows->len; i++) {
        const tree_row *row = &g_array_index(rows, tree_row, i);
        if (g_str_equal(row->id, id)) {
            return node_sheet(edition->model, row, event);
        }
    }
    g_set_error(error, EDITOR_ERROR, HTTP_NOT_FOUND, "That is no longer in the project.");
    return NULL;
}

void sheet_free(value_sheet *sheet) {
    if (sheet) {
        outline_free(sheet->tree);
        g_ptr_array_unref(sheet->keys);
        g_free(sheet->version);
        g_free(sheet->note);
        g_free(sheet);
    }
}

char *text_version(const char *text) {
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

/* A bus is found from the top of its file, since master need not be written at all. */
#define TARGET_OF(sheet, key)                                                                      \
    ((patch_target){(sheet)->tree, (sheet)->from,                                                  \
                    (const char *const[]){"buses", (sheet)->bus, (key), NULL} +                    \
                        ((sheet)->bus ? 0 : 2)})

static json_t *obstacle_to(const value_sheet *sheet, const char *key) {
    g_autofree char *obstacle =
        sheet->locked ? g_strdup(sheet->locked) : patch_obstacle(TARGET_OF(sheet, key));
    return json_text(obstacle);
}

static json_t *describe_field(const value_sheet *sheet, const char *key) {
    const outline_node *value = patch_find(TARGET_OF(sheet, key));
    g_autofree char *text = value ? outline_display(value) : g_strdup("");
    const field *known = field_named(sheet->bus ? &BUS_TABLE : &NODE_TABLE, key);
    return json_pack("{s:s, s:o, s:s, s:o}", "key", key, "text", json_text(text), "help",
                     known->description, "obstacle", obstacle_to(sheet, key));
}

json_t *sheet_as_json(const value_sheet *sheet) {
    json_t *fields = json_array();
    for (guint i = 0; i < sheet->keys->len && !sheet->locked; i++) {
        json_array_append_new(fields, describe_field(sheet, sheet->keys->pdata[i]));
    }
    return json_pack("{s:o, s:i, s:s, s:o, s:o, s:o}", "file",
                     json_text(path_in_project(sheet->model->folder, sheet->place.file)), "line",
                     (int)sheet->place.line, "version", sheet->version, "locked",
                     json_text(sheet->locked), "note", json_text(sheet->note), "fields", fields);
}

char *sheet_patch(const value_sheet *sheet, const char *key, const char *value, GError **error) {
    if (sheet->locked || !g_ptr_array_find_with_equal_func(sheet->keys, key, g_str_equal, NULL)) {
        g_set_error_literal(error, EDITOR_ERROR, HTTP_REFUSED,
                            sheet->locked ? sheet->locked : "The editor cannot set that here.");
        return NULL;
    }
    return patch_apply(TARGET_OF(sheet, key), value, error);
}

static void free_sheet(void *sheet) {
    sheet_free(sheet);
}

/* Each file is outlined once, however many buses it has. */
json_t *sheet_faders(const project_edition *edition) {
    const project_model *model = edition->model;
    g_autoptr(GHashTable) sheets = g_hash_table_new_full(NULL, NULL, NULL, free_sheet);
    json_t *faders = json_array();
    for (guint i = 0; i < model->buses->len; i++) {
        const model_bus *bus = model->buses->pdata[i];
        value_sheet *sheet = g_hash_table_lookup(sheets, bus->place.file);
        if (!sheet) {
            sheet = bus_sheet(model, bus);
            g_hash_table_insert(sheets, (void *)bus->place.file, sheet);
        }
        sheet->bus = bus->name;
        json_array_append_new(faders,
                              json_pack("{s:o, s:o, s:f, s:s, s:o}", "name", json_text(bus->name),
                                        "parent", json_text(bus->parent ? bus->parent->name : NULL),
                                        "volume", bus->sound.volume_db.low, "version",
                                        sheet->version, "obstacle", obstacle_to(sheet, "volume")));
    }
    return faders;
}
