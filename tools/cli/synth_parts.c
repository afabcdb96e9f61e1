#include "cli/synth_parts.h"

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

void synth_strike(synth_sound *sound, double at_s, synth_partial partial) {
    double angle_turns = sound->channels == 1 ? 0 : (partial.pan + 1) / 8;
    double gains[] = {ear_cos_turns(angle_turns), ear_sin_turns(angle_turns)};
    size_t frames = synth_frames(partial.decay_s);
    double fall = ear_exp2(-10.0 / (double)frames);
    double attack_frames = partial.attack_s * SYNTH_RATE_HZ;
    double level = partial.level;
    double turns = 0;
    size_t at = synth_frames(at_s);
    for (size_t i = 0; i < frames; i++) {
        double sample = level * MIN((double)i / attack_frames, 1) * ear_sin_turns(turns);
        float *frame = &sound->samples[(at + i) % sound->frames * sound->channels];
        for (uint32_t channel = 0; channel < MIN(sound->channels, 2); channel++) {
            frame[channel] += (float)(sample * gains[channel]);
        }
        turns += partial.hz * (1 + partial.rise * (double)i / (double)frames) / SYNTH_RATE_HZ;
        level *= fall;
    }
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
