/* The objects that text commands know by name. */
#ifndef EAR_ENGINE_OBJECT_NAMES_H
#define EAR_ENGINE_OBJECT_NAMES_H

#include "base/memory.h"

typedef struct ear_object_name {
    ear_id name;
    ear_object object;       /* 0 if the slot has no name */
    uint32_t next_in_bucket; /* a slot; the global object's stands for none */
} ear_object_name;

typedef struct ear_object_names {
    ear_object_name *slots;
    uint32_t *buckets;
    uint32_t count;
} ear_object_names;

void ear_object_names_init(ear_object_names *names, ear_arena *arena, uint32_t slot_count);

/* A handle of 0 if none has the name. */
ear_object ear_object_names_find(ear_object_names *names, ear_id name);

/* The name must be new. */
void ear_object_names_add(ear_object_names *names, ear_id name, ear_object object);

/* An object with no name is ignored. */
void ear_object_names_forget(ear_object_names *names, ear_object object);

#endif
