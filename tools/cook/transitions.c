/* The rules of a switch that follows its value: its own, or one handed down to it. */
#include "cook/lowering.h"

static const model_transition AT_ONCE = {
    .from = EAR_NONE,
    .to = EAR_NONE,
    .sync = EAR_SYNC_NOW,
    .shape = EAR_SHAPE_POWER,
    .entry = EAR_ENTRY_START,
};

static uint32_t side_of(const cooker *cook, const model_switch *subject, uint32_t value) {
    return value == EAR_OTHER_VALUE ? value : cooker_value(cook, subject, value);
}

/* `context` is that of the rule's `via`, and has the pace of the place where it was written. */
static ear_bank_transition lower_rule(node_lowering *lowering, const model_switch *subject,
                                      const model_transition *rule, node_context context,
                                      node_draft *draft) {
    time_reader times = {lowering->cook->list, context.pace, false};
    ear_bank_transition record = {
        .from = side_of(lowering->cook, subject, rule->from),
        .to = side_of(lowering->cook, subject, rule->to),
        .via = EAR_NONE,
        .sync = (uint8_t)rule->sync,
        .entry = (uint8_t)rule->entry,
        .shape = (uint16_t)rule->shape,
        .fade_out_ticks = span_ticks(&times, rule->fade_out.low, rule->fade_out.place),
        .fade_in_ticks = span_ticks(&times, rule->fade_in.low, rule->fade_in.place),
    };
    if (rule->via) {
        lowered_node via = lower_node(lowering, rule->via, context);
        draft_include(draft, via, false);
        record.via = via.index;
    }
    return record;
}

static bool is_silence(const model_node *node) {
    while (node->kind == MODEL_EVENT) {
        node = node->event->root;
    }
    return node->kind == MODEL_SILENCE;
}

/* On a silence or with no case, a switch that follows its value waits for the next one. */
static bool can_wait(const model_node *model) {
    bool is_covered =
        model->children->len == model->subject->values->len && model->default_value != EAR_NONE;
    for (uint32_t i = 0; i < model->children->len; i++) {
        const model_child *child = &g_array_index(model->children, model_child, i);
        if (is_silence(child->node)) {
            return true;
        }
        is_covered |= child->value == EAR_NONE;
    }
    return !is_covered;
}

static void add_rules(node_lowering *lowering, const model_node *model, node_context inner,
                      node_draft *draft) {
    node_context context = {.pace = inner.rule_pace, .is_beat_kept = inner.is_beat_kept};
    g_autoptr(GArray) rules = g_array_new(FALSE, FALSE, sizeof(ear_bank_transition));
    uint32_t listed = model->transitions ? model->transitions->len : 0;
    for (uint32_t i = 0; i <= listed; i++) {
        const model_transition *rule =
            i < listed ? &g_array_index(model->transitions, model_transition, i) : inner.rule;
        ear_bank_transition record = lower_rule(lowering, model->subject, rule, context, draft);
        table_add(rules, &record);
    }
    GArray *table = lowering->cook->tables.transitions;
    draft->extra.transitions = (ear_span){table->len, rules->len};
    g_array_append_vals(table, rules->data, rules->len);
    draft->sum.may_not_end |= can_wait(model);
}

node_context draft_transitions(node_lowering *lowering, const model_node *model, node_context inner,
                               node_draft *draft) {
    bool has_own = model->transition || model->transitions;
    if (has_own) {
        inner.rule = model->transition ? model->transition : &AT_ONCE;
        inner.rule_pace = inner.pace;
        inner.rule_pace.map = NULL; /* a `via` may come anywhere in it */
    }
    /* A line that has begun is let finish when the language changes. */
    if (has_own || (inner.rule && model->subject->index != EAR_LANGUAGE_SWITCH)) {
        add_rules(lowering, model, inner, draft);
    }
    return inner;
}
