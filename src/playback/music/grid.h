/* The beats and bars of what is playing, as times to land on. */
#ifndef EAR_PLAYBACK_MUSIC_GRID_H
#define EAR_PLAYBACK_MUSIC_GRID_H

#include "playback/music/scores.h"

/* The score that plays at a time, or that comes first after it, among those that have tempos or,
 * for `has_cues`, cues. `within` may be NULL for the whole play. NULL if there is none. */
const ear_score *ear_grid_score_at(const ear_playback *playback, const ear_play_state *play,
                                   const ear_run *within, bool has_cues, ear_ticks at);

/* The score's first beat, or bar line, from a time on. The end of an item counts as both. */
ear_ticks ear_grid_next(const ear_bank *bank, const ear_score *score, ear_sync sync,
                        ear_ticks earliest);

/* The length of a run's last bar for EAR_SYNC_BAR, else of its last beat. 0 if it has none. */
ear_ticks ear_grid_last_step(const ear_playback *playback, const ear_play_state *play,
                             const ear_run *run, ear_sync sync);

/* Sets the clock of a synced play that has yet to sound, so that its downbeat lands on the grid. */
void ear_grid_align(ear_playback *playback, ear_play_state *play);

#endif
