/* Voices into buses into one step of stereo. After its creation it belongs to the audio thread.
 *
 * Mixing is lazy: a voice is mixed up to a frame only when something changes it there, and the rest
 * at the end of the step. So a change is exact to its frame, and splits no other voice's step. */
#ifndef EAR_MIXER_MIXER_H
#define EAR_MIXER_MIXER_H

#include "media/cursor.h"
#include "media/pins.h"
#include "mixer/ramp.h"

typedef struct ear_mixer ear_mixer;
typedef struct ear_voice ear_voice;

typedef struct ear_voice_setup {
    int64_t first_frame; /* not before the frame that playback has reached */
    ear_cursor cursor;   /* at that frame */
    bool resamples;
    int64_t ramp_in_frame; /* where its ramp in begins; -EAR_NEVER for none */
    uint32_t bus;
    float gain;
} ear_voice_setup;

/* NULL if the arena failed. */
ear_mixer *ear_mixer_create(ear_arena *arena, ear_pins *pins, ear_simd simd);

ear_simd ear_mixer_simd(const ear_mixer *mixer);

/* Whether any voice is left, if only a ramp-out. */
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

/* Three ways to give a voice up: at once, after its filter's tail, or over EAR_RAMP_FRAMES. A voice
 * that goes on pins its own media. ear_voice_ring_out returns for how many frames it does. */
void ear_voice_cut(ear_mixer *mixer, ear_voice *voice, int64_t frame);
int64_t ear_voice_ring_out(ear_mixer *mixer, ear_voice *voice, int64_t frame, int64_t most_frames);
void ear_voice_ramp_out(ear_mixer *mixer, ear_voice *voice, int64_t frame);

#endif
