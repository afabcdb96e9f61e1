/* Test signals. They belong to their sandbox, and lie on the 16-bit grid so that WAVs are exact. */
#ifndef EAR_TESTS_SOUND_H
#define EAR_TESTS_SOUND_H

#include "support/sandbox.h"

typedef struct sound {
    float *samples; /* interleaved */
    size_t frames;
    uint32_t channels;
    uint32_t rate_hz;
} sound;

sound sound_silence(sandbox *box, size_t frames, uint32_t channels, uint32_t rate_hz);

/* Stereo at 48 kHz, which the engine plays sample for sample. Noise peaks at 0.25. */
sound sound_noise(sandbox *box, size_t frames, uint32_t seed);
sound sound_steady(sandbox *box, size_t frames, float level);

/* A stereo sine that peaks at 0.5. */
sound sound_tone(sandbox *box, size_t frames, double hz, uint32_t rate_hz);

/* A view of frames `from` up to `to`. */
sound sound_part(sound whole, size_t from, size_t to);

/* Adds `part` in at a frame, as far as it fits. */
void sound_add(sound into, size_t at, sound part);

/* These write a 16-bit WAV, and return the sound. The loop's end is exclusive. */
sound sound_save(sandbox *box, const char *name, sound audio);
sound sound_save_looped(sandbox *box, const char *name, sound audio, uint32_t loop_start,
                        uint32_t loop_end);

/* Reads any format, from a full path. */
sound sound_load(sandbox *box, const char *path);

double sound_peak(sound audio);
double sound_rms(sound audio);

/* The largest change from one frame to the next. */
double sound_steepest(sound audio);

void expect_sound_at(sound got, sound want, double within, const char *file, int line);
#define assert_sound_near(got, want, within) expect_sound_at(got, want, within, __FILE__, __LINE__)
#define assert_sound_equal(got, want) assert_sound_near(got, want, 0)

#endif
