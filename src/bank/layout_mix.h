/* A bank's records of parameters, curves, limits, buses and snapshots. */
#ifndef EAR_BANK_LAYOUT_MIX_H
#define EAR_BANK_LAYOUT_MIX_H

#include "bank/layout_values.h"

/* The first is always `distance`. */
typedef struct ear_bank_parameter {
    uint32_t name;
    float default_value;
    ear_range range;
    ear_ticks glide_ticks;
    uint32_t when; /* a value, or EAR_NONE. While that is the global one, this is 1 and else 0 */
    uint32_t reserved;
} ear_bank_parameter;

/* What a curve drives, and the unit of its points. */
typedef enum ear_curve_target {
    EAR_CURVE_VOLUME,   /* amplitude */
    EAR_CURVE_PITCH,    /* semitones */
    EAR_CURVE_LOWPASS,  /* octaves */
    EAR_CURVE_HIGHPASS, /* octaves */
    EAR_CURVE_PAN,
    EAR_CURVE_TARGET_COUNT
} ear_curve_target;

typedef struct ear_bank_curve {
    uint16_t target;
    uint16_t shape; /* an ear_shape; only a volume has `power` or `decibels` */
    uint32_t parameter;
    ear_span points; /* in rising order of x. None for a pitch that has `recorded` */
    float recorded;  /* above 0: the value at which the pitch is the file's own */
} ear_bank_curve;

typedef struct ear_bank_point {
    float x;
    float y;
} ear_bank_point;

typedef enum ear_steal {
    EAR_STEAL_NONE, /* also a queue's, unless it names another */
    EAR_STEAL_OLDEST,
    EAR_STEAL_QUIETEST,
} ear_steal;

typedef struct ear_bank_limit {
    uint32_t count; /* 0 for no limit */
    uint16_t is_per_object;
    uint16_t steal;
    ear_ticks queue_ticks; /* 0 for no queue */
} ear_bank_limit;

/* The first is `master`, whose parent is EAR_NONE. Any other comes after its parent, and after the
 * buses that it sends to. Its sound goes through its effects, then its filters and volume, and then
 * to its parent and its sends. */
typedef struct ear_bank_bus {
    uint32_t name;
    uint32_t parent;
    float volume_db;
    float lowpass_octaves;
    float highpass_octaves;
    uint32_t reserved;
    ear_span curves; /* of volume and filters, on global parameters */
    ear_span sends;
    ear_span ducks;
    ear_span effects;
    ear_bank_limit limit;
} ear_bank_bus;

typedef struct ear_bank_send {
    uint32_t bus;
    float volume_db;
} ear_bank_send;

typedef struct ear_bank_duck {
    uint32_t by_bus;
    float volume_db;
    ear_ticks attack_ticks;
    ear_ticks release_ticks;
} ear_bank_duck;

/* A built-in effect has every setting of its kind, in the order of dsp/effect_kinds.h. */
typedef struct ear_bank_effect {
    uint32_t kind; /* an ear_effect_kind, or EAR_NONE for one of the game's */
    uint32_t name;
    ear_span settings;
} ear_bank_effect;

typedef struct ear_bank_effect_setting {
    uint32_t name;
    float value;
} ear_bank_effect_setting;

typedef struct ear_bank_snapshot {
    uint32_t name;
    ear_span changes;
} ear_bank_snapshot;

typedef struct ear_bank_bus_change {
    uint32_t bus;
    float volume_db;
    float lowpass_octaves;
    float highpass_octaves;
} ear_bank_bus_change;

#endif
