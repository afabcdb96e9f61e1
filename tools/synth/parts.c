#include "synth/parts.h"

#include "base/maths.h"

#include <math.h>
#include <sndfile.h>

size_t synth_frames(double seconds) {
    return (size_t)lround(seconds * SYNTH_RATE_HZ);
}

synth_sound *synth_silence(double seconds, uint32_t channels) {
    size_t frames = synth_frames(seconds);
    synth_sound *sound = g_malloc0(sizeof *sound + frames * channels * sizeof(float));
    sound->frames = frames;
    sound->channels = channels;
    return sound;
}

double synth_hz_of(int note) {
    return 440 * ear_exp2((note - 69) / 12.0);
}

void synth_add(synth_sound *sound, double at_s, const synth_sound *mono, double level, double pan) {
    double angle_turns = sound->channels == 1 ? 0 : (pan + 1) / 8;
    float left = (float)(level * ear_cos_turns(angle_turns));
    float right = (float)(level * ear_sin_turns(angle_turns));
    size_t at = synth_frames(at_s) % sound->frames;
    for (size_t i = 0; i < mono->frames; i++) {
        float *frame = &sound->samples[at * sound->channels];
        frame[0] += left * mono->samples[i];
        frame[sound->channels - 1] += right * mono->samples[i];
        at = at + 1 == sound->frames ? 0 : at + 1;
    }
}

void synth_strike(synth_sound *sound, double at_s, synth_partial partial) {
    g_autofree synth_sound *tone = synth_silence(partial.decay_s, 1);
    double fall = ear_exp2(-10.0 / (double)tone->frames);
    double attack_frames = partial.attack_s * SYNTH_RATE_HZ;
    double level = 1;
    double turns = 0;
    for (size_t i = 0; i < tone->frames; i++) {
        double progress = (double)i / (double)tone->frames;
        tone->samples[i] =
            (float)(level * MIN((double)i / attack_frames, 1) * ear_sin_turns(turns));
        turns += partial.hz * (1 + partial.rise * progress) / SYNTH_RATE_HZ;
        level *= fall;
    }
    synth_add(sound, at_s, tone, partial.level, partial.pan);
}

void synth_hiss(synth_sound *sound, double at_s, synth_noise noise, uint32_t seed) {
    g_autofree synth_sound *burst = synth_silence(noise.attack_s + noise.decay_s, 1);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    size_t attack_frames = synth_frames(noise.attack_s);
    double fall = ear_exp2(-10.0 / (noise.decay_s * SYNTH_RATE_HZ));
    double level = 0;
    synth_filter filter = {0};
    for (size_t i = 0; i < burst->frames; i++) {
        double hz = noise.hz * (1 + noise.rise * (double)i / (double)burst->frames);
        double white = (double)(int32_t)g_rand_int(random) / INT32_MAX;
        level = i <= attack_frames ? (double)i / (double)attack_frames : level * fall;
        burst->samples[i] = (float)(level * synth_band_pass(&filter, white, hz, noise.q));
    }
    synth_add(sound, at_s, burst, noise.level, noise.pan);
}

/* The step is rounded off over a frame on either side. */
double synth_saw(double *turns, double hz) {
    double step = hz / SYNTH_RATE_HZ;
    *turns += *turns + step >= 1 ? step - 1 : step;
    double after = MAX(1 - *turns / step, 0);
    double before = MAX(1 - (1 - *turns) / step, 0);
    return 2 * *turns - 1 + after * after - before * before;
}

double synth_band_pass(synth_filter *filter, double sample, double hz, double q) {
    double step = 2 * ear_sin_turns(hz / (2 * SYNTH_RATE_HZ));
    filter->low += step * filter->band;
    filter->band += step * (sample - filter->low - filter->band / q);
    return filter->band / q;
}

synth_sound *synth_normalise(synth_sound *sound, double peak) {
    size_t count = sound->frames * sound->channels;
    float highest = 0;
    for (size_t i = 0; i < count; i++) {
        highest = MAX(highest, fabsf(sound->samples[i]));
    }
    for (size_t i = 0; i < count; i++) {
        sound->samples[i] *= (float)peak / highest;
    }
    return sound;
}

bool synth_write_wav(const synth_sound *sound, FILE *to) {
    SF_INFO format = {.samplerate = SYNTH_RATE_HZ,
                      .channels = (int)sound->channels,
                      .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open_fd(fileno(to), SFM_WRITE, &format, SF_FALSE);
    if (!file) {
        return false;
    }
    sf_count_t frames = (sf_count_t)sound->frames;
    bool is_whole = sf_writef_float(file, sound->samples, frames) == frames;
    return sf_close(file) == 0 && is_whole;
}
