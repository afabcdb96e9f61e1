/* What a game would set: switches, parameters and snapshots. They are set globally, and the engine
 * is the only record of them. */
#include "editor/features.h"

static json_t *switch_value(ear_engine *engine, const model_switch *one) {
    ear_id value = ear_get_switch(engine, EAR_GLOBAL, ear_id_of(one->name));
    for (guint i = 0; i < one->values->len; i++) {
        if (ear_id_of(one->values->pdata[i]) == value) {
            return json_text(one->values->pdata[i]);
        }
    }
    return json_string("");
}

static json_t *pair(const char *name, json_t *value) {
    return json_pack("[o, o]", json_text(name), value);
}

static void get_state(void *session, editor_request *request) {
    const project_model *model = session_edition(session)->model;
    ear_engine *engine = session_engine(session);
    json_t *values = json_array();
    json_t *snapshots = json_array();
    for (guint i = 0; i < model->switches->len; i++) {
        const model_switch *one = model->switches->pdata[i];
        json_array_append_new(values, pair(one->name, switch_value(engine, one)));
    }
    for (guint i = 1; i < model->parameters->len; i++) {
        const char *name = ((const model_parameter *)model->parameters->pdata[i])->name;
        float value = ear_get_parameter(engine, EAR_GLOBAL, ear_id_of(name));
        json_array_append_new(values, pair(name, json_real(value)));
    }
    for (guint i = 0; i < model->snapshots->len; i++) {
        const char *name = ((const model_snapshot *)model->snapshots->pdata[i])->name;
        if (ear_get_snapshot(engine, ear_id_of(name))) {
            json_array_append_new(snapshots, json_text(name));
        }
    }
    request_reply(request, json_pack("{s:o, s:o, s:b}", "values", values, "snapshots", snapshots,
                                     "hasDevice", ear_get_stats(engine).has_device));
}

/* A number is for a parameter, a boolean for a snapshot, and text for a switch, which "" unsets. */
static ear_result set_value(ear_engine *engine, ear_id name, const json_t *value) {
    if (json_is_number(value)) {
        double number = CLAMP(json_number_value(value), -G_MAXFLOAT, G_MAXFLOAT);
        return ear_set_parameter(engine, EAR_GLOBAL, name, (float)number);
    }
    if (json_is_boolean(value)) {
        return ear_set_snapshot(engine, name, json_is_true(value), EAR_DEFAULT_FADE);
    }
    return json_string_length(value) > 0
               ? ear_set_switch(engine, EAR_GLOBAL, name, ear_id_of(json_string_value(value)))
               : ear_unset(engine, EAR_GLOBAL, name);
}

static void set(void *session, editor_request *request) {
    const char *name = NULL;
    json_t *value = NULL;
    if (request_unpack(request, "{s:s, s:o}", "name", &name, "value", &value)) {
        ear_result result = set_value(session_engine(session), ear_id_of(name), value);
        if (result != EAR_OK) {
            request_fail(request, HTTP_REFUSED, "%s: %s", name, ear_result_text(result));
        }
    }
}

static const editor_route ROUTES[] = {
    {"game/state", get_state, ROUTE_NEEDS_BANK},
    {"game/set", set, ROUTE_NEEDS_BANK},
    {0},
};

const editor_feature GAME_STATE_FEATURE = {.routes = ROUTES};
