/* Buses: the player's sliders, snapshots and meters. The commands fail as those of commands.h do.
 */
#ifndef EARSHOT_MIX_H
#define EARSHOT_MIX_H

#include <earshot/types.h>

/* The loudest that a slider goes: +12 dB. */
#define EAR_MAX_SLIDER 2.0F

/* The player's slider, normally 0 to 1, whose square is the gain. Snapshots never change it. */
EAR_API ear_result ear_set_volume(ear_engine *engine, ear_id bus, float slider);

/* Snapshots stack. `fade_s` may be EAR_DEFAULT_FADE. */
EAR_API ear_result ear_set_snapshot(ear_engine *engine, ear_id snapshot, bool on, double fade_s);

/* Sends the same mix to both ears. */
EAR_API ear_result ear_set_mono(ear_engine *engine, bool on);

/* These count the commands given so far, but not those for a later frame. They give 0 or false on
 * failure. */
EAR_API float ear_get_volume(ear_engine *engine, ear_id bus);
EAR_API bool ear_get_snapshot(ear_engine *engine, ear_id snapshot);
EAR_API bool ear_get_mono(ear_engine *engine);

/* Amplitudes of what leaves a bus, left and right. A peak falls by 20 dB a second, and the rms
 * covers about 300 ms, so they can be read at any rate. */
typedef struct ear_meter {
    float peak[2];
    float rms[2];
} ear_meter;

/* All zero on failure. */
EAR_API ear_meter ear_get_meter(ear_engine *engine, ear_id bus);

#endif
