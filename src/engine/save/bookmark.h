/* A music's bookmark by name, which outlives changes to the project as places do not. */
#ifndef EAR_ENGINE_SAVE_BOOKMARK_H
#define EAR_ENGINE_SAVE_BOOKMARK_H

#include "bank/bank.h"
#include "command/record.h"
#include "engine/save/format.h"

typedef struct ear_placed_steps {
    uint32_t places[EAR_MAX_BOOKMARK_STEPS];
    uint32_t count;
} ear_placed_steps;

typedef struct ear_named_steps {
    ear_save_entry entries[EAR_MAX_BOOKMARK_STEPS];
    uint32_t count;
    bool is_at_item; /* they lead as far as a bookmark can */
} ear_named_steps;

ear_named_steps ear_name_steps(const ear_bank *bank, uint32_t event, const ear_placed_steps *steps);

/* Follows the names for as long as they match. Returns whether they lead to what was saved. */
bool ear_place_steps(const ear_bank *bank, uint32_t event, const ear_named_steps *names,
                     ear_placed_steps *steps);

#endif
