/* The keys of a project's sections and nodes, and the structs that they are read into. */
#ifndef EAR_TOOLS_SCHEMA_H
#define EAR_TOOLS_SCHEMA_H

#include "project/schema_mix.h"
#include "project/schema_music.h"

/* Each lists a doc_value for every file that has the section. */
typedef struct section_fields {
    GPtrArray *include;
    GPtrArray *languages;
    GPtrArray *settings;
    GPtrArray *switches;
    GPtrArray *parameters;
    GPtrArray *buses;
    GPtrArray *snapshots;
    GPtrArray *signals;
    GPtrArray *groups;
    GPtrArray *events;
} section_fields;

typedef struct setting_fields {
    model_range voices;
    model_range instances;
    model_range memory_bytes;
    model_range keep_s;
    const doc_value *occlusion;
} setting_fields;

typedef struct switch_fields {
    const doc_value *values;
    const doc_value *default_value;
} switch_fields;

typedef struct encoding_fields {
    model_range quality;
} encoding_fields;

enum {
    LOADING_ALWAYS,
    LOADING_ON_REFERENCE
};

typedef struct node_fields {
    model_node node;
    const doc_value *content; /* the value of the key that gives its kind */
    const doc_value *cases;
    const doc_value *default_value;
    model_range weight;
    model_range bars;
    const doc_value *needs;
    const doc_value *timeline;
    const doc_value *transition;
    const doc_value *transitions;

    model_range id;
    uint32_t loading;
    model_choice preload;
    model_time_range patience;
    model_time_range cooldown;
    model_range priority;
    uint32_t sync;
    model_limit limit;
    model_rolloff distance;
    const doc_value *cone;
    model_range doppler;
} node_fields;

extern const char *const ENCODING_WORDS[];

extern const field_table SECTION_TABLE;
extern const field_table SETTING_TABLE;
extern const field_table SWITCH_TABLE;
extern const field_table ENCODING_TABLE;

/* It starts with the kinds, in the order of model_kind. */
extern const field_table NODE_TABLE;
#define NODE_KIND_COUNT (MODEL_EVENT + 1)

/* With an empty list for each section. */
section_fields schema_new_sections(arena *memory);

#endif
