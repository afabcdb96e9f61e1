/* Sliders, snapshots and curves, brought together into each bus's tone. */
#ifndef EAR_PLAYBACK_MIX_MIXING_H
#define EAR_PLAYBACK_MIX_MIXING_H

#include "playback/mix/colour.h"

typedef struct ear_bus_state {
    float slider;
    ear_tone tone;
    float loudness; /* the gain of its loudest way out, to within a decibel: it ranks its voices */
    bool is_tapped; /* one of the game's effects hears it, whatever its volume */
    bool has_new_loudness;
} ear_bus_state;

typedef struct ear_mixing {
    ear_bus_state *buses;
    ear_fade *snapshots;    /* how far each is on, which its filters follow */
    ear_fade *change_gains; /* of each snapshot on each of its buses */
    uint64_t parameters_read;
    int64_t due_frame; /* of the next update, or EAR_NEVER */
    bool is_mono;
} ear_mixing;

void ear_mixing_init(ear_mixing *mixing, ear_arena *arena, const ear_bank *bank);

void ear_mixing_set_volume(ear_playback *playback, const ear_command_record *command);
void ear_mixing_set_snapshot(ear_playback *playback, const ear_command_record *command);
void ear_mixing_set_mono(ear_playback *playback, const ear_command_record *command);

/* Gives the mixer each bus's tone, if that is due. Returns whether it was. */
bool ear_mixing_update(ear_playback *playback);

#endif
