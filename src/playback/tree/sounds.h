/* A sound's life, its colour, and its place in its file. */
#ifndef EAR_PLAYBACK_TREE_SOUNDS_H
#define EAR_PLAYBACK_TREE_SOUNDS_H

#include "playback/mix/colour.h"
#include "playback/tree/plan.h"

/* A loop that is to ring out stops going round this long before its last seam. */
#define EAR_LAST_LAP_FRAMES 64

/* NULL if the pool is empty. */
ear_sound *ear_sound_make(ear_playback *playback, ear_play_state *play, ear_run *run);

void ear_sound_drop(ear_playback *playback, ear_sound *sound, bool ramps_out);

/* Brings its tone up to date, and its voice's. Its pitch is left to the next plan. */
ear_colour ear_sound_colour(ear_playback *playback, ear_sound *sound);

/* The same, and quicker, when only its place has changed. */
void ear_sound_follow_move(ear_playback *playback, ear_sound *sound);

/* Brings its cursor up to the play's time, and returns where it ends. */
ear_seam ear_sound_plan(ear_pass *pass, ear_sound *sound, bool is_joined);

/* The time at which its cursor stands, exactly. */
ear_ticks ear_sound_cursor_ticks(const ear_sound *sound);

/* Gives up its voice, if it has one, without a click. */
void ear_sound_fall_silent(ear_playback *playback, ear_sound *sound);

#endif
