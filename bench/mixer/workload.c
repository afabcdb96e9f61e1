#include "workload.h"

#include <glib.h>
#include <math.h>

#define CLIP_PEAK 0.5

/* Far enough apart for a second of sound to tell two tones apart. */
#define LEAST_GAP_HZ 4

/* A multiple of 4 Hz, so that voices that start a quarter of a second apart are in phase. */
static double clip_hz(uint32_t clip) {
    return 500 + 48.0 * clip;
}

static double voice_hz(const workload_voice *voice) {
    return clip_hz(voice->clip) * voice->pitch;
}

static uint32_t count_voices_near(const workload *load, uint32_t voices, double hz) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < voices; i++) {
        count += fabs(voice_hz(&load->voices[i]) - hz) < LEAST_GAP_HZ;
    }
    return count;
}

static int16_t *new_clip(double hz, uint32_t rate_hz) {
    int16_t *samples = g_new(int16_t, rate_hz);
    for (uint32_t i = 0; i < rate_hz; i++) {
        samples[i] = (int16_t)lround(32768 * CLIP_PEAK * sin(2 * G_PI * hz * i / rate_hz));
    }
    return samples;
}

workload *workload_new(bool resampled) {
    workload *load = g_new0(workload, 1);
    load->clip_rate_hz = resampled ? 44100 : WORKLOAD_OUTPUT_HZ;
    for (uint32_t clip = 0; clip < WORKLOAD_CLIPS; clip++) {
        load->clips[clip] = new_clip(clip_hz(clip), load->clip_rate_hz);
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t i = 0; i < WORKLOAD_VOICES; i++) {
        workload_voice *voice = &load->voices[i];
        uint32_t quarters = i / WORKLOAD_CLIPS % 4;
        *voice =
            (workload_voice){.clip = i % WORKLOAD_CLIPS, .pitch = 1, .start_s = quarters / 4.0};
        if (resampled) {
            do {
                voice->pitch = g_rand_double_range(random, 0.8, 1.25);
            } while (count_voices_near(load, i, voice_hz(voice)) > 0);
        }
    }
    return load;
}

void workload_free(workload *load) {
    for (uint32_t clip = 0; clip < WORKLOAD_CLIPS; clip++) {
        g_free(load->clips[clip]);
    }
    g_free(load);
}

/* Goertzel's recurrence, on a second of sound that has been through a Hann window. */
static double amplitude_at(const double *windowed, double hz) {
    double twice_cosine = 2 * cos(2 * G_PI * hz / WORKLOAD_OUTPUT_HZ);
    double newer = 0;
    double older = 0;
    for (size_t i = 0; i < WORKLOAD_OUTPUT_HZ; i++) {
        double next = windowed[i] - older + twice_cosine * newer;
        older = newer;
        newer = next;
    }
    double power = newer * newer + older * older - twice_cosine * newer * older;
    return 4 * sqrt(power) / WORKLOAD_OUTPUT_HZ;
}

/* OpenAL Soft 1.19 rounds its steps to 12 bits of fraction, so its tones are a little off. */
static double amplitude_near(const double *windowed, double hz) {
    double most = 0;
    for (int off = -2; off <= 2; off++) {
        most = fmax(most, amplitude_at(windowed, hz * (1 + off * 1e-4)));
    }
    return most;
}

uint32_t workload_count_audible(const workload *load, const float *stereo) {
    g_autofree double *windowed = g_new(double, WORKLOAD_OUTPUT_HZ);
    for (size_t i = 0; i < WORKLOAD_OUTPUT_HZ; i++) {
        windowed[i] = stereo[2 * i] * (0.5 - 0.5 * cos(2 * G_PI * (double)i / WORKLOAD_OUTPUT_HZ));
    }
    double voice_peak = CLIP_PEAK * pow(10, WORKLOAD_VOLUME_DB / 20);
    uint32_t audible = 0;
    for (uint32_t i = 0; i < WORKLOAD_VOICES; i++) {
        double hz = voice_hz(&load->voices[i]);
        double due = voice_peak * count_voices_near(load, WORKLOAD_VOICES, hz);
        double share = amplitude_near(windowed, hz) / due;
        /* Engines put the centre between 3 and 4.5 dB down on each side. */
        audible += share > 0.55 && share < 0.75;
    }
    return audible;
}
