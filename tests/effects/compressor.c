#include "effects/rack.h"

static rack compressor_of(float threshold_db, float ratio, float knee_db) {
    rack effect = rack_of(EAR_EFFECT_COMPRESSOR);
    effect.settings[EAR_COMPRESSOR_THRESHOLD] = threshold_db;
    effect.settings[EAR_COMPRESSOR_RATIO] = ratio;
    effect.settings[EAR_COMPRESSOR_KNEE] = knee_db;
    return effect;
}

static double gain_db_at(sound out, sound in, size_t frame, size_t channel) {
    return spectrum_db(out.samples[2 * frame + channel] / in.samples[2 * frame + channel]);
}

static double settled_gain_db(sandbox *box, rack effect, double level_db) {
    sound in = sound_steady(box, SECOND / 4, (float)pow(10, level_db / 20));
    return gain_db_at(rack_run(box, &effect, in), in, in.frames - 1, 0);
}

static void a_hard_knee_divides_the_excess_by_the_ratio(void **state) {
    static const float ratios[] = {1, 2, 4, 100};
    for (size_t i = 0; i < G_N_ELEMENTS(ratios); i++) {
        for (int level_db = -36; level_db < 0; level_db += 4) {
            double want_db = -MAX(level_db + 24, 0) * (1 - 1.0 / ratios[i]);
            double got_db = settled_gain_db(*state, compressor_of(-24, ratios[i], 0), level_db);
            assert_between(got_db - want_db, -0.01, 0.01);
        }
    }
}

static void a_soft_knee_is_a_parabola_between_the_two_lines(void **state) {
    rack effect = compressor_of(-20, 4, 12);
    effect.settings[EAR_COMPRESSOR_MAKEUP] = 5;
    for (int level_db = -26; level_db <= -14; level_db += 2) {
        double want_db = 5 - 0.75 * (level_db + 26) * (level_db + 26) / 24;
        assert_between(settled_gain_db(*state, effect, level_db) - want_db, -0.01, 0.01);
    }
}

static void attack_and_release_each_go_63_percent_of_the_way(void **state) {
    rack effect = compressor_of(-26.0206F, 2, 0);
    effect.settings[EAR_COMPRESSOR_ATTACK] = 0.02F;
    effect.settings[EAR_COMPRESSOR_RELEASE] = 0.1F;
    sound in = sound_steady(*state, SECOND, 1.0F / 64);
    sound_add(in, 4800, sound_steady(*state, 19200, 31.0F / 64));
    sound out = rack_run(*state, &effect, in);
    assert_between(gain_db_at(out, in, 4800 + 960, 0), -6.37, -6.27);
    assert_between(gain_db_at(out, in, 23999, 0), -10.01, -9.99);
    assert_between(gain_db_at(out, in, 24000 + 4800, 0), -3.73, -3.63);
}

static void one_loud_side_turns_both_down(void **state) {
    rack effect = compressor_of(-26.0206F, 2, 0);
    sound in = sound_steady(*state, SECOND / 4, 0.5F);
    for (size_t i = 0; i < in.frames; i++) {
        in.samples[2 * i] = 0.001F;
    }
    sound out = rack_run(*state, &effect, in);
    assert_between(gain_db_at(out, in, in.frames - 1, 0), -10.01, -9.99);
    assert_between(gain_db_at(out, in, in.frames - 1, 1), -10.01, -9.99);
}

static void a_low_tone_follows_the_curve_and_stays_clean(void **state) {
    rack effect = compressor_of(-18.0206F, 4, 0);
    sound out = rack_run(*state, &effect, sound_tone(*state, SECOND, 100, EAR_CLOCK_HZ));
    spectrum_tone tone = spectrum_at(sound_part(out, SECOND / 2, SECOND), 0, 100);
    assert_between(tone.level_db, -15.1, -14.8);
    assert_at_most(tone.thdn_db, -50);
}

static void quiet_sound_is_untouched(void **state) {
    rack effect = compressor_of(-6, 4, 6);
    sound noise = sound_noise(*state, 4800, 1);
    assert_sound_equal(rack_run(*state, &effect, noise), noise);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_hard_knee_divides_the_excess_by_the_ratio),
        SANDBOX_TEST(a_soft_knee_is_a_parabola_between_the_two_lines),
        SANDBOX_TEST(attack_and_release_each_go_63_percent_of_the_way),
        SANDBOX_TEST(one_loud_side_turns_both_down),
        SANDBOX_TEST(a_low_tone_follows_the_curve_and_stays_clean),
        SANDBOX_TEST(quiet_sound_is_untouched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
