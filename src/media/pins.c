#include "media/pins.h"

void ear_pins_init(ear_pins *pins, ear_arena *arena, ear_exchange *exchange) {
    *pins = (ear_pins){.exchange = exchange};
    pins->units = EAR_NEW(arena, ear_pin, exchange->unit_count);
    ear_worklist_init(&pins->changed, arena, exchange->unit_count);
}

void ear_pins_add(ear_pins *pins, uint32_t unit) {
    ear_pin *pin = &pins->units[unit];
    pin->count++;
    if (!pin->is_ready) {
        pin->is_fresh = true;
        pin->failure = EAR_REASON_NONE;
        pins->misses++;
    }
    ear_worklist_add(&pins->changed, unit);
}

void ear_pins_drop(ear_pins *pins, uint32_t unit) {
    pins->units[unit].count--;
    ear_worklist_add(&pins->changed, unit);
}

bool ear_pins_consider_eviction(ear_pins *pins, uint32_t unit) {
    ear_pin *pin = &pins->units[unit];
    pin->is_ready = pin->count > 0;
    pin->verdict = pin->is_ready ? EAR_VERDICT_KEEP : EAR_VERDICT_EVICT;
    ear_worklist_add(&pins->changed, unit);
    return !pin->is_ready;
}

void ear_pins_send(ear_pins *pins) {
    ear_ring *ring = &pins->exchange->wants;
    while (pins->changed.count > 0 && ear_ring_room(ring) > 0) {
        uint32_t unit = ear_worklist_take(&pins->changed);
        ear_pin *pin = &pins->units[unit];
        ear_ring_write(ring, &(ear_want){.index = unit,
                                         .count = pin->count,
                                         .is_fresh = pin->is_fresh,
                                         .verdict = (ear_verdict)pin->verdict});
        pin->is_fresh = false;
        pin->verdict = EAR_VERDICT_NONE;
    }
}
