/* Making and dropping runs, and the values that each draws. */
#ifndef EAR_PLAYBACK_RUNS_H
#define EAR_PLAYBACK_RUNS_H

#include "playback/play.h"

/* What a run's seed is used for. */
typedef enum ear_draw {
    EAR_DRAW_VOLUME,
    EAR_DRAW_PITCH,
    EAR_DRAW_DELAY,
    EAR_DRAW_FADE_IN,
    EAR_DRAW_FADE_OUT,
    EAR_DRAW_LENGTH,
    EAR_DRAW_FROM,
    EAR_DRAW_CHOICE,
    EAR_DRAW_CHILDREN, /* plus the child's ordinal */
} ear_draw;

/* The same each time that it is asked. */
ear_ticks ear_run_draw_time(const ear_run *run, ear_draw draw, ear_time_range range);

/* These give NULL if the pools are empty. The caller links a child in. */
ear_run *ear_run_make_root(ear_playback *playback, ear_play_state *play);
ear_run *ear_run_make_child(ear_playback *playback, ear_play_state *play, ear_run *parent,
                            uint32_t node);

/* The case that a switch takes now, as a link; or EAR_NONE. */
uint32_t ear_run_read_switch(const ear_playback *playback, const ear_play_state *play,
                             const ear_run *run);

/* Its turn has come. */
void ear_run_arrive(ear_play_state *play, ear_run *run);

typedef enum ear_farewell {
    EAR_FAREWELL_OVER,    /* it has played to its end, or faded out */
    EAR_FAREWELL_CUT,     /* what sounds is ramped out */
    EAR_FAREWELL_UNHEARD, /* its choices are taken back, even those that had arrived */
} ear_farewell;

/* Drops a run, those below it and those after it. NULL is ignored. */
void ear_run_drop(ear_playback *playback, ear_play_state *play, ear_run *run,
                  ear_farewell farewell);

#endif
