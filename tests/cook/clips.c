#include "cook/cooking.h"

/* One second at 10 kHz, with its own loop from 0.2 s to 0.6 s. */
static const char *project_with(sandbox *box, const char *properties) {
    sound_save_looped(box, "a.wav", sound_tone(box, 10000, 440, 10000), 2000, 6000);
    return sandbox_keep(box, g_strdup_printf("events:\n  e: {file: a.wav,\n    %s}", properties));
}

static void times_become_source_frames(void **state) {
    const struct {
        const char *properties;
        const char *clip;
    } cases[] = {
        {"loop: true", "0-10000 loop 2000-6000 from 0-0"},
        {"from: 0.12346s", "0-10000 loop 2000-6000 from 1235-1235"},
        {"from: 0.8s", "0-10000 loop 2000-6000 from 8000-8000"},
        {"from: [0.5s, 1s]", "0-10000 loop 2000-6000 from 5000-9999"},
        {"trim: [0.1s, 0.9s]", "1000-9000 loop 2000-6000 from 1000-1000"},
        {"trim: [0.3s, 1.0009s]", "3000-10000 loop 3000-10000 from 3000-3000"},
        {"trim: [0.1s, 0.9s], from: random", "1000-9000 loop 2000-6000 random 1000-8999"},
        {"from: random, loop: 2", "0-10000 loop 2000-6000 random 0-5999"},
        {"loop_start: 0.1s", "0-10000 loop 1000-6000 from 0-0"},
        {"loop_start: 0.6s", "0-10000 loop 6000-10000 from 0-0"},
        {"loop_end: 1.0005s", "0-10000 loop 2000-10000 from 0-0"},
        {"loop_end: 0.2s", "0-10000 loop 0-2000 from 0-0"},
        {"trim: [0.3s, 0.9s], loop_start: 0.4s", "3000-9000 loop 4000-6000 from 3000-3000"},
    };
    for (size_t i = 0; i < EAR_COUNT_OF(cases); i++) {
        const ear_bank_clip *clip =
            cook_yaml(*state, project_with(*state, cases[i].properties))->bank.clips;
        g_autofree char *text =
            g_strdup_printf("%u-%u loop %u-%u %s %u-%u", clip->start, clip->end, clip->loop_start,
                            clip->loop_end, clip->flags & EAR_CLIP_FROM_RANDOM ? "random" : "from",
                            clip->from_low, clip->from_high);
        assert_string_equal(text, cases[i].clip);
    }
}

static void times_that_do_not_fit_are_errors_that_give_the_length(void **state) {
    const struct {
        const char *properties;
        const char *fault;
    } cases[] = {
        {"trim: [0s, 1.002s]", "'trim' at 1.002s is outside the file"},
        {"trim: [2s, 3s]", "'trim' at 2s is outside the file"},
        {"trim: [0.5s, 0.50001s]", "is empty"},
        {"from: 1s", "'from' at 1s is outside the file"},
        {"from: 0.1s, trim: [0.5s, 1s]", "'from' at 0.1s is outside the trim, 0.5s to 1s"},
        {"from: 0.6s, loop: true", "past the loop, which ends at 0.6s"},
        {"loop_start: 5s", "'loop_start' at 5s is outside the file"},
        {"loop_end: 0.9s, trim: [0s, 0.5s]", "'loop_end' at 0.9s is outside the trim"},
        {"loop_start: 1s", "the loop from 1s to 1s is empty"},
    };
    for (size_t i = 0; i < EAR_COUNT_OF(cases); i++) {
        const char *errors = cook_errors(*state, project_with(*state, cases[i].properties));
        assert_contains(errors, "earshot.yaml:3:");
        assert_contains(errors, cases[i].fault);
        assert_contains(errors, "'a.wav' is 1s long");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(times_become_source_frames),
        SANDBOX_TEST(times_that_do_not_fit_are_errors_that_give_the_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
