/* Sliders, snapshots and curves, brought together into each bus's tone. */
#ifndef EAR_PLAYBACK_MIXING_H
#define EAR_PLAYBACK_MIXING_H

#include "playback/colour.h"

typedef struct ear_bus_state {
    float slider;
    float loudness; /* its volume and slider, and those above it: what ranks a voice on it */
    ear_tone tone;
} ear_bus_state;

typedef struct ear_mixing {
    ear_bus_state *buses;
    ear_fade *snapshots;
    uint64_t parameters_read;
    int64_t due_frame; /* of the next update, or EAR_NEVER */
    bool is_mono;
} ear_mixing;

void ear_mixing_init(ear_mixing *mixing, ear_arena *arena, const ear_bank *bank);

void ear_mixing_set_volume(ear_playback *playback, const ear_command_record *command);
void ear_mixing_set_snapshot(ear_playback *playback, const ear_command_record *command);
void ear_mixing_set_mono(ear_playback *playback, const ear_command_record *command);

/* Gives the mixer each bus's tone. */
void ear_mixing_update(ear_playback *playback);

#endif
