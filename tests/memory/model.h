/* A small project, and which of its files should be in memory, worked out without the engine. */
#ifndef EAR_TESTS_MODEL_H
#define EAR_TESTS_MODEL_H

#include "memory/rig.h"

enum {
    MODEL_FILES = 18,
    MODEL_NAMES = 16,
    MODEL_OBJECTS = 4, /* the first is the global one */
    MODEL_SWITCHES = 3,
    MODEL_PRELOAD_BYTES = 1200,
};

/* A zeroed one is a new engine. */
typedef struct memory_model {
    unsigned loads[MODEL_NAMES];
    const char *values[MODEL_OBJECTS][MODEL_SWITCHES];
    size_t loads_sent;
    size_t plays_sent;
    size_t bad_unloads;
} memory_model;

/* Writes the files, each of which holds a steady level, and starts the rig on them. */
void model_start(rig *r);

const char *model_path(size_t file);
float model_level(size_t file);
size_t model_file_of(const char *path);

/* Sends one command, and follows it. */
void model_send_random(memory_model *m, rig *r, GRand *random);

/* Takes back every load and value, and stops every play. */
void model_send_clearing(memory_model *m, rig *r);

/* Whether the references need a file. Plays are not counted. */
bool model_needs(const memory_model *m, size_t file);

#endif
