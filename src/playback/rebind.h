/* Moving plays to a new bank. One whose tree still fits goes on exactly where it is. Any other
 * starts its new tree as a seek to its present time would, and one whose event has gone is stopped.
 */
#ifndef EAR_PLAYBACK_REBIND_H
#define EAR_PLAYBACK_REBIND_H

#include "bank/map.h"
#include "playback/play.h"

/* Before the swap: ramps every voice out, and drops what will not fit. */
void ear_rebind_let_go(ear_playback *playback, const ear_bank_map *map);

/* After it. */
void ear_rebind_take_up(ear_playback *playback, const ear_bank_map *map);

#endif
