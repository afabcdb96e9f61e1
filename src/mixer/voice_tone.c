/* A voice's gain, pan and filters, and whether it needs a shaping for them. */
#include "mixer/state.h"

/* Less is silence, and its products could be denormal. */
#define LEAST_GAIN 1e-15F

ear_shaping *ear_voice_shape(ear_mixer *mixer, ear_voice *voice) {
    ear_shaping *shaping = ear_voice_shaping(mixer, voice);
    *shaping = (ear_shaping){0};
    ear_tone_filters_init(&shaping->filters);
    voice->is_shaped = true;
    return shaping;
}

static ear_onset onset_for(const ear_mixer *mixer, const ear_voice *voice, int64_t frame) {
    if (!voice->has_mixed) {
        return EAR_ONSET_JUMP;
    }
    return ear_max(frame, voice->frame) > mixer->step_frame ? EAR_ONSET_NEXT_STEP
                                                            : EAR_ONSET_THIS_STEP;
}

void ear_voice_set_tone(ear_mixer *mixer, ear_voice *voice, int64_t frame, ear_tone tone) {
    ear_onset onset = onset_for(mixer, voice, frame);
    float pan = (float)ear_clamp(tone.pan, -1, 1);
    float gain = tone.gain > LEAST_GAIN ? tone.gain * voice->file_gain : 0;
    /* A mono file shares its power between two speakers. */
    float share = voice->is_stereo ? 1 : 0.5F;
    ear_glide_aim(&voice->gains[0], gain * sqrtf((1 - pan) * share), onset);
    ear_glide_aim(&voice->gains[1], gain * sqrtf((1 + pan) * share), onset);
    voice->is_gliding = true;

    float fold = voice->is_stereo ? fabsf(pan) : 0;
    if (!voice->is_shaped && (fold > 0 || !ear_tone_is_open(tone))) {
        ear_voice_shape(mixer, voice);
    }
    if (voice->is_shaped) {
        ear_shaping *shaping = ear_voice_shaping(mixer, voice);
        ear_glide_aim(&shaping->fold, fold, onset);
        ear_tone_filters_aim(&shaping->filters, tone, onset);
    }
}

void ear_shaping_next_step(ear_mixer *mixer, ear_voice *voice) {
    ear_shaping *shaping = ear_voice_shaping(mixer, voice);
    bool folds = ear_glide_next_step(&shaping->fold) || shaping->fold.to > 0;
    bool filters = ear_tone_filters_next_step(&shaping->filters);
    voice->is_shaped = folds || filters || shaping->source || voice->is_dry;
}
