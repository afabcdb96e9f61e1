/* The level of a sound over time: the play's own fade, each `fade_in` and transition above it, and
 * a trim's cut end. */
#ifndef EAR_PLAYBACK_MIX_FADES_H
#define EAR_PLAYBACK_MIX_FADES_H

#include "playback/play.h"

#define EAR_TRIM_RAMP_FRAMES (EAR_RAMP_FRAMES / 2)

/* Whether it ends where a trim cuts it, with nothing joined on. */
bool ear_fades_has_cut_end(const ear_playback *playback, const ear_sound *sound);

/* How long until a trim has passed a seam that is too near to ramp down to; or 0. */
int64_t ear_fades_frames_to_near_cut(const ear_playback *playback, const ear_play_state *play);

/* The play's fade, or during a stop the run's own `fade_out` if that is shorter. */
ear_fade ear_fades_of_new_sound(const ear_play_state *play, const ear_run *run);

/* Gives the sound's voice its level from now until the play next wakes. */
void ear_fades_apply(ear_pass *pass, ear_sound *sound);

/* Fades every sound out from where it is, over `frames` or, for EAR_NO_FADE, its own `fade_out`. */
void ear_fades_stop(ear_playback *playback, ear_play_state *play, int64_t frames, ear_shape shape);

/* Fades every sound up: from where a stop has got to, or from silence after a pause. */
void ear_fades_bring_back(ear_playback *playback, ear_play_state *play, int64_t frames,
                          ear_shape shape);

/* Whether the play is in the ramp of a stop that had no fade, during which nothing new begins. */
static inline bool ear_fades_is_cutting_off(const ear_play_state *play) {
    return ear_play_is_stopping(play) &&
           play->fade.ramp.end_frame - play->fade.ramp.start_frame <= EAR_RAMP_FRAMES;
}

#endif
