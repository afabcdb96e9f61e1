/* The keys that describe the mix, and the structs that they are read into. */
#ifndef EAR_TOOLS_SCHEMA_MIX_H
#define EAR_TOOLS_SCHEMA_MIX_H

#include "project/fields.h"

typedef struct parameter_fields {
    model_range range;
    model_range default_value;
    model_range glide_s;
    const doc_value *when;
} parameter_fields;

typedef struct bus_fields {
    const doc_value *parent;
    model_sound sound;
    const doc_value *sends;
    const doc_value *ducks;
    const doc_value *effects;
    model_limit limit;
    model_encoding encoding;
} bus_fields;

typedef struct duck_fields {
    const doc_value *by;
    model_range volume_db;
    model_range attack_s;
    model_range release_s;
} duck_fields;

typedef struct limit_fields {
    model_range count;
    uint32_t is_per_object;
    uint32_t steal;
    model_range queue_s;
} limit_fields;

typedef struct change_fields {
    model_range volume_db;
    model_range lowpass_hz;
    model_range highpass_hz;
} change_fields;

typedef struct cone_fields {
    model_range inside_degrees;
    model_range outside_degrees;
    model_range volume_db;
    model_range lowpass_hz;
} cone_fields;

typedef struct occlusion_fields {
    model_range volume_db;
    model_range lowpass_hz;
} occlusion_fields;

/* By ear_shape. */
extern const char *const SHAPE_WORDS[];

extern const field_table PARAMETER_TABLE;
extern const field_table BUS_TABLE;
extern const field_table DUCK_TABLE;
extern const field_table LIMIT_TABLE;
extern const field_table CHANGE_TABLE;
extern const field_table CONE_TABLE;
extern const field_table OCCLUSION_TABLE;

#endif
