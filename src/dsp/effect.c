#include "dsp/effect.h"

#include "dsp/compressor.h"
#include "dsp/delay.h"
#include "dsp/filter.h"
#include "dsp/reverb.h"

struct ear_effect {
    ear_effect_kind kind;
    ear_simd simd;
    union {
        ear_filter filter;
        ear_compressor compressor;
        ear_delay delay;
        ear_reverb *reverb;
    };
};

static ear_filter_shape eq_shape(const float *settings) {
    double hz = settings[EAR_EQ_FREQUENCY];
    double q = settings[EAR_EQ_Q];
    double gain_db = settings[EAR_EQ_GAIN];
    switch ((int)settings[EAR_EQ_TYPE]) {
    case EAR_EQ_LOW_SHELF:
        return ear_low_shelf_shape(hz, q, gain_db);
    case EAR_EQ_HIGH_SHELF:
        return ear_high_shelf_shape(hz, q, gain_db);
    default:
        return ear_peak_shape(hz, q, gain_db);
    }
}

ear_effect *ear_effect_create(ear_arena *arena, ear_effect_kind kind, const float *settings,
                              ear_simd simd) {
    ear_effect *effect = EAR_NEW(arena, ear_effect, 1);
    if (!effect) {
        return NULL;
    }
    effect->kind = kind;
    effect->simd = simd;
    switch (kind) {
    case EAR_EFFECT_LOWPASS:
        effect->filter.shape =
            ear_lowpass_shape(settings[EAR_PASS_FREQUENCY], settings[EAR_PASS_Q], 1);
        break;
    case EAR_EFFECT_HIGHPASS:
        effect->filter.shape =
            ear_highpass_shape(settings[EAR_PASS_FREQUENCY], settings[EAR_PASS_Q], 1);
        break;
    case EAR_EFFECT_EQ:
        effect->filter.shape = eq_shape(settings);
        break;
    case EAR_EFFECT_COMPRESSOR:
        ear_compressor_init(&effect->compressor, settings);
        break;
    case EAR_EFFECT_DELAY:
        ear_delay_init(&effect->delay, arena, settings);
        break;
    default:
        effect->reverb = EAR_NEW(arena, ear_reverb, 1);
        if (effect->reverb) {
            ear_reverb_init(effect->reverb, arena, settings);
        }
        break;
    }
    return arena->failed ? NULL : effect;
}

static bool process_filter(ear_effect *effect, ear_stereo_step *step) {
    float *const planes[2] = {step->sides[0], step->sides[1]};
    ear_filter_run(&effect->filter, effect->simd, planes, planes, EAR_STEP_FRAMES);
    return ear_filter_rings(&effect->filter);
}

bool ear_effect_process(ear_effect *effect, ear_stereo_step *step) {
    switch (effect->kind) {
    case EAR_EFFECT_COMPRESSOR:
        ear_compressor_process(&effect->compressor, step);
        return false;
    case EAR_EFFECT_DELAY:
        return ear_delay_process(&effect->delay, step);
    case EAR_EFFECT_REVERB:
        return ear_reverb_process(effect->reverb, effect->simd, step);
    default:
        return process_filter(effect, step);
    }
}

void ear_effect_rest(ear_effect *effect, int64_t frames) {
    if (effect->kind == EAR_EFFECT_COMPRESSOR) {
        ear_compressor_rest(&effect->compressor, frames);
    }
}
