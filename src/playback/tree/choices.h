/* How `random`, `shuffle` and `cycle` choose, and what each object remembers of it. */
#ifndef EAR_PLAYBACK_TREE_CHOICES_H
#define EAR_PLAYBACK_TREE_CHOICES_H

#include "bank/bank.h"
#include "base/memo.h"

/* Zero before the first choice. */
typedef struct ear_past_picks {
    uint32_t turn; /* one more than the last child, or than the last place in a shuffle */
    uint32_t key;  /* the order of a shuffle, or how many picks a cycle has made */
} ear_past_picks;

typedef struct ear_pick {
    uint32_t link; /* in the bank, or EAR_NONE */
    ear_past_picks before;
    ear_past_picks after;
} ear_pick;

/* One node's choices on one object. */
typedef struct ear_chooser {
    ear_memo *memo;
    const ear_bank *bank;
    const ear_bank_node *node;
    ear_object object;
} ear_chooser;

ear_pick ear_choices_pick(ear_chooser chooser, uint64_t seed);

/* For a pick that was never heard. If another has been made since, only a cycle goes back. */
void ear_choices_take_back(ear_chooser chooser, const ear_pick *pick);

/* Goes on as if that child had just been picked. */
void ear_choices_go_on_from(ear_chooser chooser, uint32_t child, uint64_t seed);

#endif
