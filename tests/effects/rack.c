#include "effects/rack.h"

#include "dsp/resampler.h"

static ear_simd best_simd(void) {
    ear_arena arena = {.allocator = ear_system_allocator()};
    ear_simd best = ear_resampler_simd(ear_resampler_create(&arena, EAR_SIMD_BEST));
    ear_arena_free(&arena);
    return best;
}

rack rack_of(ear_effect_kind kind) {
    const ear_effect_info *info = ear_effect_info_of(kind);
    rack effect = {.kind = kind, .simd = best_simd()};
    for (size_t i = 0; i < info->setting_count; i++) {
        effect.settings[i] = info->settings[i].default_value;
    }
    return effect;
}

sound rack_run(sandbox *box, rack *effect, sound in) {
    ear_arena arena = {.allocator = ear_system_allocator()};
    ear_effect *made = ear_effect_create(&arena, effect->kind, effect->settings, effect->simd);
    assert_non_null(made);
    sound out = sound_silence(box, in.frames, 2, EAR_CLOCK_HZ);
    effect->rang_frames = 0;
    for (size_t first = 0; first < in.frames; first += EAR_STEP_FRAMES) {
        size_t samples = 2 * MIN(in.frames - first, EAR_STEP_FRAMES);
        ear_stereo_step step = {0};
        for (size_t i = 0; i < samples; i++) {
            step.sides[i % 2][i / 2] = in.samples[2 * first + i];
        }
        if (ear_effect_process(made, &step)) {
            effect->rang_frames = first + EAR_STEP_FRAMES;
        }
        for (size_t i = 0; i < samples; i++) {
            out.samples[2 * first + i] = step.sides[i % 2][i / 2];
        }
    }
    ear_arena_free(&arena);
    return out;
}

sound rack_click(sandbox *box, size_t frames) {
    sound click = sound_silence(box, frames, 2, EAR_CLOCK_HZ);
    click.samples[0] = click.samples[1] = 1;
    return click;
}

double rack_gain_db(sound answer, uint32_t channel, double hz) {
    double cosine = cos(2 * G_PI * hz / EAR_CLOCK_HZ);
    double sine = sin(2 * G_PI * hz / EAR_CLOCK_HZ);
    double real = 0;
    double imaginary = 0;
    for (size_t i = 0; i < answer.frames; i++) {
        double turned = real * cosine - imaginary * sine + answer.samples[2 * i + channel];
        imaginary = real * sine + imaginary * cosine;
        real = turned;
    }
    return spectrum_db(hypot(real, imaginary));
}
