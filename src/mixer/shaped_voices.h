/* A voice that is shaped goes through planes of its own: its input, then its filters, then its
 * gains. Voices wait in a batch, so that their filters can run side by side. */
#ifndef EAR_MIXER_SHAPED_VOICES_H
#define EAR_MIXER_SHAPED_VOICES_H

#include "mixer/span.h"
#include "mixer/tone_filters.h"

typedef struct ear_batch {
    ear_stereo_step *steps; /* the voices' planes, and as many again for their filters */
    uint32_t plane_count;
    uint32_t voice_count;
    ear_voice *voices[EAR_FILTER_LANES];
    ear_gain_span spans[EAR_FILTER_LANES];
    ear_tone_job jobs[EAR_FILTER_LANES];
} ear_batch;

void ear_batch_init(ear_batch *batch, ear_arena *arena);

/* Reads the voice's input. Its shaping must not change until the batch is finished, which happens
 * first if the batch is full or has another span. */
void ear_batch_add(ear_mixer *mixer, ear_voice *voice, const ear_gain_span *span);

/* Adds what is in the batch to the buses. */
void ear_batch_finish(ear_mixer *mixer);

#endif
