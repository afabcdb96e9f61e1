/* Turns the model's nodes into the bank's, children first. A node is lowered once for each context
 * that makes a difference to it, and shared otherwise. For one thread at a time; errors go to the
 * cooker's list. */
#ifndef EAR_TOOLS_LOWERING_H
#define EAR_TOOLS_LOWERING_H

#include "cook/cooker.h"
#include "cook/pace.h"

/* What a node inherits. An event's root has all of it 0. */
typedef struct node_context {
    music_pace pace;
    bool is_beat_kept;            /* by a node above */
    const model_transition *rule; /* for a switch that has none, or NULL */
    music_pace rule_pace;         /* in effect where that was written */
} node_context;

/* A node in the bank, and what those above it need to know. */
typedef struct lowered_node {
    uint32_t index;
    uint32_t depth;
    bool may_not_end;
    ear_ticks early_ticks;    /* the most that may sound before its turn */
    ear_ticks earliest_ticks; /* the greatest `early_ticks` of it and all below it */
    ear_ticks lead_ticks;     /* likewise, of their timelines */
} lowered_node;

/* A node on its way into the bank. */
typedef struct node_draft {
    ear_bank_node record;
    ear_bank_extra extra;
    lowered_node sum; /* of the children so far */
} node_draft;

typedef struct node_lowering {
    cooker *cook;
    GHashTable *known; /* the nodes that are lowered, each with its context */
    struct timeline_memory *timelines;
    size_t repeated_records;
} node_lowering;

node_lowering lowering_begin(cooker *cook);
void lowering_end(node_lowering *lowering);

/* It recurses, so the caller first checks the node's `levels`. */
lowered_node lower_node(node_lowering *lowering, const model_node *model, node_context context);

/* The rest is for the parts of lowering. */

node_draft draft_new(ear_node_kind kind);

/* Counts a node that the draft may play. A `via` never comes first. */
void draft_include(node_draft *draft, lowered_node below, bool may_come_first);

/* A draft's links must be added one after another. */
void draft_link(bank_tables *tables, node_draft *draft, ear_bank_link link);
lowered_node draft_finish(bank_tables *tables, node_draft draft);

/* Fills in a node that has nothing but its kind's own content. `inner` is for its children. */
node_draft draft_body(node_lowering *lowering, const cook_node *node, node_context inner,
                      uint32_t plays);

/* Gives a switch its transitions, and returns the context of its cases. */
node_context draft_transitions(node_lowering *lowering, const model_node *model, node_context inner,
                               node_draft *draft);

#endif
