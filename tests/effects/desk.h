/* A mixer by itself, with the test in the place of playback and the loader. */
#ifndef EAR_TESTS_DESK_H
#define EAR_TESTS_DESK_H

#include "mixer/mixer.h"
#include "support/spectrum.h"

#define STEP ((size_t)EAR_STEP_FRAMES)
#define SECOND ((size_t)EAR_CLOCK_HZ)

#define assert_near(got, want, within) assert_between((got) - (want), -(within), within)

typedef struct desk {
    sandbox *box;
    ear_config config;
    ear_arena arena;
    ear_bank bank;
    ear_exchange exchange;
    ear_pins pins;
    ear_mixer *mixer;
    int64_t frame;
    sound out; /* all that has been mixed, and silence after it */
} desk;

#define DESK_TEST(test) cmocka_unit_test_setup_teardown(test, desk_set_up, desk_tear_down)
int desk_set_up(void **state);
int desk_tear_down(void **state);

/* Starts afresh, with `buses` as that section of the project and `clip` as its one file. The mixer
 * is NULL if it could not be created. */
void desk_open(desk *d, const char *buses, sound clip);
void desk_close(desk *d);

uint32_t desk_bus(const desk *d, const char *name);

/* The clip, looping from the current frame. */
ear_voice_setup desk_setup(const desk *d, const char *bus, ear_tone tone);
ear_voice *desk_play(desk *d, const char *bus, ear_tone tone);

/* Mixes whole steps, at least that many frames, and returns them. */
sound desk_run(desk *d, size_t frames);

sound desk_so_far(const desk *d);

/* Of the last frame mixed. */
double desk_level(const desk *d, size_t channel);

ear_tone tone_of(float gain, float pan);

/* A corner of 0 is open. */
ear_tone tone_between(double highpass_hz, double lowpass_hz);

/* The left side alone, as a mono sound. */
sound left_of(sandbox *box, sound stereo);

#endif
