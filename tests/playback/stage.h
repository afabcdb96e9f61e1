/* The files that the playback tests play, and short ways to say what should be heard. */
#ifndef EAR_TESTS_STAGE_H
#define EAR_TESTS_STAGE_H

#include "support/render.h"

#define RAMP_FRAMES 480
#define FLAT_LEVEL 0.25

/* Each is saved under its own name, as a WAV file. */
typedef struct stage {
    sandbox *box;
    sound a;    /* 1,000 frames of noise */
    sound b;    /* 700 */
    sound c;    /* 1,300 */
    sound hiss; /* 9,600 */
    sound song; /* 3,000, with a loop from 600 to 1,600 */
    sound flat; /* 24,000 at FLAT_LEVEL */
} stage;

/* For a SANDBOX_TEST's state. */
stage stage_new(void **state);

/* Renders a project whose one event, `e`, is this node. The switch `s` takes x, y or z. */
rendered render_node(sandbox *box, const char *node, const char *lines);

sound gap(sandbox *box, size_t frames);
sound join_sounds(sandbox *box, const sound *parts, size_t count);
#define JOIN(box, ...)                                                                             \
    join_sounds(box, (sound[]){__VA_ARGS__}, sizeof((sound[]){__VA_ARGS__}) / sizeof(sound))

/* A copy under a gain that runs in a straight line, and would reach `to` one frame past its end. */
sound faded(sandbox *box, sound audio, double from, double to);

/* As long as the first. */
sound mixed(sandbox *box, sound first, sound second);

/* The first letter of each file that started: "abba". */
const char *initials_of(sandbox *box, rendered out);

#define assert_trace(box, out, type, field, want)                                                  \
    assert_string_equal(trace_of(box, out, type, field), want)

/* The sound from a frame on, but for the rounding of gains. */
#define assert_heard_at(out, frame, want)                                                          \
    assert_sound_near(sound_part((out).audio, frame, (frame) + (want).frames), want, 1e-5)
#define assert_heard(out, want) assert_sound_near((out).audio, want, 1e-5)

#endif
