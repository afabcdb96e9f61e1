/* The objects that text commands know by name. */
#ifndef EAR_ENGINE_OBJECT_NAMES_H
#define EAR_ENGINE_OBJECT_NAMES_H

#include "base/memory.h"
#include "text/slice.h"

typedef struct ear_object_name {
    ear_id name;
    ear_object object;       /* 0 if the slot has no name */
    uint32_t next_in_bucket; /* a slot; the global object's stands for none */
} ear_object_name;

/* A name as the profiler shows it. It stays until the slot gets another, for the last notices. */
typedef struct ear_object_label {
    ear_object object;
    char text[32]; /* cut short if need be, and empty for none */
} ear_object_label;

typedef struct ear_object_names {
    ear_object_label *labels;
    ear_object_name *slots;
    uint32_t *buckets;
    uint32_t count;
} ear_object_names;

void ear_object_names_init(ear_object_names *names, ear_arena *arena, uint32_t slot_count);

/* A handle of 0 if none has the name. */
ear_object ear_object_names_find(ear_object_names *names, ear_id name);

/* The name must be new. */
void ear_object_names_add(ear_object_names *names, ear_id name, ear_object object);

void ear_object_names_keep_text(ear_object_names *names, ear_object object, ear_slice text);

/* For any handle at all. */
ear_object_label ear_object_names_label(const ear_object_names *names, ear_object object);

/* An object with no name is ignored. */
void ear_object_names_forget(ear_object_names *names, ear_object object);

#endif
