/* Each event's record, and through it the lowering of its tree. */
#include "cook/lowering.h"
#include "cook/units.h"

static uint32_t flags_of(const model_event *event, unsigned traits) {
    bool only_acts = (traits & TRAIT_ACTS) && !(traits & TRAIT_SOUNDS);
    return (event->preload ? EAR_EVENT_PRELOAD : 0U) |
           (event->on_reference ? EAR_EVENT_ON_REFERENCE : 0U) |
           (traits & TRAIT_HAS_TEMPO ? EAR_EVENT_IS_MUSIC : 0U) |
           (only_acts ? EAR_EVENT_ONLY_ACTS : 0U);
}

static ear_bank_cone cone_of(const model_cone *cone) {
    if (!cone->given) {
        return (ear_bank_cone){-1, -1, 0, EAR_OPEN_LOWPASS_OCTAVES};
    }
    return (ear_bank_cone){
        .inside_cosine = (float)ear_cos_turns(cone->inside_degrees / 2 / 360),
        .outside_cosine = (float)ear_cos_turns(cone->outside_degrees / 2 / 360),
        .volume_db = (float)cone->volume_db,
        .lowpass_octaves = lowpass_of(cone->lowpass_hz).low,
    };
}

static lowered_node lower_tree(node_lowering *lowering, const model_event *event) {
    diagnostics *list = lowering->cook->list;
    lowered_node root = {.depth = cooker_node(lowering->cook, event->root)->levels};
    if (root.depth <= EAR_MAX_NODE_DEPTH) {
        root = lower_node(lowering, event->root, (node_context){0});
    }
    if (root.depth > EAR_MAX_NODE_DEPTH) {
        diagnose_error(list, event->place,
                       "event '%s' is %u levels deep, counting one for each loop, each length, "
                       "pickup or timeline, and each {switch} in a path; the most is %u",
                       event->name, root.depth, EAR_MAX_NODE_DEPTH);
    }
    if (root.earliest_ticks + root.lead_ticks > ear_ticks_of_seconds(EAR_MAX_TIME_S)) {
        diagnose_error(list, event->place,
                       "the pickups and the 'lead' in event '%s' come to more than a week",
                       event->name);
    }
    return root;
}

/* A copy of the root with one more curve, as other events may share the root itself. */
static uint32_t with_rolloff(bank_tables *tables, uint32_t root, const GArray *rolloff) {
    ear_bank_node node = g_array_index(tables->nodes, ear_bank_node, root);
    ear_bank_extra extra = g_array_index(tables->extras, ear_bank_extra, node.extra);
    uint32_t first = add_curves(tables, rolloff).first;
    for (uint32_t i = 0; i < extra.curves.count; i++) {
        ear_bank_curve own = g_array_index(tables->curves, ear_bank_curve, extra.curves.first + i);
        table_add(tables->curves, &own);
    }
    extra.curves = table_since(tables->curves, first);
    node.extra = tables_share(tables, tables->extras, &extra);
    return table_add(tables->nodes, &node);
}

static void add_event(node_lowering *lowering, const model_event *event) {
    cooker *cook = lowering->cook;
    lowered_node root = lower_tree(lowering, event);
    if (event->rolloff && root.index < cook->tables.nodes->len) {
        root.index = with_rolloff(&cook->tables, root.index, event->rolloff);
    }
    ear_bank_event record = {
        .name = tables_add_text(&cook->tables, event->name),
        .flags = flags_of(event, cooker_node(cook, event->root)->traits),
        .root = root.index,
        .number = event->number,
        .priority = event->priority,
        .sync = event->sync,
        .near_m = (float)event->near_m,
        .far_m = (float)event->far_m,
        .doppler = (float)event->doppler,
        .cone = cone_of(&event->cone),
        .limit = limit_of(event->limit),
        .patience_ticks = ear_ticks_of_seconds(event->patience_s),
        .cooldown_ticks = ear_ticks_of_seconds(event->cooldown_s),
        .foresight_ticks = root.earliest_ticks + root.lead_ticks,
    };
    table_add(cook->tables.events, &record);
}

void cook_events(cooker *cook) {
    node_lowering lowering = lowering_begin(cook);
    for (uint32_t i = 0; i < cook->model->events->len; i++) {
        add_event(&lowering, cook->model->events->pdata[i]);
    }
    lowering_end(&lowering);
}
