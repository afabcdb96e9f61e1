/* Voices into buses into one step of stereo. After its creation it belongs to the audio thread.
 *
 * Mixing is lazy: a voice is mixed up to a frame only when something changes it there, and the rest
 * at the end of the step. So a change is exact to its frame, and splits no other voice's step. */
#ifndef EAR_MIXER_MIXER_H
#define EAR_MIXER_MIXER_H

#include "media/cursor.h"
#include "media/pins.h"
#include "mixer/ramp.h"

#include <earshot/mix.h>

typedef struct ear_mixer ear_mixer;
typedef struct ear_voice ear_voice;

/* How a voice or a bus sounds. A bus has no pan. */
typedef struct ear_tone {
    float gain;
    float pan; /* -1 to 1, at constant power. Stereo folds towards mono as it leaves the middle */
    float lowpass_octaves;
    float highpass_octaves;
} ear_tone;

static inline ear_tone ear_plain_tone(void) {
    return (ear_tone){1, 0, EAR_OPEN_LOWPASS_OCTAVES, EAR_OPEN_HIGHPASS_OCTAVES};
}

static inline bool ear_tones_are_equal(ear_tone a, ear_tone b) {
    return a.gain == b.gain && a.pan == b.pan && a.lowpass_octaves == b.lowpass_octaves &&
           a.highpass_octaves == b.highpass_octaves;
}

typedef struct ear_voice_setup {
    int64_t first_frame; /* not before the frame that playback has reached */
    ear_cursor cursor;   /* at that frame */
    bool resamples;
    int64_t ramp_in_frame; /* where its ramp in begins; -EAR_NEVER for none */
    uint32_t bus;
    ear_tone tone;
    const ear_source_type *source; /* in place of the cursor, or NULL */
    ear_source_call call;          /* for its first frame */
} ear_voice_setup;

/* NULL if the arena failed, or one of the game's effects did. `config` outlives the mixer. */
ear_mixer *ear_mixer_create(ear_arena *arena, ear_pins *pins, const ear_config *config);

/* Ends the game's effects. NULL is ignored. */
void ear_mixer_destroy(ear_mixer *mixer);

/* For a reload. The new mixer goes on from the old one's step, with its ducks where they are;
 * `buses` maps the old bank's to the new one's. */
void ear_mixer_take_over(ear_mixer *mixer, const ear_mixer *old, const uint32_t *buses);

/* The pins that it was made with have moved. */
void ear_mixer_use_pins(ear_mixer *mixer, ear_pins *pins);

/* A bus's tone is all that acts on it but ducking, which the mixer does itself. It ramps to a new
 * one from the next step's edge at or after `frame`, or jumps if it has been silent. */
void ear_mixer_set_bus(ear_mixer *mixer, uint32_t bus, int64_t frame, ear_tone tone);
void ear_mixer_set_mono(ear_mixer *mixer, int64_t frame, bool is_mono);

/* Any thread. */
ear_meter ear_mixer_meter(const ear_mixer *mixer, uint32_t bus);

/* Whether an effect of the bank is one that the game did not give, and so is left out. */
bool ear_mixer_lacks_effect(const ear_mixer *mixer, uint32_t effect);

ear_simd ear_mixer_simd(const ear_mixer *mixer);

/* Whether any voice is left, if only a ramp-out, or an effect's tail. */
bool ear_mixer_is_sounding(const ear_mixer *mixer);

/* How many frames before its start a resampled clip can be heard. */
int64_t ear_mixer_ring_in_frames(const ear_mixer *mixer, const ear_cursor *cursor);

/* Mixes what is left of the step, and moves to the next. `planes` last until the next call. */
void ear_mixer_finish_step(ear_mixer *mixer, const float *planes[2]);

/* The caller keeps the voice's media pinned until it gives the voice up. NULL if none is free. */
ear_voice *ear_voice_start(ear_mixer *mixer, const ear_voice_setup *setup);

/* Adds the voice to its bus up to a frame, so that it needs no media from before it. */
void ear_voice_mix(ear_mixer *mixer, ear_voice *voice, int64_t until_frame);

/* Each of these takes effect on `frame`, which lies in the current step. */
void ear_voice_set_level(ear_mixer *mixer, ear_voice *voice, int64_t frame, ear_ramp level);
void ear_voice_end_laps(ear_mixer *mixer, ear_voice *voice, int64_t frame);

/* Likewise: holds its level, and takes it to 0 over the last `frames` of its clip. */
void ear_voice_ramp_to_end(ear_mixer *mixer, ear_voice *voice, int64_t frame, int64_t frames);

/* It resamples from then on. */
void ear_voice_set_step(ear_mixer *mixer, ear_voice *voice, int64_t frame, int64_t step);

/* This does not split the step: the ramp begins at the next step's edge at or after `frame`. A
 * voice that has mixed nothing yet jumps to the tone. */
void ear_voice_set_tone(ear_mixer *mixer, ear_voice *voice, int64_t frame, ear_tone tone);

/* Whether its source has said that it has no more. */
bool ear_voice_has_run_dry(const ear_voice *voice);

/* Three ways to give a voice up: at once, after its resampler's tail, or over EAR_RAMP_FRAMES. A
 * voice that goes on pins its own media. A low-pass or high-pass rings on after the first two.
 * ear_voice_ring_out returns for how many frames the resampler does. */
void ear_voice_cut(ear_mixer *mixer, ear_voice *voice, int64_t frame);
int64_t ear_voice_ring_out(ear_mixer *mixer, ear_voice *voice, int64_t frame, int64_t most_frames);
void ear_voice_ramp_out(ear_mixer *mixer, ear_voice *voice, int64_t frame, int64_t frames);

#endif
