/* A feed-forward compressor that follows the peaks of both sides, and smooths in decibels. */
#ifndef EAR_DSP_COMPRESSOR_H
#define EAR_DSP_COMPRESSOR_H

#include "dsp/planes.h"

typedef struct ear_compressor {
    double threshold_db;
    double knee_db;
    double makeup_db;
    double steepness;    /* decibels taken off for each one over the threshold */
    float knee_foot;     /* the amplitude below which it does nothing */
    double attack_keep;  /* the part of the way that is left after one block */
    double release_keep; /* likewise */
    double held_db;      /* the cut that the last peaks asked for */
    double cut_db;
    float gain;
} ear_compressor;

/* These are as in effect.h. */
void ear_compressor_init(ear_compressor *compressor, const float *settings);
void ear_compressor_process(ear_compressor *compressor, ear_stereo_step *step);
void ear_compressor_rest(ear_compressor *compressor, int64_t frames);

#endif
