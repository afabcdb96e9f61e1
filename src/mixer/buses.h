/* The tree of buses. One that nothing feeds in a step costs nothing. */
#ifndef EAR_MIXER_BUSES_H
#define EAR_MIXER_BUSES_H

#include "bank/bank.h"
#include "base/memory.h"

typedef struct ear_stereo_step {
    float sides[2][EAR_STEP_FRAMES];
} ear_stereo_step;

typedef struct ear_bus {
    ear_stereo_step input;
    bool is_fed;
    float gain;
} ear_bus;

typedef struct ear_buses {
    const ear_bank *bank;
    ear_bus *buses;
    ear_stereo_step output;
} ear_buses;

void ear_buses_init(ear_buses *buses, ear_arena *arena, const ear_bank *bank);

/* What to add this step's sound to. */
ear_stereo_step *ear_buses_input(ear_buses *buses, uint32_t bus);

/* Sums the step up to the master, and starts the next. */
const ear_stereo_step *ear_buses_mix(ear_buses *buses);

#endif
