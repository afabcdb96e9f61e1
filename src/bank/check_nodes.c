/* Nodes, with their links, extras and transitions. */
#include "bank/checks.h"

static bool link_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_link *link = &bank->links[index];
    return link->node < COUNT(nodes) && link->weight >= 0 && link->weight <= 1e12F;
}

static bool transition_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_transition *rule = &bank->transitions[index];
    return optional(rule->via, COUNT(nodes)) && rule->sync != EAR_SYNC_DEFAULT &&
           rule->sync <= EAR_SYNC_ITEM && rule->entry <= EAR_ENTRY_RESUME &&
           shape_ok(rule->shape) && time_ok(rule->fade_out_ticks) && time_ok(rule->fade_in_ticks);
}

static bool corners_ok(ear_range octaves) {
    return range_ok(octaves, EAR_OPEN_HIGHPASS_OCTAVES, EAR_OPEN_LOWPASS_OCTAVES);
}

static bool extra_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_extra *extra = &bank->extras[index];
    return corners_ok(extra->lowpass_octaves) && corners_ok(extra->highpass_octaves) &&
           range_ok(extra->pan, -1, 1) && range_ok(extra->radius_m, 0, FLT_MAX) &&
           within(extra->curves, COUNT(curves)) && within(extra->commands, COUNT(commands)) &&
           within(extra->transitions, COUNT(transitions)) &&
           optional(extra->timeline, COUNT(timelines)) && shape_ok(extra->fade_shape) &&
           time_ok(extra->pickup_ticks) && time_ok(extra->fade_end_ticks);
}

/* Playback may skip the first extra without reading it. */
static bool is_plain(const ear_bank_extra *extra) {
    return extra->lowpass_octaves.low == EAR_OPEN_LOWPASS_OCTAVES &&
           extra->highpass_octaves.high == EAR_OPEN_HIGHPASS_OCTAVES && extra->pan.low == 0 &&
           extra->pan.high == 0 && extra->radius_m.high == 0 && extra->curves.count == 0 &&
           extra->commands.count == 0 && extra->transitions.count == 0 &&
           extra->timeline == EAR_NONE && extra->fade_shape == EAR_SHAPE_DEFAULT &&
           extra->pickup_ticks == 0 && extra->fade_end_ticks == 0;
}

static bool cases_ok(const ear_bank *bank, const ear_bank_node *node) {
    const ear_bank_link *links = &bank->links[node->children.first];
    for (uint32_t i = 0; i < node->children.count; i++) {
        if ((links[i].value != EAR_NONE && !is_value_of(bank, links[i].value, node->subject)) ||
            (i > 0 && links[i].value <= links[i - 1].value)) {
            return false;
        }
    }
    return node->default_value == EAR_NONE || is_value_of(bank, node->default_value, node->subject);
}

static bool side_ok(const ear_bank *bank, uint32_t value, uint32_t owner) {
    return value == EAR_NONE || value == EAR_OTHER_VALUE || is_value_of(bank, value, owner);
}

static bool rules_ok(const ear_bank *bank, const ear_bank_node *node) {
    ear_span span = bank->extras[node->extra].transitions;
    for (uint32_t i = 0; i < span.count; i++) {
        const ear_bank_transition *rule = &bank->transitions[span.first + i];
        bool matches_all = rule->from == EAR_NONE && rule->to == EAR_NONE;
        if (!side_ok(bank, rule->from, node->subject) || !side_ok(bank, rule->to, node->subject) ||
            (i + 1 == span.count && !matches_all)) {
            return false;
        }
    }
    return true;
}

static bool kind_ok(const ear_bank *bank, const ear_bank_node *node) {
    uint32_t children = node->children.count;
    switch (node->kind) {
    case EAR_NODE_FILE:
        return children == 0 && node->subject < COUNT(clips);
    case EAR_NODE_SOURCE:
        return children == 0 && node->subject < COUNT(text);
    case EAR_NODE_SILENCE:
    case EAR_NODE_DO:
        return children == 0;
    case EAR_NODE_LOOP:
    case EAR_NODE_ITEM:
        return children == 1;
    case EAR_NODE_SCATTER:
        return children > 0 && node->length.low >= ear_ticks_of_frames(EAR_MIN_SCATTER_FRAMES);
    case EAR_NODE_SWITCH:
        return children > 0 && node->subject < COUNT(switches) && cases_ok(bank, node) &&
               rules_ok(bank, node);
    default:
        return children > 0 && node->kind < EAR_NODE_KIND_COUNT;
    }
}

static bool timelines_ok(const ear_bank *bank, const ear_bank_node *node) {
    uint32_t first = bank->extras[node->extra].timeline;
    bool by_language = node->flags & EAR_NODE_BY_LANGUAGE;
    if (first == EAR_NONE) {
        return !by_language;
    }
    uint32_t count = by_language ? bank->switches[EAR_LANGUAGE_SWITCH].values.count : 1;
    return (node->kind == EAR_NODE_FILE || node->kind == EAR_NODE_ITEM) && count > 0 &&
           within((ear_span){first, count}, COUNT(timelines));
}

/* No kind has what belongs to another. */
static bool belongings_ok(const ear_bank *bank, const ear_bank_node *node) {
    const ear_bank_extra *extra = &bank->extras[node->extra];
    return (node->plays == 1 || node->kind == EAR_NODE_FILE || node->kind == EAR_NODE_LOOP) &&
           (extra->commands.count == 0 || node->kind == EAR_NODE_DO) &&
           (extra->transitions.count == 0 || node->kind == EAR_NODE_SWITCH) &&
           (!(node->flags & EAR_NODE_HAS_LENGTH) || node->kind == EAR_NODE_ITEM);
}

static bool node_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_node *node = &bank->nodes[index];
    return node->extra < COUNT(extras) && optional(node->bus, COUNT(buses)) &&
           within(node->children, COUNT(links)) &&
           range_ok(node->volume_db, EAR_OFF_DB, EAR_MAX_GAIN_DB) &&
           range_ok(node->pitch_st, -EAR_MAX_PITCH_ST, EAR_MAX_PITCH_ST) && times_ok(node->delay) &&
           times_ok(node->fade_in) && times_ok(node->fade_out) && times_ok(node->length) &&
           kind_ok(bank, node) && belongings_ok(bank, node) && timelines_ok(bank, node);
}

bool ear_check_nodes(const ear_bank *bank) {
    return COUNT(extras) > 0 && is_plain(&bank->extras[0]) && all_ok(bank, COUNT(links), link_ok) &&
           all_ok(bank, COUNT(transitions), transition_ok) &&
           all_ok(bank, COUNT(extras), extra_ok) && all_ok(bank, COUNT(nodes), node_ok);
}
