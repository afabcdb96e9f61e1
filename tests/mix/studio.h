/* The files that the tests of the mix play, and short ways to read what was heard. */
#ifndef EAR_TESTS_STUDIO_H
#define EAR_TESTS_STUDIO_H

#include "playback/stage.h"
#include "support/spectrum.h"

#define SECOND 48000

enum {
    LEFT,
    RIGHT
};

/* Saves these in a SANDBOX_TEST's state, and returns it. Each lasts a second.
 *   hum.wav            steady at FLAT_LEVEL; left.wav and right.wav on one side; dot.wav in mono
 *   tone.wav           1 kHz
 *   hiss.wav           noise */
sandbox *studio_open(void **state);

/* One side's sample at a time, against FLAT_LEVEL. */
double gain_at(rendered out, double time_s, int side);

sound between(rendered out, double from_s, double to_s);

/* The frequency and level of the left side between two times. */
spectrum_tone tone_between(rendered out, double from_s, double to_s);

/* What became of each play, by its `as` name or else its event, with times in milliseconds:
 * "0 a start, 100 a virtual:limit, 200 a real, 1000 a finished, 1000 b refused:limit". */
const char *story_of(sandbox *box, rendered out);

#define assert_story(box, out, want) assert_string_equal(story_of(box, out), want)
#define assert_near(got, want, within) assert_between(got, (want) - (within), (want) + (within))
#define assert_gain(out, time_s, want) assert_near(gain_at(out, time_s, LEFT), want, 1e-3)
#define assert_gain_db(out, time_s, want)                                                          \
    assert_near(spectrum_db(gain_at(out, time_s, LEFT)), want, 0.05)

/* A fade is followed in steps, and then ramped, so it may be some milliseconds behind. */
#define assert_moving_gain(out, time_s, want) assert_near(gain_at(out, time_s, LEFT), want, 0.015)

/* From a frame on, no steady file's level moves faster than a ramp of 5 ms would. */
#define assert_no_click(out, frame)                                                                \
    assert_at_most(sound_steepest(sound_part((out).audio, frame, (out).audio.frames)),             \
                   FLAT_LEVEL / 240)

#endif
