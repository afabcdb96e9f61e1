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
    size_t allocated_bytes; /* by ear_create, which reads no media */
    size_t counted_bytes;
} stage;

/* `yaml` may use clip0.wav and so on: mono at 44.1 kHz, 2 s long. Its group `all` is loaded. */
stage *stage_open(const char *yaml, uint32_t objects);
void stage_close(stage *scene);

/* Sends the batch, pulls, and polls. */
void stage_run(const stage *scene, size_t frames);

/* Each prints its figures. */
void measure_crowds(void);
void measure_starts(void);
void measure_level(void);

#endif
