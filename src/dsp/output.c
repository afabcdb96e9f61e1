#include "dsp/output.h"

#include "base/clock.h"
#include "base/maths.h"
#include "dsp/converter.h"
#include "dsp/limiter.h"

#include <math.h>
#include <string.h>

/* Samples outside this range become silence. Below lie the slow denormals; above, only faults. */
#define LEAST_SAMPLE 1e-24F
#define GREATEST_SAMPLE 1e12F

/* Each step is finished whole, so that the host's blocks cannot change the result. */
struct ear_output_stage {
    ear_converter *converter; /* NULL at the clock's own rate */
    ear_limiter *limiter;
    float *ready; /* the last step's output, interleaved */
    uint32_t ready_frames;
    uint32_t given_frames;
};

ear_output_stage *ear_output_create(ear_arena *arena, uint32_t rate_hz) {
    uint32_t most_frames = (uint32_t)ear_max(EAR_STEP_FRAMES, ear_converter_most_frames(rate_hz));
    ear_output_stage *stage = EAR_NEW(arena, ear_output_stage, 1);
    if (!stage) {
        return NULL;
    }
    stage->converter = rate_hz == EAR_CLOCK_HZ ? NULL : ear_converter_create(arena, rate_hz);
    stage->limiter = ear_limiter_create(arena, rate_hz, most_frames);
    stage->ready = EAR_NEW(arena, float, (size_t)2 * most_frames);
    return arena->failed ? NULL : stage;
}

uint32_t ear_output_delay_frames(const ear_output_stage *stage) {
    uint32_t converting = stage->converter ? ear_converter_delay_frames(stage->converter) : 0;
    return converting + ear_limiter_delay_frames(stage->limiter);
}

/* NaN fails both comparisons. */
static float sound_or_silence(float sample) {
    float audible = fabsf(sample) >= LEAST_SAMPLE ? sample : 0;
    return fabsf(sample) <= GREATEST_SAMPLE ? audible : 0;
}

static void finish_step(ear_output_stage *stage, const float *const planes[2]) {
    float *ready = stage->ready;
    for (size_t frame = 0; frame < EAR_STEP_FRAMES; frame++) {
        ready[2 * frame] = sound_or_silence(planes[0][frame]);
        ready[2 * frame + 1] = sound_or_silence(planes[1][frame]);
    }
    stage->ready_frames =
        stage->converter ? ear_converter_process(stage->converter, ready, ready) : EAR_STEP_FRAMES;
    stage->given_frames = 0;
    ear_limiter_process(stage->limiter, ready, stage->ready_frames);
}

void ear_output_pull(ear_output_stage *stage, ear_step_source source, void *user, float *stereo,
                     size_t frames) {
    while (frames > 0) {
        if (stage->given_frames == stage->ready_frames) {
            const float *planes[2] = {NULL, NULL};
            source(user, planes);
            finish_step(stage, planes);
        }
        size_t waiting = stage->ready_frames - stage->given_frames;
        size_t count = frames < waiting ? frames : waiting;
        memcpy(stereo, stage->ready + (size_t)2 * stage->given_frames, 2 * count * sizeof *stereo);
        stage->given_frames += (uint32_t)count;
        stereo += 2 * count;
        frames -= count;
    }
}
