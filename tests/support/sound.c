#include "support/sound.h"

#include <math.h>
#include <sndfile.h>

static size_t sample_count(sound audio) {
    return audio.frames * audio.channels;
}

static float on_grid(double sample) {
    return (float)(round(sample * 32768) / 32768);
}

sound sound_silence(sandbox *box, size_t frames, uint32_t channels, uint32_t rate_hz) {
    float *samples = sandbox_keep(box, g_new0(float, frames *channels + 1));
    return (sound){samples, frames, channels, rate_hz};
}

sound sound_noise(sandbox *box, size_t frames, uint32_t seed) {
    sound audio = sound_silence(box, frames, 2, 48000);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (size_t i = 0; i < sample_count(audio); i++) {
        audio.samples[i] = on_grid(g_rand_double_range(random, -0.25, 0.25));
    }
    return audio;
}

sound sound_steady(sandbox *box, size_t frames, float level) {
    sound audio = sound_silence(box, frames, 2, 48000);
    for (size_t i = 0; i < sample_count(audio); i++) {
        audio.samples[i] = on_grid(level);
    }
    return audio;
}

sound sound_tone(sandbox *box, size_t frames, double hz, uint32_t rate_hz) {
    sound audio = sound_silence(box, frames, 2, rate_hz);
    for (size_t i = 0; i < frames; i++) {
        audio.samples[2 * i] = on_grid(0.5 * sin(2 * G_PI * hz * (double)i / rate_hz));
        audio.samples[2 * i + 1] = audio.samples[2 * i];
    }
    return audio;
}

sound sound_part(sound whole, size_t from, size_t to) {
    assert_true(from <= to && to <= whole.frames);
    return (sound){whole.samples + from * whole.channels, to - from, whole.channels, whole.rate_hz};
}

void sound_add(sound into, size_t at, sound part) {
    assert_int_equal(into.channels, part.channels);
    size_t first = at * into.channels;
    for (size_t i = 0; i < sample_count(part) && first + i < sample_count(into); i++) {
        into.samples[first + i] += part.samples[i];
    }
}

sound sound_save_looped(sandbox *box, const char *name, sound audio, uint32_t loop_start,
                        uint32_t loop_end) {
    SF_INFO info = {.samplerate = (int)audio.rate_hz,
                    .channels = (int)audio.channels,
                    .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open(sandbox_path(box, name), SFM_WRITE, &info);
    assert_non_null(file);
    if (loop_end > 0) {
        SF_INSTRUMENT instrument = {.loop_count = 1,
                                    .loops = {{SF_LOOP_FORWARD, loop_start, loop_end, 0}}};
        assert_true(sf_command(file, SFC_SET_INSTRUMENT, &instrument, sizeof instrument));
    }
    g_autofree short *samples = g_new(short, sample_count(audio) + 1);
    for (size_t i = 0; i < sample_count(audio); i++) {
        samples[i] = (short)fmin(fmax(round(audio.samples[i] * 32768.0), -32768), 32767);
    }
    assert_int_equal(sf_writef_short(file, samples, (sf_count_t)audio.frames), audio.frames);
    assert_int_equal(sf_close(file), 0);
    return audio;
}

sound sound_save(sandbox *box, const char *name, sound audio) {
    return sound_save_looped(box, name, audio, 0, 0);
}

sound sound_load(sandbox *box, const char *path) {
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    assert_non_null(file);
    sound audio =
        sound_silence(box, (size_t)info.frames, (uint32_t)info.channels, (uint32_t)info.samplerate);
    assert_int_equal(sf_readf_float(file, audio.samples, info.frames), info.frames);
    assert_int_equal(sf_close(file), 0);
    return audio;
}

double sound_peak(sound audio) {
    double peak = 0;
    for (size_t i = 0; i < sample_count(audio); i++) {
        assert_true(isfinite(audio.samples[i]));
        peak = fmax(peak, fabs((double)audio.samples[i]));
    }
    return peak;
}

double sound_rms(sound audio) {
    double energy = 0;
    for (size_t i = 0; i < sample_count(audio); i++) {
        energy += (double)audio.samples[i] * audio.samples[i];
    }
    return sqrt(energy / (double)sample_count(audio));
}

double sound_steepest(sound audio) {
    double steepest = 0;
    for (size_t i = audio.channels; i < sample_count(audio); i++) {
        double change = (double)audio.samples[i] - audio.samples[i - audio.channels];
        steepest = fmax(steepest, fabs(change));
    }
    return steepest;
}

void expect_sound_at(sound got, sound want, double within, const char *file, int line) {
    _assert_int_equal(got.frames, want.frames, file, line);
    _assert_int_equal(got.channels, want.channels, file, line);
    for (size_t i = 0; i < sample_count(got); i++) {
        if (!(fabs((double)got.samples[i] - want.samples[i]) <= within)) {
            print_error("frame %zu, channel %zu is %.7f, not %.7f\n", i / got.channels,
                        i % got.channels, got.samples[i], want.samples[i]);
            _fail(file, line);
        }
    }
}
