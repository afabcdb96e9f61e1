/* A feedback delay network behind a diffuser. */
#ifndef EAR_DSP_REVERB_H
#define EAR_DSP_REVERB_H

#include "base/memory.h"
#include "dsp/filter.h"

#define EAR_DIFFUSER_STAGES 4
#define EAR_DIFFUSER_LINES 8
#define EAR_REVERB_LINES 16
#define EAR_REVERB_ROTORS 4

/* It works on this many frames at once, so no line that feeds back is shorter. */
#define EAR_REVERB_CHUNK 128

typedef struct ear_reverb_line {
    float *ring;
    uint32_t frames;
    uint32_t position;
    float gain;
} ear_reverb_line;

/* Turns two lines slowly into each other. */
typedef struct ear_reverb_rotor {
    double turns;
    double turns_per_chunk;
    float cosine;
    float sine;
} ear_reverb_rotor;

typedef struct ear_reverb {
    ear_filter low_cut;
    ear_reverb_line diffuser[EAR_DIFFUSER_STAGES][EAR_DIFFUSER_LINES];
    ear_reverb_line lines[EAR_REVERB_LINES];
    float poles[EAR_REVERB_LINES]; /* of the low-pass in each line */
    float dulled[EAR_REVERB_LINES];
    ear_reverb_rotor rotors[EAR_REVERB_ROTORS];
    float wet_own; /* from each of the network's two outputs to its own side */
    float wet_across;
    float dry;
    int64_t longest_path_frames; /* for which a sound may be inside, unheard */
    int64_t tail_frames;

    ear_stereo_step input;
    float diffused[EAR_DIFFUSER_LINES][EAR_REVERB_CHUNK];
    float mixed[EAR_REVERB_LINES][EAR_REVERB_CHUNK];
} ear_reverb;

/* These are as in effect.h. The reverb must start zeroed. */
void ear_reverb_init(ear_reverb *reverb, ear_arena *arena, const float *settings);
bool ear_reverb_process(ear_reverb *reverb, ear_simd simd, ear_stereo_step *step);

#endif
