/* The Kaiser-windowed sinc behind every rate conversion. For set-up, on any thread. */
#ifndef EAR_DSP_SINC_H
#define EAR_DSP_SINC_H

#include <stdint.h>

/* The lower beta gives a steeper edge; each unit more deepens the stop band by about 9 dB. */
typedef struct ear_sinc_shape {
    uint32_t taps; /* even */
    double cutoff; /* the -6 dB point, in cycles for each source frame */
    double beta;   /* at most 10 */
} ear_sinc_shape;

/* The shape whose stop band begins at `stop`, in cycles for each source frame. */
ear_sinc_shape ear_sinc_stopping_at(uint32_t taps, double stop, double beta);

/* Fills `taps` weights, which sum to 1, for the point that lies `fraction` (0 to 1) past the frame
 * under tap taps / 2 - 1. */
void ear_sinc_weights(const ear_sinc_shape *shape, double fraction, double *weights);

#endif
