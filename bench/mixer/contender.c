#include "contender.h"

/* Time for gains to arrive, and for filters to settle. */
#define SETTLING_BLOCKS 16

float *player_record_still(const player *engine, size_t frames) {
    ear_vector positions[WORKLOAD_MOST_VOICES];
    for (size_t i = 0; i < WORKLOAD_MOST_VOICES; i++) {
        positions[i] = (ear_vector){0, 0, -1};
    }
    engine->move(engine->state, positions);
    float *stereo = g_new(float, 2 * (frames + WORKLOAD_BLOCK_FRAMES));
    for (int block = 0; block < SETTLING_BLOCKS; block++) {
        engine->render(engine->state, stereo, WORKLOAD_BLOCK_FRAMES);
    }
    for (size_t done = 0; done < frames; done += WORKLOAD_BLOCK_FRAMES) {
        engine->render(engine->state, stereo + 2 * done, WORKLOAD_BLOCK_FRAMES);
    }
    return stereo;
}
