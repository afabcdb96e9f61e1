#include "dsp/voice.h"

#include "base/clock.h"

#include <math.h>

#define MARGIN_FRAMES ((ptrdiff_t)2 * EAR_MAX_REACH)

static void *allocate_in_sandbox(void *box, size_t bytes) {
    return sandbox_keep(box, g_malloc(bytes));
}

ear_resampler *voice_resampler(sandbox *box, ear_simd most) {
    ear_arena arena = {.allocator = {.user = box, .allocate = allocate_in_sandbox}};
    ear_resampler *resampler = ear_resampler_create(&arena, most);
    assert_non_null(resampler);
    return resampler;
}

int64_t voice_step(double ratio) {
    return llround(ratio * (double)EAR_UNIT_STEP);
}

int16_t *voice_plane(sandbox *box, size_t frames) {
    int16_t *samples = sandbox_keep(box, g_new0(int16_t, frames + 2 * MARGIN_FRAMES));
    return samples + MARGIN_FRAMES;
}

int16_t *voice_tone(sandbox *box, size_t frames, double cycles_per_frame) {
    int16_t *plane = voice_plane(box, frames);
    for (ptrdiff_t frame = -MARGIN_FRAMES; frame < (ptrdiff_t)frames + MARGIN_FRAMES; frame++) {
        plane[frame] = (int16_t)lround(16384 * sin(2 * G_PI * cycles_per_frame * (double)frame));
    }
    return plane;
}

sound voice_play(sandbox *box, voice *playing, size_t frames) {
    static const ear_gain_ramp gain = {.start = {1.0F / 32768}};
    sound played = sound_silence(box, frames, 1, EAR_CLOCK_HZ);
    float unused[EAR_STEP_FRAMES] = {0};
    for (size_t done = 0; done < frames; done += EAR_STEP_FRAMES) {
        uint32_t count = (uint32_t)MIN(frames - done, EAR_STEP_FRAMES);
        ear_resample_source source = {
            .planes = {playing->plane + (playing->position >> EAR_FRACTION_BITS)},
            .filter = ear_resampler_filter(playing->resampler, playing->step, playing->rate_hz),
            .fraction = (uint32_t)playing->position,
            .step = playing->step,
        };
        ear_resample_mix(playing->resampler, &source, &gain, played.samples + done, unused, count);
        playing->position += playing->step * count;
    }
    return played;
}
