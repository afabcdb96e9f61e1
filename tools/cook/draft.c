#include "cook/lowering.h"

node_draft draft_new(ear_node_kind kind) {
    return (node_draft){
        .record = {.kind = (uint16_t)kind,
                   .bus = EAR_NONE,
                   .subject = EAR_NONE,
                   .default_value = EAR_NONE,
                   .plays = 1},
        .extra = {.lowpass_octaves = {EAR_OPEN_LOWPASS_OCTAVES, EAR_OPEN_LOWPASS_OCTAVES},
                  .highpass_octaves = {EAR_OPEN_HIGHPASS_OCTAVES, EAR_OPEN_HIGHPASS_OCTAVES},
                  .timeline = EAR_NONE},
        .sum = {.depth = 1},
    };
}

void draft_include(node_draft *draft, lowered_node below, bool may_come_first) {
    lowered_node *sum = &draft->sum;
    sum->depth = MAX(sum->depth, below.depth + 1);
    sum->may_not_end |= below.may_not_end;
    sum->early_ticks = ear_max(sum->early_ticks, may_come_first ? below.early_ticks : 0);
    sum->earliest_ticks = ear_max(sum->earliest_ticks, below.earliest_ticks);
    sum->lead_ticks = ear_max(sum->lead_ticks, below.lead_ticks);
}

void draft_link(bank_tables *tables, node_draft *draft, ear_bank_link link) {
    ear_span *children = &draft->record.children;
    children->first = table_add(tables->links, &link) - children->count++;
}

lowered_node draft_finish(bank_tables *tables, node_draft draft) {
    lowered_node sum = draft.sum;
    if (draft.record.kind == EAR_NODE_ITEM) {
        /* Held short of overflow. Its event is refused long before that. */
        sum.early_ticks = ear_min(sum.early_ticks + draft.extra.pickup_ticks, EAR_NEVER);
        sum.earliest_ticks = ear_max(sum.earliest_ticks, sum.early_ticks);
    } else {
        draft.extra.pickup_ticks = sum.early_ticks;
    }
    sum.may_not_end |= draft.record.plays == EAR_FOREVER;
    draft.record.flags |= sum.may_not_end ? EAR_NODE_MAY_NOT_END : 0;
    draft.record.extra = tables_share(tables, tables->extras, &draft.extra);
    sum.index = table_add(tables->nodes, &draft.record);
    return sum;
}
