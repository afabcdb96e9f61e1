/* The buses on which a play counts for their limits. */
#ifndef EAR_PLAYBACK_MIX_COUNTED_BUSES_H
#define EAR_PLAYBACK_MIX_COUNTED_BUSES_H

#include "bank/map.h"
#include "playback/play.h"

/* Finds the bus of its first sound, and the limited buses of all else that it has chosen or may yet
 * choose. An event that only acts makes no sound, and so counts on none. */
void ear_counted_buses_find(const ear_playback *playback, ear_play_state *play);

/* Follows them into a new bank. One that has gone becomes the master. */
void ear_counted_buses_move(const ear_bank_map *map, ear_play_state *play);

/* Whether it counts on that bus, or on one below it. */
bool ear_counts_on_bus(const ear_bank *bank, const ear_play_state *play, uint32_t bus);

/* The next bus with a limit over the play, or EAR_NONE. Start from EAR_NONE. Each comes once, and
 * before its parent. */
uint32_t ear_next_limited_bus(const ear_bank *bank, const ear_play_state *play, uint32_t last);

#endif
