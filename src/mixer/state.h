/* What the files of the mixer share. */
#ifndef EAR_MIXER_STATE_H
#define EAR_MIXER_STATE_H

#include "base/list.h"
#include "dsp/sinc_filter.h"
#include "media/read_ahead.h"
#include "mixer/buses.h"
#include "mixer/shaped_voices.h"

struct ear_voice {
    int64_t frame;     /* it is mixed up to here, and the cursor stands here */
    ear_cursor cursor; /* without a clip for a source, or once it has been cut */
    const ear_sinc_filter *filter;
    ear_stretch stretch; /* the last one read, which is nearly always the next one too */
    uint32_t bus;
    bool is_stereo;
    bool has_mixed;
    bool is_dry; /* it has no more input, and only its filters may still sound */
    bool is_gliding;
    bool is_shaped; /* it has a shaping, so the resampler cannot add it straight to its bus */
    float file_gain;
    ear_glide gains[2]; /* left and right: the tone's gain and pan, and the file's gain */
    ear_ramp level;     /* playback's fades */
    ear_ramp edge;      /* the ramp in or out */
    int64_t last_frame; /* once it is given up, its input ends here; until then EAR_NEVER */
};

/* What few voices have, kept apart so that the others stay close together. */
typedef struct ear_shaping {
    const ear_source_type *source; /* or NULL */
    ear_source_call call;
    ear_glide fold; /* how far a stereo voice's sides have gone to their middle */
    ear_tone_filters filters;
} ear_shaping;

/* The most source frames that one step reads. */
#define EAR_WINDOW_FRAMES (EAR_STEP_FRAMES * (EAR_MAX_STEP / EAR_UNIT_STEP) + 2 * EAR_MAX_REACH + 2)

struct ear_mixer {
    const ear_bank *bank;
    ear_pins *pins;
    ear_resampler *resampler;
    ear_simd simd;
    ear_buses buses;
    bool *lacks_effects;
    int64_t step_frame;

    ear_voice *voices;
    ear_shaping *shapings;
    ear_read_ahead *held_pages; /* of each voice that was given up */
    ear_pool voice_pool;
    ear_list active;
    ear_link *active_links;

    ear_batch batch;
    ear_stereo_step output;
    int16_t window[2][EAR_WINDOW_FRAMES];
};

static inline uint32_t ear_voice_index(const ear_mixer *mixer, const ear_voice *voice) {
    return (uint32_t)(voice - mixer->voices);
}

/* Only for a voice that is shaped. */
static inline ear_shaping *ear_voice_shaping(const ear_mixer *mixer, const ear_voice *voice) {
    return &mixer->shapings[ear_voice_index(mixer, voice)];
}

/* Adds the voice's next frames of media to two planes. At a gain of 1, full scale is 32,768. */
void ear_voice_read(ear_mixer *mixer, ear_voice *voice, const ear_gain_ramp *gain, float *left,
                    float *right, uint32_t frames);

/* Mixes what is left of the step. A shaped voice may be left in the batch. */
void ear_voice_mix_rest(ear_mixer *mixer, ear_voice *voice);

/* Gives the voice a shaping that does nothing yet. */
ear_shaping *ear_voice_shape(ear_mixer *mixer, ear_voice *voice);

/* Moves its shaping's glides on, after it has been mixed to the end of the step. */
void ear_shaping_next_step(ear_mixer *mixer, ear_voice *voice);

/* Mixes every voice to the end of the step, and frees those that are over. */
void ear_voices_finish_step(ear_mixer *mixer);

#endif
