/* The keys of transitions and of timeline files, and the structs that they are read into. */
#ifndef EAR_TOOLS_SCHEMA_MUSIC_H
#define EAR_TOOLS_SCHEMA_MUSIC_H

#include "project/fields.h"

#define MIN_TEMPO_BPM 1
#define MAX_TEMPO_BPM 2000

typedef struct transition_fields {
    const doc_value *from;
    const doc_value *to;
    uint32_t sync;
    uint32_t shape;
    uint32_t entry;
    model_time_range fade;
    model_time_range fade_out;
    model_time_range fade_in;
    const doc_value *via;
} transition_fields;

typedef struct timeline_fields {
    const doc_value *tempos;
    model_time_range lead;
    const doc_value *cues;
} timeline_fields;

typedef struct tempo_fields {
    model_time_range at;
    model_range bpm;
    model_meter meter;
} tempo_fields;

typedef struct cue_fields {
    model_time_range at;
    const doc_value *length;
    const doc_value *key;
    const doc_value *data;
} cue_fields;

extern const field_table TRANSITION_TABLE;
extern const field_table TIMELINE_TABLE;
extern const field_table TEMPO_TABLE;
extern const field_table CUE_TABLE;

#endif
