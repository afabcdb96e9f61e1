/* What each kind of node holds, apart from the properties that all kinds share. */
#include "bank/validate.h"
#include "common/order.h"
#include "cook/clip.h"
#include "cook/heads.h"
#include "cook/lowering.h"
#include "cook/units.h"

#define MAX_WEIGHT 1e12

/* Equal clips are one, so that playback can see that two cases loop the same file. */
static uint32_t add_clip(cooker *cook, const cook_node *node, time_reader *times, bool loops) {
    cook_file *file = node->file;
    clip_request request = clip_request_of(node->model, times, loops);
    ear_bank_clip clip;
    if (times->has_failed || file->media->error ||
        !clip_of_request(&request, file->media, cook->list, &clip)) {
        return EAR_NONE;
    }
    clip.file = file->index;
    heads_cover_clip(file, &request, &clip);
    return tables_share(&cook->tables, cook->tables.clips, &clip);
}

static int by_value(const void *a, const void *b) {
    return ORDER_OF(((const ear_bank_link *)a)->value, ((const ear_bank_link *)b)->value);
}

static ear_bank_link lower_child(node_lowering *lowering, const model_node *model, uint32_t place,
                                 node_context inner, node_draft *draft) {
    const model_child *child = &g_array_index(model->children, model_child, place);
    if (child->weight > MAX_WEIGHT) {
        diagnose_error(lowering->cook->list, child->node->place, "a weight can be at most %g",
                       MAX_WEIGHT);
    }
    bool may_come_first = model->kind != MODEL_SEQUENCE || place == 0;
    if (!may_come_first || model->kind == MODEL_SCATTER) {
        inner.pace.map = NULL; /* its place in the map is not known */
    }
    lowered_node lowered = lower_node(lowering, child->node, inner);
    draft_include(draft, lowered, may_come_first);
    bool is_case = model->kind == MODEL_SWITCH;
    return (ear_bank_link){
        .node = lowered.index,
        .value = is_case ? cooker_value(lowering->cook, model->subject, child->value) : EAR_NONE,
        .weight = (float)child->weight,
    };
}

static void add_children(node_lowering *lowering, const model_node *model, node_context inner,
                         node_draft *draft) {
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(ear_bank_link));
    for (uint32_t i = 0; i < model->children->len; i++) {
        ear_bank_link link = lower_child(lowering, model, i, inner, draft);
        table_add(links, &link);
    }
    if (model->kind == MODEL_SWITCH) {
        g_array_sort(links, by_value);
    }
    for (uint32_t i = 0; i < links->len; i++) {
        draft_link(&lowering->cook->tables, draft, g_array_index(links, ear_bank_link, i));
    }
    draft->record.flags |= model->weighted ? EAR_NODE_WEIGHTED : 0;
}

static void fill_scatter(const model_node *model, time_reader *times, node_draft *draft) {
    draft->record.length = span_range(times, model->every);
    draft->extra.radius_m = range_of(model->radius_m);
    draft->sum.may_not_end = true;
    if (!times->has_failed &&
        draft->record.length.low < ear_ticks_of_frames(EAR_MIN_SCATTER_FRAMES)) {
        diagnose_error(times->list, model->every.place,
                       "at this tempo 'every' is under 10ms, which is the least");
    }
}

static void fill_event(node_lowering *lowering, const model_event *event, node_context inner,
                       node_draft *draft) {
    lowered_node root = lower_node(lowering, event->root, inner);
    draft_include(draft, root, true);
    draft_link(&lowering->cook->tables, draft, (ear_bank_link){root.index, EAR_NONE, 1});
}

static ear_node_kind kind_of(const model_node *model) {
    static const ear_node_kind kinds[] = {
        [MODEL_FILE] = EAR_NODE_FILE,       [MODEL_SILENCE] = EAR_NODE_SILENCE,
        [MODEL_RANDOM] = EAR_NODE_RANDOM,   [MODEL_SHUFFLE] = EAR_NODE_SHUFFLE,
        [MODEL_CYCLE] = EAR_NODE_CYCLE,     [MODEL_SEQUENCE] = EAR_NODE_SEQUENCE,
        [MODEL_LAYERS] = EAR_NODE_LAYERS,   [MODEL_SWITCH] = EAR_NODE_SWITCH,
        [MODEL_SCATTER] = EAR_NODE_SCATTER, [MODEL_DO] = EAR_NODE_DO,
        [MODEL_SOURCE] = EAR_NODE_SOURCE,   [MODEL_EVENT] = EAR_NODE_SEQUENCE,
    };
    return kinds[model->kind];
}

node_draft draft_body(node_lowering *lowering, const cook_node *node, node_context inner,
                      uint32_t plays) {
    cooker *cook = lowering->cook;
    const model_node *model = node->model;
    time_reader times = {cook->list, inner.pace, false};
    node_draft draft = draft_new(kind_of(model));
    switch (model->kind) {
    case MODEL_FILE:
        draft.record.subject = add_clip(cook, node, &times, plays != 1);
        if (plays == 1) {
            draft.extra.fade_end_ticks = span_range(&times, model->file.fade_end).low;
        }
        break;
    case MODEL_SILENCE:
        draft.record.length = span_range(&times, model->silence);
        break;
    case MODEL_DO:
        draft.extra.commands = node->commands;
        draft.record.flags |= model->is_for_others == MODEL_YES ? EAR_NODE_FOR_OTHERS : 0;
        break;
    case MODEL_SOURCE:
        draft.record.subject = tables_share_text(&cook->tables, model->source);
        draft.sum.may_not_end = true;
        break;
    case MODEL_EVENT:
        fill_event(lowering, model->event, inner, &draft);
        break;
    case MODEL_SWITCH:
        draft.record.subject = model->subject->index;
        draft.record.default_value = cooker_value(cook, model->subject, model->default_value);
        add_children(lowering, model, draft_transitions(lowering, model, inner, &draft), &draft);
        break;
    case MODEL_SCATTER:
        fill_scatter(model, &times, &draft);
        add_children(lowering, model, inner, &draft);
        break;
    default:
        add_children(lowering, model, inner, &draft);
    }
    return draft;
}
