/* The game with its own device and pack file, on SDL's driver that writes to a file. */
#include "examples/example.h"

#include <string.h>

/* Its steps fall when its frames do, so the silences between them differ from run to run. */
static sound without_silence(sandbox *box, sound whole) {
    sound kept = sound_silence(box, whole.frames, 2, whole.rate_hz);
    kept.frames = 0;
    for (const float *frame = whole.samples; frame < whole.samples + 2 * whole.frames; frame += 2) {
        if (frame[0] != 0 || frame[1] != 0) {
            memcpy(kept.samples + 2 * kept.frames++, frame, 2 * sizeof *frame);
        }
    }
    return kept;
}

static void sdl_gets_the_three_steps_that_a_render_gives(void **state) {
    sandbox *box = *state;
    g_setenv("SDL_AUDIODRIVER", "disk", TRUE);
    g_setenv("SDL_DISKAUDIOFILE", sandbox_path(box, "heard.raw"), TRUE);
    output_of(box, "example_hosted", NULL);
    size_t bytes = 0;
    void *samples = sandbox_read(box, "heard.raw", &bytes);
    sound heard = without_silence(box, (sound){samples, bytes / (2 * sizeof(float)), 2, 48000});

    rendered out = render_example_lines(box, "walk",
                                        "0f play footstep;"
                                        "64000f set surface=gravel; 64000f play footstep;"
                                        "128000f set surface=wood; 128000f play footstep");
    assert_true(sound_peak(heard) > 0.05);
    assert_sound_equal(heard, without_silence(box, out.audio));
}

int main(void) {
    const struct CMUnitTest tests[] = {SANDBOX_TEST(sdl_gets_the_three_steps_that_a_render_gives)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
