/* Every key of a project, and the structs that they are read into. */
#ifndef EAR_TOOLS_SCHEMA_H
#define EAR_TOOLS_SCHEMA_H

#include "project/fields.h"

/* Each lists a doc_value for every file that has the section. */
typedef struct section_fields {
    GPtrArray *include;
    GPtrArray *languages;
    GPtrArray *settings;
    GPtrArray *switches;
    GPtrArray *buses;
    GPtrArray *groups;
    GPtrArray *events;
} section_fields;

typedef struct setting_fields {
    model_range voices;
    model_range instances;
    model_range memory_bytes;
    model_range keep_s;
} setting_fields;

typedef struct switch_fields {
    const doc_value *values;
    const doc_value *default_value;
} switch_fields;

typedef struct bus_fields {
    const doc_value *parent;
    model_range volume_db;
    model_encoding encoding;
} bus_fields;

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

    model_range id;
    uint32_t loading;
    model_choice preload;
    model_range patience_s;
} node_fields;

extern const field_table SECTION_TABLE;
extern const field_table SETTING_TABLE;
extern const field_table SWITCH_TABLE;
extern const field_table BUS_TABLE;
extern const field_table ENCODING_TABLE;

/* It starts with the kinds, in the order of model_kind. */
extern const field_table NODE_TABLE;
#define NODE_KIND_COUNT (MODEL_EVENT + 1)

/* With an empty list for each section. */
section_fields schema_new_sections(arena *memory);

/* Whether the language keeps this key for something that this version cannot do. */
bool schema_is_reserved(const field_table *table, const char *name);

#endif
