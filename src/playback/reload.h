/* Taking a new bank while playing.
 *
 * All that depends on the bank's size is made beforehand, off the audio thread. The swap then ramps
 * every voice out on the old mixer and in on a new one, from the same place in the same sound. What
 * did not change sums to what it was, what did glides, and the old effects ring out. */
#ifndef EAR_PLAYBACK_RELOAD_H
#define EAR_PLAYBACK_RELOAD_H

#include "bank/map.h"
#include "playback/playback.h"

/* Banks whose tails may ring at once. */
#define EAR_MOST_RETIRED 16

typedef struct ear_reload {
    ear_bank_map map;
    const uint32_t *units;
    ear_playback *parts; /* the new bank's, and after the swap the old one's */
    uint64_t edition;
} ear_reload;

/* Off the audio thread: just the parts that depend on the bank. NULL on failure. End them with
 * ear_playback_destroy. */
ear_playback *ear_playback_make_parts(ear_arena *arena, ear_exchange *exchange,
                                      const ear_config *config);

/* Audio thread, between two advances. What it has told the game by its return is all in the old
 * bank's terms, and published. All that follows is in the new one's. */
void ear_playback_swap(ear_playback *playback, const ear_reload *reload);

/* Any thread. The banks up to this edition, not included, are no longer read or mixed. */
uint64_t ear_playback_first_live_edition(const ear_playback *playback);

/* Adds the tails of earlier banks to a step. */
void ear_reload_finish_step(ear_playback *playback, const float *planes[2]);

#endif
