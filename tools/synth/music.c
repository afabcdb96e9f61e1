/* The sounds with a pitch, and the wind. Notes are MIDI numbers: 60 is middle C. */
#include "base/maths.h"
#include "synth/band.h"
#include "synth/parts.h"

#define BARS 8
#define EIGHTHS_PER_BAR 6
#define EIGHTH_S 0.3
#define REST 0

#define CHASE_BPM (30 / EIGHTH_S)
#define CHASE_BEATS 12

#define WIND_S 8.0

/* A waltz in C, in eighths. */
static const uint8_t MELODY[BARS][EIGHTHS_PER_BAR] = {
    {76, REST, 79, REST, 84, REST}, {83, REST, REST, 81, 79, REST},
    {81, REST, 76, REST, 72, 74},   {76, REST, REST, REST, REST, REST},
    {77, REST, 81, REST, 84, REST}, {79, REST, REST, 76, 72, REST},
    {74, REST, 77, 76, 74, REST},   {71, REST, REST, REST, 74, REST},
};

/* Each bar's bass note, then the three of its chord. */
static const uint8_t CHORDS[BARS][4] = {
    {48, 55, 60, 64}, {47, 55, 62, 67}, {45, 57, 60, 64}, {40, 55, 59, 64},
    {41, 57, 60, 65}, {40, 55, 60, 64}, {38, 57, 62, 65}, {43, 55, 59, 62},
};

/* A tine, as on a music box: a pure tone under a short, bright ping. */
static void strike_tine(synth_sound *sound, double at_s, synth_partial tone) {
    synth_strike(sound, at_s, tone);
    tone.hz *= 4;
    tone.level *= 0.15;
    tone.decay_s *= 0.12;
    synth_strike(sound, at_s, tone);
}

/* A soft string, whose upper harmonics die first. */
static void pluck(synth_sound *sound, double at_s, int note, double level, double pan) {
    for (int harmonic = 1; harmonic <= 3; harmonic++) {
        synth_strike(sound, at_s,
                     (synth_partial){.hz = synth_hz_of(note) * harmonic,
                                     .level = level / (harmonic * harmonic),
                                     .attack_s = 0.008,
                                     .decay_s = 2.4 / harmonic,
                                     .pan = pan});
    }
}

static void sing(synth_sound *sound, double at_s, int note) {
    synth_partial tone = {
        .hz = synth_hz_of(note), .level = 0.6, .attack_s = 0.003, .decay_s = 2.2, .pan = 0.15};
    strike_tine(sound, at_s, tone);
    tone.level *= 0.18; /* an echo from the other side */
    tone.pan = -0.8;
    synth_strike(sound, at_s + EIGHTH_S, tone);
}

synth_sound *synth_tune(void) {
    static const size_t arpeggio[EIGHTHS_PER_BAR] = {0, 1, 2, 3, 2, 1};
    synth_sound *sound = synth_silence(BARS * EIGHTHS_PER_BAR * EIGHTH_S, 2);
    for (size_t bar = 0; bar < BARS; bar++) {
        for (size_t eighth = 0; eighth < EIGHTHS_PER_BAR; eighth++) {
            double at_s = (double)(bar * EIGHTHS_PER_BAR + eighth) * EIGHTH_S;
            size_t string = arpeggio[eighth];
            pluck(sound, at_s, CHORDS[bar][string], string == 0 ? 0.6 : 0.28,
                  string == 0 ? 0 : 0.45 * ((double)string - 2));
            if (MELODY[bar][eighth] != REST) {
                sing(sound, at_s, MELODY[bar][eighth]);
            }
        }
    }
    return synth_normalise(sound, 0.6);
}

synth_sound *synth_chase(void) {
    static const synth_piece piece = {
        CHASE_BPM,
        CHASE_BEATS,
        0,
        {{SYNTH_STRINGS, 3, 0.12, 0, "A2+E3+C4 | F2+F3+C4 | D3+F3+A3 | E2+G#3+B3"},
         {SYNTH_BASS, 0.5, 0.32, 0,
          "A1 A1 A2 A1 E2 A2 | F1 F1 F2 F1 C2 F2 | D2 D2 D3 D2 A2 D3 | E2 E2 E3 E2 B2 G#2"}}};
    return synth_perform(&piece);
}

synth_sound *synth_chase_drums(void) {
    static const synth_piece piece = {
        CHASE_BPM,
        CHASE_BEATS,
        0,
        {{SYNTH_DRUMS, 0.25, 0.45, 0, "K . H H S . H K S . H H | K . H H S . H K T T S S"}}};
    return synth_perform(&piece);
}

synth_sound *synth_click(void) {
    synth_sound *sound = synth_silence(0.3, 1);
    synth_partial tone = {.hz = synth_hz_of(79), .level = 0.7, .attack_s = 0.001, .decay_s = 0.1};
    strike_tine(sound, 0, tone);
    tone.hz = synth_hz_of(84);
    tone.decay_s = 0.24;
    strike_tine(sound, 0.05, tone);
    return synth_normalise(sound, 0.4);
}

/* From 0 to 1. Each wave fits the loop a whole number of times. */
static double gust_at(double turns) {
    return 0.5 + 0.27 * ear_sin_turns(turns) + 0.15 * ear_sin_turns(3 * turns + 0.3) +
           0.06 * ear_sin_turns(7 * turns + 0.6);
}

/* It goes round twice on the same noise, so that the filters begin the loop as they end it. */
static void blow(synth_sound *sound, uint32_t channel) {
    synth_filter roar = {0};
    synth_filter whistle = {0};
    for (int lap = 0; lap < 2; lap++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(channel);
        for (size_t i = 0; i < sound->frames; i++) {
            double gust = gust_at((double)i / (double)sound->frames + 0.04 * channel);
            double noise = g_rand_double_range(random, -1, 1);
            synth_band_pass(&roar, noise, 160 + 420 * gust, 0.8);
            double tone = synth_band_pass(&whistle, noise, 480 + 520 * gust, 14);
            sound->samples[2 * i + channel] = (float)((0.3 + gust) * (roar.low + gust * tone));
        }
    }
}

synth_sound *synth_wind(void) {
    synth_sound *sound = synth_silence(WIND_S, 2);
    blow(sound, 0);
    blow(sound, 1);
    return synth_normalise(sound, 0.5);
}
