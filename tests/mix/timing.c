/* Any change begins within 6 ms, never early, and is ramped. */
#include "mix/studio.h"

static const char PROJECT[] =
    "parameters: {x: {}, slow: {glide: 100ms}, wet: {glide: 100ms}}\n"
    "buses: {voice: {}, world: {duck: {by: voice}, volume: {wet: {0: 0dB, 1: off}}}}\n"
    "snapshots: {menu: {world: {volume: -6dB}}, deaf: {world: {volume: off}}}\n"
    "events:\n"
    "  e: {file: dot.wav, bus: world, distance: [1m, 9m], volume: {x: {0: 0dB, 1: off}}}\n"
    "  f: {file: left.wav, loop: true, volume: {slow: {0: off, 1: 0dB}}}\n"
    "  line: {file: right.wav, bus: voice, fade_in: 100ms}\n";

/* The first frame on which the left sides differ. */
static size_t first_difference(sound a, sound b) {
    size_t frame = 0;
    while (frame < a.frames && a.samples[2 * frame] == b.samples[2 * frame]) {
        frame++;
    }
    return frame;
}

static void assert_prompt(sandbox *box, const char *before, const char *command) {
    const char *start =
        text_of(box, "0s move p -1 0 -1; 0s play e on=p; 0s play f; 0s %s; 0.1s end", before);
    sound plain = render_scene(box, PROJECT, start).audio;
    const size_t frames[] = {1024, 1025, 1279};
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        rendered out =
            render_scene(box, NULL, text_of(box, "%s; %zuf %s", start, frames[i], command));
        size_t first = first_difference(out.audio, plain);
        if (first < frames[i] || first > frames[i] + 6 * SECOND / 1000) {
            fail_msg("'%s' on frame %zu begins on %zu", command, frames[i], first);
        }
        assert_no_click(out, 1);
    }
}

static void each_change_to_a_sound_that_is_heard_is_prompt(void **state) {
    sandbox *box = studio_open(state);
    const char *commands[] = {"set x=0.5",       "set x=1 on=p",
                              "set wet=1",       "tune e volume=-6dB",
                              "move p 2 0 0",    "move p 99 0 0",
                              "listener 0 0 3",  "listener 0 0 0 0 0 1",
                              "occlude p 1",     "volume world 0.5",
                              "volume master 0", "snapshot menu on",
                              "mono on",         "snapshot deaf on fade=1s",
                              "play line"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        assert_prompt(box, "report", commands[i]);
    }
}

static void so_is_each_that_makes_a_virtual_sound_heard(void **state) {
    sandbox *box = studio_open(state);
    assert_prompt(box, "report", "set slow=1");
    assert_prompt(box, "set x=1", "set x=0");
    assert_prompt(box, "move p 99 0 0", "move p 0 0 1");
    assert_prompt(box, "move p 99 0 0", "listener 99 0 1");
    assert_prompt(box, "volume world 0", "volume world 1");
    assert_prompt(box, "snapshot deaf on", "snapshot deaf off fade=100ms");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_change_to_a_sound_that_is_heard_is_prompt),
        SANDBOX_TEST(so_is_each_that_makes_a_virtual_sound_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
