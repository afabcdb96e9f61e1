/* The effects of one bus, built in or the game's own. */
#ifndef EAR_MIXER_EFFECT_CHAIN_H
#define EAR_MIXER_EFFECT_CHAIN_H

#include "bank/bank.h"
#include "dsp/effect.h"

typedef struct ear_chain_link {
    ear_effect *built_in; /* NULL for one of the game's */
    const ear_effect_type *type;
    void *state;
    bool rings;
    int64_t next_frame; /* where it stopped */
} ear_chain_link;

typedef struct ear_effect_chain {
    ear_chain_link *links;
    uint32_t count;
} ear_effect_chain;

/* The game's effect of that name, or NULL. Only while the engine is being created. */
const ear_effect_type *ear_find_effect_type(const ear_config *config, const char *name);

/* False if the arena or one of the game's effects failed. The chain must be destroyed either way.
 */
bool ear_effect_chain_init(ear_effect_chain *chain, ear_arena *arena, const ear_bank *bank,
                           ear_span effects, const ear_config *config, ear_simd simd);
void ear_effect_chain_destroy(ear_effect_chain *chain);

/* In place, on the step that begins at `frame`. Without `has_sound` it holds silence, and only
 * tails are run. Returns whether any effect still has one. */
bool ear_effect_chain_run(ear_effect_chain *chain, ear_stereo_step *step, bool has_sound,
                          int64_t frame);

#endif
