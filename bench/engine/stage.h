/* A live engine on a small generated project, pulled by this thread so that its time can be read.
 */
#ifndef EAR_BENCH_STAGE_H
#define EAR_BENCH_STAGE_H

#include "bench.h"

#define STAGE_CLIPS 64

typedef struct stage {
    char *folder;
    char *bank_path;
    ear_engine *engine;
    GHashTable *blocks; /* the size of each that the engine holds */
    GMutex blocks_mutex;
} stage;

/* `yaml` may use clip0.wav and so on: mono at 44.1 kHz, 2 s long. Its group `all` is loaded. */
stage *stage_open(const char *yaml, uint32_t objects);
void stage_close(stage *scene);

/* Sends the batch, pulls, and polls. */
void stage_run(const stage *scene, size_t frames);

typedef struct stage_memory {
    size_t allocated_bytes;
    size_t resident_bytes;
} stage_memory;

/* Without media. */
stage_memory stage_measure_memory(stage *scene);

/* Each prints its figures. */
void measure_crowds(void);
void measure_starts(void);
void measure_level(void);

#endif
