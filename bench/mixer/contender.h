/* The engines behind one interface. One that cannot do as it is asked ends the program. */
#ifndef EAR_BENCH_CONTENDER_H
#define EAR_BENCH_CONTENDER_H

#include "workload.h"

/* An engine that is playing a workload. The listener is at the origin and faces -z, and beyond 1 m
 * a voice falls as 1 over its distance. Voices begin within that metre. */
typedef struct player {
    void *state;
    /* What a game does in each of its frames. There is a position for each voice. */
    void (*move)(void *state, const ear_vector *positions);
    /* At most WORKLOAD_BLOCK_FRAMES. */
    void (*render)(void *state, float *stereo, size_t frames);
    void (*close)(void *state);
} player;

/* An engine with its settings. */
typedef struct contender {
    char name[64];
    player (*play)(const struct contender *self, const workload *load);
    void *library; /* OpenAL's */
    int setting;   /* Earshot's ear_simd, or the index of OpenAL's resampler */
} contender;

contender earshot_contender(ear_simd most);

/* Loads a build of OpenAL Soft for good, apart from any other. */
void *openal_load(const char *path);

/* `resampler` is the name that OpenAL Soft gives one, or NULL for its default. */
contender openal_contender(void *library, const char *resampler);

contender faudio_contender(void);

/* Renders any number of frames, with every voice 1 m straight ahead. The caller frees the stereo.
 */
float *player_record_still(const player *engine, size_t frames);

#endif
