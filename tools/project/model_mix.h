/* The part of a model that describes the mix: parameters, curves, buses and snapshots. */
#ifndef EAR_TOOLS_MODEL_MIX_H
#define EAR_TOOLS_MODEL_MIX_H

#include "project/model_values.h"

typedef struct model_parameter {
    const char *name;
    text_place place;
    uint32_t index;
    double low;
    double high;
    double default_value;
    double glide_s;
    const struct model_switch *when_switch; /* NULL for one that the game sets */
    uint32_t when_value;                    /* in that switch's `values` */
} model_parameter;

typedef struct model_point {
    double x;
    double y; /* as written: decibels (EAR_OFF_DB for `off`), semitones, hertz or a pan */
} model_point;

typedef struct model_curve {
    text_place place;
    ear_curve_target target;
    ear_shape shape; /* never the default */
    const model_parameter *parameter;
    GArray *points;  /* model_point, in rising order of x; empty only with `recorded` */
    double recorded; /* above 0 for a pitch in proportion */
} model_curve;

/* What curves can drive. A property that has curves is not `given`. */
typedef struct model_sound {
    model_range volume_db;
    model_range pitch_st;
    model_range lowpass_hz;
    model_range highpass_hz;
    model_range pan;
    GArray *curves; /* model_curve; NULL for none */
} model_sound;

/* An event's `distance`. */
typedef struct model_rolloff {
    model_range metres;
    GArray *curves; /* NULL for the natural fall, or else one model_curve */
} model_rolloff;

typedef struct model_limit {
    uint32_t count; /* 0 for no limit */
    bool is_per_object;
    ear_steal steal;
    double queue_s; /* 0 for no queue */
} model_limit;

typedef struct model_send {
    const struct model_bus *bus;
    double volume_db;
} model_send;

typedef struct model_duck {
    const struct model_bus *by;
    double volume_db;
    double attack_s;
    double release_s;
} model_duck;

typedef struct model_effect_setting {
    const char *name;
    double value;
} model_effect_setting;

/* A built-in one has every setting of its kind, in the order and the units of effect_kinds.h. */
typedef struct model_effect {
    text_place place;
    uint32_t kind;    /* an ear_effect_kind, or EAR_NONE for one of the game's */
    const char *name; /* the kind's, or the game's name for it */
    GArray *settings; /* model_effect_setting */
} model_effect;

typedef struct model_bus {
    const char *name;
    text_place place;
    uint32_t index;
    const struct model_bus *parent; /* NULL for master */
    model_sound sound;              /* fixed, with neither pitch nor pan */
    GArray *sends;                  /* model_send; these three may be empty, but are never NULL */
    GArray *ducks;                  /* model_duck */
    GArray *effects;                /* model_effect */
    model_limit limit;
    model_encoding encoding; /* its own, else its parent's */
} model_bus;

typedef struct model_bus_change {
    const model_bus *bus;
    double volume_db;
    model_range lowpass_hz; /* fixed, as is the next */
    model_range highpass_hz;
} model_bus_change;

typedef struct model_snapshot {
    const char *name;
    text_place place;
    uint32_t index;
    GArray *changes; /* model_bus_change */
} model_snapshot;

#endif
