#include "support/spectrum.h"

#include <complex.h>
#include <math.h>

static double sample_at(sound audio, uint32_t channel, size_t frame) {
    return audio.samples[frame * audio.channels + channel];
}

static double complex turn(double turns) {
    return cexp(2 * G_PI * turns * I);
}

static double hann(size_t frame, size_t frames) {
    return 0.5 - 0.5 * cos(2 * G_PI * ((double)frame + 0.5) / (double)frames);
}

double spectrum_db(double ratio) {
    return 20 * log10(fabs(ratio) < 1e-15 ? 1e-15 : fabs(ratio));
}

/* The least-squares amplitudes of a sine (the real part) and a cosine (the imaginary part). The
 * window keeps other tones from leaking in. */
static double complex fit(sound audio, uint32_t channel, double hz) {
    double sines = 0;
    double cosines = 0;
    double crossed = 0;
    double with_sine = 0;
    double with_cosine = 0;
    for (size_t frame = 0; frame < audio.frames; frame++) {
        double complex wave = turn(hz * (double)frame / audio.rate_hz);
        double complex weighted = wave * hann(frame, audio.frames);
        sines += cimag(weighted) * cimag(wave);
        cosines += creal(weighted) * creal(wave);
        crossed += cimag(weighted) * creal(wave);
        with_sine += cimag(weighted) * sample_at(audio, channel, frame);
        with_cosine += creal(weighted) * sample_at(audio, channel, frame);
    }
    double sine = with_sine * cosines - with_cosine * crossed;
    double cosine = with_cosine * sines - with_sine * crossed;
    return (sine + cosine * I) / (sines * cosines - crossed * crossed);
}

spectrum_tone spectrum_at(sound audio, uint32_t channel, double hz) {
    assert_true(channel < audio.channels && audio.frames >= 16);
    double complex tone = fit(audio, channel, hz);
    double rest = 0;
    for (size_t frame = 0; frame < audio.frames; frame++) {
        double fitted = cimag(tone * turn(hz * (double)frame / audio.rate_hz));
        rest += pow(sample_at(audio, channel, frame) - fitted, 2);
    }
    double level_db = spectrum_db(cabs(tone));
    double rest_db = spectrum_db(sqrt(2 * rest / (double)audio.frames));
    return (spectrum_tone){hz, level_db, carg(tone) / (2 * G_PI), rest_db - level_db};
}

/* A Fourier transform in place, of a power of two. Bin k ends up at k with its bits reversed. */
static void transform(double complex *bins, size_t count) {
    for (size_t half = count / 2; half > 0; half /= 2) {
        for (size_t offset = 0; offset < half; offset++) {
            double complex twiddle = turn(-0.5 * (double)offset / (double)half);
            for (size_t i = offset; i < count; i += 2 * half) {
                double complex difference = bins[i] - bins[i + half];
                bins[i] += bins[i + half];
                bins[i + half] = difference * twiddle;
            }
        }
    }
}

static size_t reverse_bits(size_t index, size_t count) {
    size_t reversed = 0;
    for (; count > 1; count /= 2, index /= 2) {
        reversed = 2 * reversed + index % 2;
    }
    return reversed;
}

static double strongest_bin_hz(sound audio, uint32_t channel) {
    size_t count = (size_t)1 << g_bit_storage(audio.frames - 1);
    g_autofree double complex *bins = g_new0(double complex, count);
    for (size_t frame = 0; frame < audio.frames; frame++) {
        bins[frame] = sample_at(audio, channel, frame) * hann(frame, audio.frames);
    }
    transform(bins, count);
    size_t best = 1;
    for (size_t bin = 2; bin < count / 2; bin++) {
        if (cabs(bins[reverse_bits(bin, count)]) > cabs(bins[reverse_bits(best, count)])) {
            best = bin;
        }
    }
    return (double)best * audio.rate_hz / (double)count;
}

/* An error in frequency shows as a drift in phase from the first half to the second. */
static double refine_hz(sound audio, uint32_t channel, double hz) {
    size_t half = audio.frames / 2;
    double half_s = (double)half / audio.rate_hz;
    double complex early = fit(sound_part(audio, 0, half), channel, hz);
    double complex late = fit(sound_part(audio, half, 2 * half), channel, hz);
    return hz + carg(late * conj(early * turn(hz * half_s))) / (2 * G_PI * half_s);
}

spectrum_tone spectrum_strongest(sound audio, uint32_t channel) {
    assert_true(channel < audio.channels && audio.frames >= 16);
    double hz = refine_hz(audio, channel, strongest_bin_hz(audio, channel));
    return spectrum_at(audio, channel, refine_hz(audio, channel, hz));
}

void expect_between_at(double got, double low, double high, const char *what, const char *file,
                       int line) {
    if (!(got >= low && got <= high)) {
        print_error("%s is %.9g, outside %g to %g\n", what, got, low, high);
        _fail(file, line);
    }
}
