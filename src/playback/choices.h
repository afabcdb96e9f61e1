/* How `random`, `shuffle` and `cycle` choose, and what each object remembers of it. When the table
 * is full, the memory that has gone unused longest is forgotten. */
#ifndef EAR_PLAYBACK_CHOICES_H
#define EAR_PLAYBACK_CHOICES_H

#include "bank/bank.h"
#include "base/list.h"
#include "base/pool.h"

/* Zero before the first choice. */
typedef struct ear_history {
    uint32_t turn; /* one more than the last child, or than the last place in a shuffle */
    uint32_t key;  /* the order of a shuffle, or how many picks a cycle has made */
} ear_history;

typedef struct ear_pick {
    uint32_t link; /* in the bank, or EAR_NONE */
    ear_history before;
    ear_history after;
} ear_pick;

typedef struct ear_choice_memory {
    ear_object object;
    uint32_t node;
    uint32_t next_in_bucket; /* these count from 1, so that 0 is none */
    ear_history history;
} ear_choice_memory;

typedef struct ear_choices {
    ear_choice_memory *memories;
    uint32_t *buckets;
    ear_pool pool;
    ear_list by_use;
    ear_link *use_links;
} ear_choices;

void ear_choices_init(ear_choices *choices, ear_arena *arena, uint32_t object_count);

ear_pick ear_choices_pick(ear_choices *choices, const ear_bank *bank, const ear_bank_node *node,
                          ear_object object, uint64_t seed);

/* For a pick that was never heard. If another has been made since, only a cycle goes back. */
void ear_choices_take_back(ear_choices *choices, const ear_bank *bank, const ear_bank_node *node,
                           ear_object object, const ear_pick *pick);

#endif
