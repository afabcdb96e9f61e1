/* What holds for all the built-in effects. */
#include "effects/rack.h"

static sound burst(sandbox *box, size_t frames) {
    sound in = sound_silence(box, frames, 2, EAR_CLOCK_HZ);
    sound_add(in, 0, sound_noise(box, 2400, 1));
    return in;
}

static void defaults_are_allowed_and_nothing_beyond_the_bounds(void **state) {
    (void)state;
    assert_null(ear_effect_info_of(EAR_EFFECT_KIND_COUNT));
    for (uint32_t kind = 0; kind < EAR_EFFECT_KIND_COUNT; kind++) {
        const ear_effect_info *info = ear_effect_info_of(kind);
        assert_in_range(info->setting_count, 1, EAR_MAX_EFFECT_SETTINGS);
        for (size_t i = 0; i < info->setting_count; i++) {
            const ear_setting_info *setting = &info->settings[i];
            assert_true(ear_setting_allows(setting, setting->default_value));
            assert_false(ear_setting_allows(setting, setting->least - 1));
            assert_false(ear_setting_allows(setting, setting->most + 1));
            assert_false(ear_setting_allows(setting, NAN));
            if (setting->words) {
                assert_int_equal(g_strv_length((char **)setting->words), (int)setting->most + 1);
                assert_false(ear_setting_allows(setting, 0.5F));
            }
        }
    }
}

static void expect_no_growth(rack effect, sound in) {
    void *scratch = NULL;
    assert_int_equal(sandbox_set_up(&scratch), 0);
    sound out = rack_run(scratch, &effect, in);
    size_t abnormal = 0;
    for (size_t i = 0; i < 2 * out.frames; i++) {
        abnormal += isfinite(out.samples[i]) ? 0 : 1;
    }
    assert_int_equal(abnormal, 0);
    assert_at_most(sound_peak(out), 100);
    /* The longest predelay and diffusion are over by the first of these. */
    assert_at_most(sound_rms(sound_part(out, SECOND * 7 / 8, SECOND)),
                   1.5 * sound_rms(sound_part(out, SECOND * 6 / 8, SECOND * 7 / 8)) + 1e-12);
    assert_int_equal(sandbox_tear_down(&scratch), 0);
}

/* The reverb's last three are only gains on the way out, so they go together. */
static void every_mix_of_extremes_is_stable(void **state) {
    sound in = burst(*state, SECOND);
    for (ear_effect_kind kind = 0; kind < EAR_EFFECT_KIND_COUNT; kind++) {
        const ear_effect_info *info = ear_effect_info_of(kind);
        rack effect = rack_of(kind);
        for (uint32_t corner = 0; corner < 1U << MIN(info->setting_count, 6); corner++) {
            for (uint32_t i = 0; i < info->setting_count; i++) {
                const ear_setting_info *setting = &info->settings[i];
                effect.settings[i] = corner >> MIN(i, 5) & 1 ? setting->most : setting->least;
            }
            expect_no_growth(effect, in);
        }
    }
}

static void a_tail_is_reported_until_it_has_died_and_leaves_no_denormal(void **state) {
    sound in = burst(*state, 12 * SECOND);
    for (ear_effect_kind kind = 0; kind < EAR_EFFECT_KIND_COUNT; kind++) {
        rack effect = rack_of(kind);
        sound out = rack_run(*state, &effect, in);
        size_t last_frame = MAX(effect.rang_frames, 2400) + EAR_STEP_FRAMES;
        assert_at_most((double)last_frame, 4.5 * SECOND);
        assert_at_most(sound_peak(sound_part(out, last_frame, out.frames)), 2 * EAR_QUIET);
        assert_true(sound_peak(sound_part(out, 11 * SECOND, out.frames)) == 0);
    }
}

static void every_instruction_set_gives_the_same_bits(void **state) {
    sound in = burst(*state, SECOND / 2);
    for (ear_effect_kind kind = 0; kind < EAR_EFFECT_KIND_COUNT; kind++) {
        rack effect = rack_of(kind);
        sound best = rack_run(*state, &effect, in);
        effect.simd = EAR_SIMD_NONE;
        assert_memory_equal(rack_run(*state, &effect, in).samples, best.samples,
                            2 * in.frames * sizeof(float));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(defaults_are_allowed_and_nothing_beyond_the_bounds),
        SANDBOX_TEST(every_mix_of_extremes_is_stable),
        SANDBOX_TEST(a_tail_is_reported_until_it_has_died_and_leaves_no_denormal),
        SANDBOX_TEST(every_instruction_set_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
