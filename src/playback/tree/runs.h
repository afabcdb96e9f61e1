/* Making and dropping runs, and the values that each draws. */
#ifndef EAR_PLAYBACK_TREE_RUNS_H
#define EAR_PLAYBACK_TREE_RUNS_H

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
    EAR_DRAW_LOWPASS,
    EAR_DRAW_HIGHPASS,
    EAR_DRAW_PAN,
    EAR_DRAW_ANGLE, /* these three are a scatter's, for this child */
    EAR_DRAW_RADIUS,
    EAR_DRAW_INTERVAL,
    EAR_DRAW_CHILDREN = 64, /* plus the child's ordinal */
} ear_draw;

/* The same each time that they are asked. */
float ear_run_draw(const ear_run *run, ear_draw draw, ear_range range);
ear_ticks ear_run_draw_time(const ear_run *run, ear_draw draw, ear_time_range range);

/* The shape that was asked for, else that of the run or the nearest above it. */
ear_shape ear_run_fade_shape(const ear_bank *bank, const ear_run *run, ear_shape asked);

/* The earliest sync point at which it, or a run above it, gives way; or EAR_NEVER. */
ear_ticks ear_run_leave_at(const ear_run *run);

/* Where its audio begins and ends, as last planned, counting pickups and tails below it. */
ear_ticks ear_run_first_start(const ear_run *run);
ear_ticks ear_run_last_end(const ear_run *run);

static inline bool ear_node_picks_one(const ear_bank_node *node) {
    return node->kind == EAR_NODE_RANDOM || node->kind == EAR_NODE_SHUFFLE ||
           node->kind == EAR_NODE_CYCLE;
}

static inline bool ear_node_follows(const ear_bank *bank, const ear_bank_node *node) {
    return node->kind == EAR_NODE_SWITCH && bank->extras[node->extra].transitions.count > 0;
}

ear_chooser ear_run_chooser(ear_playback *playback, const ear_play_state *play, const ear_run *run);

/* These give NULL if the pools are empty. The caller links a child in. */
ear_run *ear_run_make_root(ear_playback *playback, ear_play_state *play);
ear_run *ear_run_make_child(ear_playback *playback, ear_play_state *play, ear_run *parent,
                            uint32_t node, ear_role role);

/* Takes what comes from above again, for it and those below it, after it has changed parents. */
void ear_run_inherit(const ear_play_state *play, ear_run *run);

/* The value that a switch node finds now, and its case as a link. Either may be EAR_NONE. */
uint32_t ear_switch_value(const ear_playback *playback, const ear_play_state *play,
                          const ear_bank_node *node);
uint32_t ear_switch_case(const ear_bank *bank, const ear_bank_node *node, uint32_t value);

/* The link that the run took before a seek, or EAR_NONE. */
uint32_t ear_run_kept_link(const ear_play_state *play, const ear_run *run);

/* Its choice now stands, and so do those above it. */
void ear_run_arrive(const ear_bank *bank, ear_play_state *play, ear_run *run);

/* Puts a new run under way, as if its turn had come at that time. */
void ear_run_place(ear_playback *playback, ear_play_state *play, ear_run *run, ear_ticks turn);

typedef enum ear_farewell {
    EAR_FAREWELL_OVER,    /* it has played to its end, or faded out */
    EAR_FAREWELL_CUT,     /* what sounds is ramped out */
    EAR_FAREWELL_UNHEARD, /* its choices are taken back, even those that had arrived */
} ear_farewell;

/* Drops a run, those below it and those after it. NULL is ignored. */
void ear_run_drop(ear_playback *playback, ear_play_state *play, ear_run *run,
                  ear_farewell farewell);

/* Takes just that one out of its parent's children, and drops it. */
void ear_run_remove(const ear_pass *pass, ear_run **link, ear_farewell farewell);

#endif
