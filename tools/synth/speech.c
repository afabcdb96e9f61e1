/* A buzz and a hiss go through three resonances, which glide from one letter's to the next's. */
#include "synth/speech.h"

#include "base/maths.h"
#include "synth/parts.h"

#include <string.h>

#define FORMANTS 3
#define GLIDE_S 0.014
#define FADE_S 0.04

typedef struct mouth {
    double formant_hz[FORMANTS];
    double buzz;
    double hiss;
} mouth;

typedef struct phone {
    const char *letters;
    double duration; /* against the others */
    mouth shape;
} phone;

/* The last is for every other character. */
static const phone PHONES[] = {
    {"a", 1.7, {{730, 1150, 2500}, 1, 0}},     {"e", 1.4, {{480, 1850, 2550}, 0.9, 0}},
    {"iy", 1.4, {{300, 2200, 2950}, 0.7, 0}},  {"o", 1.7, {{480, 850, 2450}, 0.9, 0}},
    {"uw", 1.3, {{320, 800, 2300}, 0.7, 0}},   {"mn", 0.9, {{250, 1100, 2300}, 0.3, 0}},
    {"lrj", 0.8, {{380, 1250, 2100}, 0.5, 0}}, {"bdgv", 0.7, {{200, 1300, 2400}, 0.12, 0.1}},
    {"szcx", 1.0, {{300, 1600, 2600}, 0, 1}},  {"ptkqfh", 0.7, {{350, 1600, 2500}, 0, 0.25}},
    {" '", 0.3, {{400, 1400, 2500}, 0.05, 0}}, {"", 2.2, {{400, 1400, 2500}, 0, 0}},
};

typedef struct throat {
    synth_speaker speaker;
    GRand *random;
    mouth shape;
    double turns;
    double hz;
    synth_filter formants[FORMANTS];
    synth_filter teeth;
} throat;

static const phone *phone_of(char letter) {
    const phone *found = PHONES;
    while (*found->letters && !strchr(found->letters, g_ascii_tolower(letter))) {
        found++;
    }
    return found;
}

static void glide(double *value, double to) {
    *value += (to - *value) / (GLIDE_S * SYNTH_RATE_HZ);
}

static double next_sample(throat *voice, const mouth *aim, double hz, double time_s) {
    static const double weights[FORMANTS] = {1, 0.9, 0.5};
    glide(&voice->shape.buzz, aim->buzz);
    glide(&voice->shape.hiss, aim->hiss);
    glide(&voice->hz, hz);
    double noise = g_rand_double_range(voice->random, -1, 1);
    double rasp = voice->speaker.roughness * (ear_sin_turns(31 * time_s) * 0.8 + noise);
    double buzz = voice->shape.buzz * (synth_saw(&voice->turns, voice->hz) * (1 + rasp));
    double sample = 0.05 * voice->shape.hiss * synth_band_pass(&voice->teeth, noise, 5200, 2);
    for (size_t i = 0; i < FORMANTS; i++) {
        glide(&voice->shape.formant_hz[i], aim->formant_hz[i]);
        double formant_hz = voice->shape.formant_hz[i] / voice->speaker.size;
        sample +=
            weights[i] * synth_band_pass(&voice->formants[i], buzz, formant_hz, 5 + 4 * (double)i);
    }
    return sample;
}

synth_sound *synth_speech(const char *text, double length_s, synth_speaker speaker) {
    g_autofree char *letters = g_str_to_ascii(text, "C");
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(text));
    double total = 0;
    for (const char *letter = letters; *letter; letter++) {
        total += phone_of(*letter)->duration;
    }
    synth_sound *sound = synth_silence(length_s, 1);
    throat voice = {speaker, random, phone_of('.')->shape, .hz = speaker.hz};
    double said = 0;
    double stress = 1.1;
    size_t frame = 0;
    for (const char *letter = letters; *letter; letter++) {
        const phone *now = phone_of(*letter);
        stress = *letter == ' ' ? g_rand_double_range(random, 0.92, 1.16) : stress;
        said += now->duration;
        for (; (double)frame < (double)sound->frames * (said / total); frame++) {
            double time_s = (double)frame / SYNTH_RATE_HZ;
            double tune = stress + 0.04 * ear_sin_turns(2.7 * time_s);
            double hz = speaker.hz * tune * (1 - speaker.fall * time_s / length_s);
            double fade = MIN((length_s - time_s) / FADE_S, 1);
            sound->samples[frame] = (float)(fade * next_sample(&voice, &now->shape, hz, time_s));
        }
    }
    return synth_normalise(sound, 0.6);
}
