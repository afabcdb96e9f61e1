#include "workload.h"

#include <math.h>

/* Low enough that the sum does not reach a limiter. */
#define CROWD_VOLUME_DB (-44.0)

/* Far enough apart for a second of sound to tell two tones apart. */
#define LEAST_GAP_HZ 4

/* There is room for no more, so further voices repeat these from other places in their clips. */
#define DISTINCT_TONES 256

/* A multiple of 4 Hz, so that voices that start a quarter of a second apart are in phase. */
static double clip_hz(uint32_t clip) {
    return 500 + 48.0 * clip;
}

static uint32_t count_voices_near(const workload *load, uint32_t voices, double hz) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < voices; i++) {
        count += fabs(load->voices[i].hz - hz) < LEAST_GAP_HZ;
    }
    return count;
}

static void add_clip(workload *load, double hz) {
    int16_t *samples = g_new(int16_t, load->clip_rate_hz);
    for (uint32_t i = 0; i < load->clip_rate_hz; i++) {
        double angle = 2 * G_PI * hz * i / load->clip_rate_hz;
        samples[i] = (int16_t)lround(32768 * WORKLOAD_CLIP_PEAK * sin(angle));
    }
    load->clips[load->clip_count++] = samples;
}

static double choose_pitch(const workload *load, uint32_t voice, GRand *random) {
    if (load->kind == WORKLOAD_UNPITCHED) {
        return 1;
    }
    if (voice >= DISTINCT_TONES) {
        return load->voices[voice % DISTINCT_TONES].pitch;
    }
    double pitch = 1;
    do {
        pitch = load->kind == WORKLOAD_FAR_PITCHED ? exp2(g_rand_double_range(random, -1, 1))
                                                   : g_rand_double_range(random, 0.8, 1.25);
    } while (count_voices_near(load, voice, clip_hz(voice % WORKLOAD_CLIPS) * pitch) > 0);
    return pitch;
}

workload *workload_new(workload_kind kind, uint32_t voices) {
    workload *load = g_new0(workload, 1);
    load->kind = kind;
    load->volume_db = CROWD_VOLUME_DB;
    load->clip_rate_hz = kind == WORKLOAD_UNPITCHED ? WORKLOAD_OUTPUT_HZ : 44100;
    load->voice_count = voices;
    for (uint32_t clip = 0; clip < WORKLOAD_CLIPS; clip++) {
        add_clip(load, clip_hz(clip));
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t i = 0; i < voices; i++) {
        uint32_t clip = i % WORKLOAD_CLIPS;
        uint32_t quarters = (i / WORKLOAD_CLIPS + i / DISTINCT_TONES) % 4;
        double pitch = choose_pitch(load, i, random);
        load->voices[i] = (workload_voice){clip, pitch, quarters / 4.0, clip_hz(clip) * pitch};
    }
    return load;
}

workload *workload_new_tone(double hz, double pitch) {
    workload *load = g_new0(workload, 1);
    load->clip_rate_hz = 44100;
    load->voice_count = 1;
    load->voices[0] = (workload_voice){.pitch = pitch, .hz = hz * pitch};
    add_clip(load, hz);
    return load;
}

void workload_free(workload *load) {
    for (uint32_t clip = 0; clip < load->clip_count; clip++) {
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
    double voice_peak = WORKLOAD_CLIP_PEAK * pow(10, load->volume_db / 20);
    /* Engines put the centre between 3 and 6 dB down on each side, and their filters differ. */
    double leeway = load->kind == WORKLOAD_LOW_PASSED ? 1.5 : 1;
    uint32_t audible = 0;
    for (uint32_t i = 0; i < load->voice_count; i++) {
        double hz = load->voices[i].hz;
        double due = voice_peak * count_voices_near(load, load->voice_count, hz);
        double share = amplitude_near(windowed, hz) / due;
        audible += share > 0.45 / leeway && share < 0.75 * leeway;
    }
    return audible;
}
