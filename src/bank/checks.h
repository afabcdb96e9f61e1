/* What the parts of validation share. Each check is written so that NaN fails it. */
#ifndef EAR_BANK_CHECKS_H
#define EAR_BANK_CHECKS_H

#include "bank/validate.h"

#include <float.h>

#define COUNT(table) (bank->header->table.count)

/* The topics, in the order in which they must run: each may trust those before it. */
bool ear_check_media(const ear_bank *bank);
bool ear_check_names(const ear_bank *bank);
bool ear_check_curves(const ear_bank *bank);
bool ear_check_mix(const ear_bank *bank);
bool ear_check_timelines(const ear_bank *bank);
bool ear_check_commands(const ear_bank *bank);
bool ear_check_nodes(const ear_bank *bank);
bool ear_check_events(const ear_bank *bank);

typedef bool (*record_check)(const ear_bank *bank, uint32_t index);

static inline bool all_ok(const ear_bank *bank, uint32_t count, record_check check) {
    for (uint32_t i = 0; i < count; i++) {
        if (!check(bank, i)) {
            return false;
        }
    }
    return true;
}

static inline bool within(ear_span span, uint32_t count) {
    return span.first <= count && span.count <= count - span.first;
}

static inline bool optional(uint32_t index, uint32_t count) {
    return index == EAR_NONE || index < count;
}

static inline bool indices_below(const ear_bank *bank, ear_span span, uint32_t count) {
    if (!within(span, COUNT(indices))) {
        return false;
    }
    for (uint32_t i = 0; i < span.count; i++) {
        if (bank->indices[span.first + i] >= count) {
            return false;
        }
    }
    return true;
}

static inline bool range_ok(ear_range range, double low, double high) {
    return range.low >= low && range.high >= range.low && range.high <= high;
}

static inline bool time_ok(ear_ticks ticks) {
    return ticks >= 0 && ticks <= ear_ticks_of_seconds(EAR_MAX_TIME_S);
}

static inline bool times_ok(ear_time_range range) {
    return time_ok(range.low) && time_ok(range.high) && range.low <= range.high;
}

static inline bool is_value_of(const ear_bank *bank, uint32_t value, uint32_t owner) {
    return value < COUNT(values) && bank->values[value].owner == owner;
}

static inline bool between(double number, double low, double high) {
    return number >= low && number <= high;
}

static inline bool gain_ok(float db) {
    return between(db, EAR_OFF_DB, EAR_MAX_GAIN_DB);
}

static inline bool corner_ok(float octaves) {
    return between(octaves, EAR_OPEN_HIGHPASS_OCTAVES, EAR_OPEN_LOWPASS_OCTAVES);
}

static inline bool shape_ok(uint32_t shape) {
    return shape <= EAR_SHAPE_DECIBELS;
}

/* A play's, in an event or in a `do`. */
static inline bool play_sync_ok(uint32_t sync) {
    return sync <= EAR_SYNC_BAR && sync != EAR_SYNC_END;
}

static inline bool distance_ok(float near_m, float far_m) {
    return far_m == 0 ? near_m == 0 : near_m >= 0 && near_m < far_m && far_m <= FLT_MAX;
}

static inline bool limit_ok(ear_bank_limit limit) {
    return limit.is_per_object <= 1 && limit.steal <= EAR_STEAL_QUIETEST &&
           time_ok(limit.queue_ticks);
}

#endif
