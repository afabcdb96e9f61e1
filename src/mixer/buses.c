#include "mixer/buses.h"

void ear_buses_init(ear_buses *buses, ear_arena *arena, const ear_bank *bank) {
    buses->bank = bank;
    buses->buses = EAR_NEW(arena, ear_bus, bank->header->buses.count);
    for (uint32_t i = 0; i < bank->header->buses.count && !arena->failed; i++) {
        buses->buses[i].gain = ear_gain_of_db(bank->buses[i].volume_db);
    }
}

ear_stereo_step *ear_buses_input(ear_buses *buses, uint32_t bus) {
    ear_bus *state = &buses->buses[bus];
    if (!state->is_fed) {
        state->is_fed = true;
        state->input = (ear_stereo_step){0};
    }
    return &state->input;
}

static void add_scaled(ear_stereo_step *restrict into, const ear_stereo_step *restrict from,
                       float gain) {
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < EAR_STEP_FRAMES; i++) {
            into->sides[side][i] += from->sides[side][i] * gain;
        }
    }
}

const ear_stereo_step *ear_buses_mix(ear_buses *buses) {
    buses->output = (ear_stereo_step){0};
    for (uint32_t i = buses->bank->header->buses.count; i-- > 0;) {
        ear_bus *bus = &buses->buses[i];
        uint32_t parent = buses->bank->buses[i].parent;
        if (bus->is_fed) {
            add_scaled(parent == EAR_NONE ? &buses->output : ear_buses_input(buses, parent),
                       &bus->input, bus->gain);
            bus->is_fed = false;
        }
    }
    return &buses->output;
}
