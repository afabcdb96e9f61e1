/* Events and their leaves. */
#include "bank/checks.h"

#define MAX_PRIORITY 100U
#define MAX_DOPPLER 4.0

static bool cone_ok(ear_bank_cone cone) {
    return range_ok((ear_range){cone.outside_cosine, cone.inside_cosine}, -1, 1) &&
           gain_ok(cone.volume_db) && corner_ok(cone.lowpass_octaves);
}

static bool event_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_event *event = &bank->events[index];
    return event->name < COUNT(text) && event->root < COUNT(nodes) &&
           within(event->leaves, COUNT(leaves)) &&
           indices_below(bank, event->played, COUNT(events)) &&
           optional(event->priority, MAX_PRIORITY + 1) && play_sync_ok(event->sync) &&
           distance_ok(event->near_m, event->far_m) && between(event->doppler, 0, MAX_DOPPLER) &&
           cone_ok(event->cone) && limit_ok(event->limit) && time_ok(event->patience_ticks) &&
           time_ok(event->cooldown_ticks) && time_ok(event->foresight_ticks);
}

static bool leaf_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_leaf *leaf = &bank->leaves[index];
    return leaf->event < COUNT(events) && leaf->gate_count <= leaf->values.count &&
           indices_below(bank, leaf->values, COUNT(values)) &&
           indices_below(bank, leaf->files, COUNT(files));
}

bool ear_check_events(const ear_bank *bank) {
    return all_ok(bank, COUNT(events), event_ok) && all_ok(bank, COUNT(leaves), leaf_ok);
}
