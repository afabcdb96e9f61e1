/* The tree of buses. One that nothing feeds in a step, and that has no tail, is passed over. */
#ifndef EAR_MIXER_BUSES_H
#define EAR_MIXER_BUSES_H

#include "mixer/ducks.h"
#include "mixer/effect_chain.h"
#include "mixer/meter.h"
#include "mixer/tone_filters.h"

typedef struct ear_bus {
    bool is_fed;    /* so far in this step */
    bool was_mixed; /* in the last step */
    bool rings;
    bool is_settled; /* its glides are at rest, and its filters open */
    ear_glide gain;
    ear_effect_chain effects;
    ear_bus_meter meter;
} ear_bus;

typedef struct ear_buses {
    const ear_bank *bank;
    ear_simd simd;
    ear_bus *buses;
    ear_stereo_step *inputs;
    ear_tone_filters *filters;
    float *send_gains;
    ear_ducks ducks;
    ear_glide mono; /* how far each side has gone to the middle */
    bool rings;
} ear_buses;

/* False if the arena or one of the game's effects failed. They must be destroyed either way. */
bool ear_buses_init(ear_buses *buses, ear_arena *arena, const ear_bank *bank,
                    const ear_config *config, ear_simd simd);
void ear_buses_destroy(ear_buses *buses);

/* These two jump, whatever the onset, if there has been no sound. */
void ear_buses_set_tone(ear_buses *buses, uint32_t bus, ear_tone tone, ear_onset onset);
void ear_buses_set_mono(ear_buses *buses, bool is_mono, ear_onset onset);

/* What to add this step's sound to. */
static inline ear_stereo_step *ear_buses_input(ear_buses *buses, uint32_t bus) {
    if (!buses->buses[bus].is_fed) {
        buses->buses[bus].is_fed = true;
        buses->inputs[bus] = (ear_stereo_step){0};
    }
    return &buses->inputs[bus];
}

/* Sums the step that begins at `frame` up to the master, and starts the next. */
void ear_buses_mix(ear_buses *buses, int64_t frame, ear_stereo_step *output);

#endif
