#include "mixer/ducks.h"

#include "mixer/glide.h"

/* A duck to `off` goes this far in its attack, and the rest at its end. */
#define DEEPEST_GLIDE_DB (-60.0)

void ear_ducks_init(ear_ducks *ducks, ear_arena *arena, const ear_bank *bank) {
    ducks->bank = bank;
    ducks->buses = EAR_NEW(arena, ear_ducked_bus, bank->header->buses.count);
    for (uint32_t i = 0; i < bank->header->buses.count && !arena->failed; i++) {
        ducks->buses[i] = (ear_ducked_bus){.gain_from = 1, .gain_to = 1};
        if (bank->buses[i].ducks.count > 0) {
            ducks->buses[i].depths = EAR_NEW(arena, double, bank->buses[i].ducks.count);
        }
    }
}

/* Leaves `has_voice` set on each bus through which a voice gets all the way out. */
static void trace_voices(ear_ducks *ducks) {
    const ear_bank *bank = ducks->bank;
    ear_ducked_bus *buses = ducks->buses;
    for (uint32_t i = EAR_MASTER_BUS + 1; i < bank->header->buses.count; i++) {
        buses[i].is_off |= buses[bank->buses[i].parent].is_off;
    }
    for (uint32_t i = bank->header->buses.count; i-- > 0;) {
        buses[i].has_voice &= !buses[i].is_off;
        if (buses[i].has_voice && i != EAR_MASTER_BUS) {
            buses[bank->buses[i].parent].has_voice = true;
        }
    }
}

static double depth_per_step(ear_ticks ticks) {
    int64_t frames = ear_max(ear_nearest_frame(ticks), EAR_GLIDE_STEPS * EAR_STEP_FRAMES);
    return EAR_STEP_FRAMES / (double)frames;
}

/* Returns its volume. */
static double move_duck(const ear_bank_duck *duck, bool holds, double *depth) {
    double change =
        holds ? depth_per_step(duck->attack_ticks) : -depth_per_step(duck->release_ticks);
    *depth = ear_clamp(*depth + change, 0, 1);
    bool glides_to_off = *depth < 1 && duck->volume_db <= EAR_OFF_DB;
    return *depth * (glides_to_off ? DEEPEST_GLIDE_DB : duck->volume_db);
}

void ear_ducks_next_step(ear_ducks *ducks) {
    const ear_bank *bank = ducks->bank;
    if (bank->header->ducks.count == 0) {
        return;
    }
    trace_voices(ducks);
    for (uint32_t i = 0; i < bank->header->buses.count; i++) {
        ear_ducked_bus *bus = &ducks->buses[i];
        ear_span own = bank->buses[i].ducks;
        double volume_db = 0;
        for (uint32_t k = 0; k < own.count; k++) {
            const ear_bank_duck *duck = &bank->ducks[own.first + k];
            volume_db += move_duck(duck, ducks->buses[duck->by_bus].has_voice, &bus->depths[k]);
        }
        bus->gain_from = bus->gain_to;
        if (volume_db != bus->volume_db) {
            bus->volume_db = volume_db;
            bus->gain_to = ear_gain_of_db(volume_db);
        }
    }
}

void ear_ducks_take_over(ear_ducks *ducks, const ear_ducks *old, const uint32_t *buses) {
    for (uint32_t i = 0; i < old->bank->header->buses.count; i++) {
        uint32_t count = buses[i] != EAR_NONE ? ducks->bank->buses[buses[i]].ducks.count : 0;
        if (count == 0) {
            continue;
        }
        ear_ducked_bus *bus = &ducks->buses[buses[i]];
        bus->volume_db = old->buses[i].volume_db;
        bus->gain_from = old->buses[i].gain_from;
        bus->gain_to = old->buses[i].gain_to;
        for (uint32_t k = 0; k < count && k < old->bank->buses[i].ducks.count; k++) {
            bus->depths[k] = old->buses[i].depths[k];
        }
    }
}
