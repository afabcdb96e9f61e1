/* Which sounds are mixed, when there are more than `voices`. The rest are virtual. */
#ifndef EAR_PLAYBACK_MIX_GRANTS_H
#define EAR_PLAYBACK_MIX_GRANTS_H

#include "base/heap.h"
#include "playback/play.h"

typedef struct ear_grants {
    ear_heap granted; /* the weakest first */
    ear_heap waiting; /* the strongest first */
    uint32_t unheard;
} ear_grants;

void ear_grants_init(ear_grants *grants, ear_arena *arena, uint32_t sound_count);

static inline uint32_t ear_grants_real(const ear_grants *grants) {
    return grants->granted.count;
}

static inline uint32_t ear_grants_virtual(const ear_grants *grants) {
    return grants->waiting.count + grants->unheard;
}

/* Makes or updates a sound's claim. A new one may take a weaker sound's grant at once. */
void ear_grants_claim(ear_playback *playback, ear_sound *sound);

/* Whether a sound is 9 dB or more below the weakest that has a voice. */
bool ear_grants_is_far_short(const ear_playback *playback, const ear_sound *sound);

void ear_grants_withdraw(ear_playback *playback, ear_sound *sound);

/* Gives one waiting sound a grant, if it deserves one, and rouses the plays that this affects. */
bool ear_grants_rebalance(ear_playback *playback);

#endif
