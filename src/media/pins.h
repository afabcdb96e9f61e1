/* The audio thread's view of what is in memory. A unit that is pinned is fetched, and stays. */
#ifndef EAR_MEDIA_PINS_H
#define EAR_MEDIA_PINS_H

#include "base/pool.h"
#include "media/exchange.h"

typedef struct ear_pin {
    uint32_t count;
    bool is_ready;
    bool is_fresh;
    bool is_carried; /* one pin is for the ramps of the bank before */
    uint8_t verdict;
    uint8_t failure; /* an ear_reason */
} ear_pin;

typedef struct ear_pins {
    ear_exchange *exchange;
    ear_pin *units;
    ear_worklist changed;
    uint64_t misses; /* pins so far of units that were not ready */
} ear_pins;

void ear_pins_init(ear_pins *pins, ear_arena *arena, ear_exchange *exchange);

void ear_pins_add(ear_pins *pins, uint32_t unit);
void ear_pins_drop(ear_pins *pins, uint32_t unit);

/* Answers the loader's request. True if the unit has gone. */
bool ear_pins_consider_eviction(ear_pins *pins, uint32_t unit);

/* Writes what has changed, as far as the ring has room. The caller publishes. */
void ear_pins_send(ear_pins *pins);

/* The first channel of a stretch, or NULL if it is not in memory. */
static inline const int16_t *ear_pins_samples(const ear_pins *pins, const ear_stretch *stretch) {
    if (!pins->units[stretch->unit].is_ready) {
        return NULL;
    }
    return pins->exchange->samples[stretch->unit] + stretch->offset_samples;
}

#endif
