/* Between song time and beats. Each beat is computed from its tempo's origin, so none drifts. Times
 * are in frames, and the first tempo reaches back before its start. Any thread may call these. */
#ifndef EAR_BANK_TEMPO_H
#define EAR_BANK_TEMPO_H

#include "bank/bank.h"

/* It has at least one tempo. */
typedef struct ear_tempo_map {
    const ear_bank_tempo *tempos;
    uint32_t count;
} ear_tempo_map;

static inline ear_tempo_map ear_tempo_map_of(const ear_bank *bank, uint32_t timeline) {
    ear_span span = bank->timelines[timeline].tempos;
    return (ear_tempo_map){&bank->tempos[span.first], span.count};
}

static inline double ear_frames_of_ticks(ear_ticks ticks) {
    return (double)ticks / (double)EAR_TICKS_PER_FRAME;
}

const ear_bank_tempo *ear_tempo_at_time(ear_tempo_map map, double frames);

/* Beats count from 0, at bar 1, beat 1. */
double ear_beat_at_time(ear_tempo_map map, double frames);
double ear_time_of_beat(ear_tempo_map map, double beat);

/* Both count from 0. Before the first beat, the bar is negative. */
typedef struct ear_bar_place {
    int64_t bar;
    uint32_t beat;
} ear_bar_place;

ear_bar_place ear_place_of_beat(ear_tempo_map map, int64_t beat);

/* The first beat, from this one on, that begins a bar. */
int64_t ear_next_downbeat(ear_tempo_map map, int64_t beat);

#endif
