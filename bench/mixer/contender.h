/* An engine that is playing a workload. One that cannot start ends the program with a message. */
#ifndef EAR_BENCH_CONTENDER_H
#define EAR_BENCH_CONTENDER_H

#include "workload.h"

#include <earshot/engine.h>

typedef struct contender {
    char *name; /* from g_malloc */
    void *state;
    /* What a game does 60 times a second, which is where voices would be moved. May be NULL. */
    void (*update)(void *state, double time_s);
    void (*render)(void *state, float *stereo, size_t frames);
    void (*close)(void *state);
} contender;

/* Cooks the workload into a bank. Returns its path, for earshot_remove_bank to delete and free. */
char *earshot_cook_bank(const workload *load);
void earshot_remove_bank(char *path);

contender earshot_open(const workload *load, const char *bank_path, ear_simd simd);

/* `resampler` is the name that OpenAL Soft gives one, or NULL for its default. */
contender openal_open(const workload *load, const char *resampler);

#endif
