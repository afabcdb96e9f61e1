#include "mixer/buses.h"

bool ear_buses_init(ear_buses *buses, ear_arena *arena, const ear_bank *bank,
                    const ear_config *config, ear_simd simd) {
    uint32_t count = bank->header->buses.count;
    *buses = (ear_buses){.bank = bank, .simd = simd};
    buses->buses = EAR_NEW(arena, ear_bus, count);
    buses->inputs = EAR_NEW_ALIGNED(arena, ear_stereo_step, count);
    buses->filters = EAR_NEW(arena, ear_tone_filters, count);
    buses->send_gains = EAR_NEW(arena, float, bank->header->sends.count);
    ear_ducks_init(&buses->ducks, arena, bank);
    if (arena->failed) {
        return false;
    }
    for (uint32_t i = 0; i < bank->header->sends.count; i++) {
        buses->send_gains[i] = ear_gain_of_db(bank->sends[i].volume_db);
    }
    for (uint32_t i = 0; i < count; i++) {
        const ear_bank_bus *bus = &bank->buses[i];
        ear_tone tone = {ear_gain_of_db(bus->volume_db), 0, bus->lowpass_octaves,
                         bus->highpass_octaves};
        ear_tone_filters_init(&buses->filters[i]);
        ear_buses_set_tone(buses, i, tone, EAR_ONSET_JUMP);
        if (!ear_effect_chain_init(&buses->buses[i].effects, arena, bank, bus->effects, config,
                                   simd)) {
            return false;
        }
    }
    return true;
}

void ear_buses_destroy(ear_buses *buses) {
    for (uint32_t i = 0; buses->buses && i < buses->bank->header->buses.count; i++) {
        ear_effect_chain_destroy(&buses->buses[i].effects);
    }
}

void ear_buses_set_tone(ear_buses *buses, uint32_t bus, ear_tone tone, ear_onset onset) {
    ear_bus *state = &buses->buses[bus];
    onset = state->was_mixed ? onset : EAR_ONSET_JUMP;
    ear_glide_aim(&state->gain, tone.gain, onset);
    ear_tone_filters_aim(&buses->filters[bus], tone, onset);
    state->is_settled = false;
}

void ear_buses_set_mono(ear_buses *buses, bool is_mono, ear_onset onset) {
    bool was_mixed = buses->buses[EAR_MASTER_BUS].was_mixed;
    ear_glide_aim(&buses->mono, is_mono ? 1 : 0, was_mixed ? onset : EAR_ONSET_JUMP);
}

/* Leaves what goes out of the bus in its input. Returns whether that is more than silence. */
static bool shape(ear_buses *buses, uint32_t index, int64_t frame) {
    ear_bus *bus = &buses->buses[index];
    bool has_sound = bus->is_fed;
    ear_stereo_step *step = ear_buses_input(buses, index);
    bus->rings = ear_effect_chain_run(&bus->effects, step, has_sound, frame);
    if (!bus->is_settled) {
        ear_tone_job job = {&buses->filters[index], {step->sides[0], step->sides[1]}};
        ear_stereo_step spare;
        ear_tone_filters_run(buses->simd, &job, 1, &spare, 0, EAR_STEP_FRAMES);
        bus->rings |= ear_tone_filters_ring(&buses->filters[index]);
    }
    const ear_ducked_bus *ducked = &buses->ducks.buses[index];
    float first = bus->gain.from * ducked->gain_from;
    float last = bus->gain.to * ducked->gain_to;
    if (first == 0 && last == 0) {
        return false;
    }
    for (size_t side = 0; side < 2 && (first != 1 || last != 1); side++) {
        ear_scale(step->sides[side], ear_slope_between(first, last, EAR_STEP_FRAMES),
                  EAR_STEP_FRAMES);
    }
    return true;
}

static void add_step(ear_simd simd, ear_stereo_step *into, const ear_stereo_step *from,
                     float gain) {
    for (size_t side = 0; side < 2; side++) {
        ear_add_scaled(simd, into->sides[side], from->sides[side], (ear_slope){gain, 0},
                       EAR_STEP_FRAMES);
    }
}

static void pass_on(ear_buses *buses, uint32_t index, ear_stereo_step *output) {
    const ear_bank_bus *bus = &buses->bank->buses[index];
    const ear_stereo_step *step = &buses->inputs[index];
    add_step(buses->simd, bus->parent == EAR_NONE ? output : ear_buses_input(buses, bus->parent),
             step, 1);
    for (uint32_t i = bus->sends.first; i < bus->sends.first + bus->sends.count; i++) {
        if (buses->send_gains[i] > 0) {
            add_step(buses->simd, ear_buses_input(buses, buses->bank->sends[i].bus), step,
                     buses->send_gains[i]);
        }
    }
}

static void mix_bus(ear_buses *buses, uint32_t index, int64_t frame, ear_stereo_step *output) {
    ear_bus *bus = &buses->buses[index];
    bus->was_mixed = bus->is_fed || bus->rings;
    if (bus->was_mixed && shape(buses, index, frame)) {
        pass_on(buses, index, output);
        ear_meter_feed(&bus->meter, &buses->inputs[index]);
    } else if (bus->meter.is_moving) {
        ear_meter_feed(&bus->meter, NULL);
    }
    if (!bus->is_settled) {
        bool moves = ear_glide_next_step(&bus->gain);
        bus->is_settled = !ear_tone_filters_next_step(&buses->filters[index]) && !moves;
    }
    bus->is_fed = false;
}

static void fold_to_mono(const ear_glide *mono, ear_stereo_step *step) {
    for (uint32_t i = 0; i < EAR_STEP_FRAMES; i++) {
        float across = ear_glide_at(mono, i) / 2;
        float left = step->sides[0][i];
        float right = step->sides[1][i];
        step->sides[0][i] = left * (1 - across) + right * across;
        step->sides[1][i] = right * (1 - across) + left * across;
    }
}

void ear_buses_mix(ear_buses *buses, int64_t frame, ear_stereo_step *output) {
    uint32_t count = buses->bank->header->buses.count;
    for (uint32_t i = 0; i < count; i++) {
        buses->ducks.buses[i].has_voice = buses->buses[i].is_fed;
        buses->ducks.buses[i].is_off = buses->buses[i].gain.to == 0;
    }
    *output = (ear_stereo_step){0};
    buses->rings = false;
    for (uint32_t i = count; i-- > 0;) {
        mix_bus(buses, i, frame, output);
        buses->rings |= buses->buses[i].rings;
    }
    if (buses->mono.from > 0 || buses->mono.to > 0) {
        fold_to_mono(&buses->mono, output);
    }
    ear_glide_next_step(&buses->mono);
    ear_ducks_next_step(&buses->ducks);
}
