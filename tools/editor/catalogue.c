/* What the project has, for the Audition view: its names, and each event's tree. */
#include "editor/event_tree.h"
#include "editor/features.h"
#include "project/schema.h"

#define PLAIN_REACH_M 30

static json_t *names_of(const GPtrArray *names) {
    json_t *list = json_array();
    for (guint i = 0; i < names->len; i++) {
        json_array_append_new(list, json_text(names->pdata[i]));
    }
    return list;
}

static json_t *describe_event(const void *item) {
    const model_event *event = item;
    const model_bus *bus = event->root->bus;
    return json_pack("{s:o, s:o}", "name", json_text(event->name), "bus",
                     json_text(bus ? bus->name : ""));
}

static json_t *describe_switch(const void *item) {
    const model_switch *one = item;
    return json_pack("{s:o, s:o, s:b}", "name", json_text(one->name), "values",
                     names_of(one->values), "hasDefault", one->default_value != EAR_NONE);
}

static json_t *describe_parameter(const void *item) {
    const model_parameter *one = item;
    if (one->when_switch) {
        return NULL; /* its switch has a control */
    }
    return json_pack("{s:o, s:f, s:f}", "name", json_text(one->name), "low", one->low, "high",
                     one->high);
}

static json_t *describe_snapshot(const void *item) {
    return json_text(((const model_snapshot *)item)->name);
}

static json_t *describe_all(const GPtrArray *items, guint first,
                            json_t *(*describe)(const void *)) {
    json_t *list = json_array();
    for (guint i = first; i < items->len; i++) {
        json_t *item = describe(items->pdata[i]);
        if (item) {
            json_array_append_new(list, item);
        }
    }
    return list;
}

/* The first parameter is `distance`, which cannot be set. */
static void get_names(void *session, editor_request *request) {
    const project_model *model = session_edition(session)->model;
    request_reply(request,
                  json_pack("{s:o, s:o, s:o, s:o}", "events",
                            describe_all(model->events, 0, describe_event), "switches",
                            describe_all(model->switches, 0, describe_switch), "parameters",
                            describe_all(model->parameters, 1, describe_parameter), "snapshots",
                            describe_all(model->snapshots, 0, describe_snapshot)));
}

static const char *subject_of(const model_node *node) {
    switch (node->kind) {
    case MODEL_FILE:
        return node->path;
    case MODEL_SWITCH:
        return node->subject->name;
    case MODEL_EVENT:
        return node->event->name;
    case MODEL_SOURCE:
        return node->source;
    default:
        return "";
    }
}

static json_t *describe_range(model_range range) {
    return range.given ? json_pack("[f, f]", range.low, range.high) : json_null();
}

static json_t *parameters_of(const model_sound *sound) {
    json_t *names = json_array();
    for (guint i = 0; sound->curves && i < sound->curves->len; i++) {
        const model_curve *curve = &g_array_index(sound->curves, model_curve, i);
        json_array_append_new(names, json_text(curve->parameter->name));
    }
    return names;
}

static json_t *describe_row(const tree_row *row) {
    const model_node *node = row->node;
    json_t *data =
        json_pack("{s:s, s:i, s:s, s:o, s:o, s:I}", "id", row->id, "depth", (int)row->depth, "kind",
                  NODE_TABLE.fields[node->kind].name, "subject", json_text(subject_of(node)),
                  "role", json_text(row->role), "bankNode", (json_int_t)row->bank_node);
    json_object_set_new(data, "volume", describe_range(node->sound.volume_db));
    json_object_set_new(data, "pitch", describe_range(node->sound.pitch_st));
    json_object_set_new(data, "parameters", parameters_of(&node->sound));
    json_object_set_new(data, "loops", json_boolean(node->plays != 1));
    json_object_set_new(data, "commands", json_integer(node->commands ? node->commands->len : 0));
    return data;
}

/* A curve that never falls silent has no FAR of its own to draw. */
static double shown_far_m(const model_event *event) {
    if (!event->rolloff) {
        return event->far_m;
    }
    const GArray *points = g_array_index(event->rolloff, model_curve, 0).points;
    double last_m = g_array_index(points, model_point, points->len - 1).x;
    return last_m > 0 ? last_m : PLAIN_REACH_M;
}

static void get_event(void *session, editor_request *request) {
    const char *name = NULL;
    if (!request_unpack(request, "{s:s}", "event", &name)) {
        return;
    }
    const model_event *event = edition_event(session_edition(session), name);
    if (!event) {
        request_fail(request, HTTP_NOT_FOUND, "There is no event %s.", name);
        return;
    }
    g_autoptr(GArray) rows = event_tree_rows(session_edition(session), event);
    json_t *list = json_array();
    for (guint i = 0; i < rows->len; i++) {
        json_array_append_new(list, describe_row(&g_array_index(rows, tree_row, i)));
    }
    request_reply(request,
                  json_pack("{s:o, s:f, s:f, s:o, s:b}", "name", json_text(event->name), "near",
                            event->rolloff ? 0 : event->near_m, "far", shown_far_m(event), "rows",
                            list, "isCut", rows->len == EVENT_TREE_MAX_ROWS));
}

static const editor_route ROUTES[] = {
    {"catalogue/names", get_names, ROUTE_NEEDS_BANK},
    {"catalogue/event", get_event, ROUTE_NEEDS_BANK},
    {0},
};

const editor_feature CATALOGUE_FEATURE = {.routes = ROUTES};
