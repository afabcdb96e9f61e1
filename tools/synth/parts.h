/* What the synthesised sounds are built from. */
#ifndef EAR_TOOLS_SYNTH_PARTS_H
#define EAR_TOOLS_SYNTH_PARTS_H

#include "synth/synth.h"

#define SYNTH_RATE_HZ 48000

/* A sine that is struck and dies away. */
typedef struct synth_partial {
    double hz;
    double level;
    double attack_s;
    double decay_s; /* to fall by 60 dB */
    double rise;    /* how far its frequency climbs meanwhile: 1 doubles it */
    double pan;     /* -1 to 1, in a stereo sound */
} synth_partial;

/* A band of noise that swells and dies away. */
typedef struct synth_noise {
    double hz;
    double q;
    double level;
    double attack_s;
    double decay_s; /* to fall by 60 dB */
    double rise;    /* as for a partial */
    double pan;
} synth_noise;

/* A two-pole state-variable filter, which starts zeroed. */
typedef struct synth_filter {
    double low;
    double band;
} synth_filter;

size_t synth_frames(double seconds);
synth_sound *synth_silence(double seconds, uint32_t channels);

/* Notes are MIDI numbers: 60 is middle C. */
double synth_hz_of(int note);

/* These three add to a sound. What rings past the end comes round to the start, as a loop needs. */
void synth_strike(synth_sound *sound, double at_s, synth_partial partial);
void synth_hiss(synth_sound *sound, double at_s, synth_noise noise, uint32_t seed);
void synth_add(synth_sound *sound, double at_s, const synth_sound *mono, double level, double pan);

/* A sawtooth from -1 to 1 that hardly aliases. Each call moves its phase on by one frame. */
double synth_saw(double *turns, double hz);

/* Takes one sample, and returns the band around `hz`, which must be under 7 kHz. */
double synth_band_pass(synth_filter *filter, double sample, double hz, double q);

/* Scales the sound to that peak, and returns it. */
synth_sound *synth_normalise(synth_sound *sound, double peak);

#endif
