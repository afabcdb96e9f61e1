#include "effects/rack.h"

#define GAP ((size_t)1200)

static rack clean_delay(void) {
    rack effect = rack_of(EAR_EFFECT_DELAY);
    effect.settings[EAR_DELAY_TIME] = (float)GAP / SECOND;
    effect.settings[EAR_DELAY_FEEDBACK] = 0.5F;
    effect.settings[EAR_DELAY_DAMPING] = 0;
    return effect;
}

static void echoes_come_on_time_and_at_their_levels(void **state) {
    rack effect = clean_delay();
    effect.settings[EAR_DELAY_DRY] = -20;
    sound want = sound_silence(*state, 10 * GAP, 2, EAR_CLOCK_HZ);
    sound click = rack_click(*state, want.frames);
    click.samples[1] = 0;
    want.samples[0] = 0.1F;
    for (size_t echo = 1; echo < 10; echo++) {
        want.samples[2 * echo * GAP] = (float)(pow(10, -6.0 / 20) * pow(0.5, (double)echo - 1));
    }
    assert_sound_near(rack_run(*state, &effect, click), want, 1e-7);
}

static void ping_pong_takes_the_sides_by_turns(void **state) {
    rack effect = clean_delay();
    effect.settings[EAR_DELAY_PING_PONG] = 1;
    effect.settings[EAR_DELAY_WET] = 0;
    effect.settings[EAR_DELAY_DRY] = EAR_OFF_DB;
    sound want = sound_silence(*state, 10 * GAP, 2, EAR_CLOCK_HZ);
    for (size_t echo = 1; echo < 10; echo++) {
        want.samples[2 * echo * GAP + (echo - 1) % 2] = (float)pow(0.5, (double)echo - 1);
    }
    assert_sound_equal(rack_run(*state, &effect, rack_click(*state, want.frames)), want);
}

static void damping_dulls_each_echo_after_the_first(void **state) {
    rack effect = clean_delay();
    effect.settings[EAR_DELAY_DAMPING] = 1;
    effect.settings[EAR_DELAY_WET] = 0;
    sound out = rack_run(*state, &effect, rack_click(*state, 5 * GAP));
    for (size_t trips = 0; trips < 4; trips++) {
        sound echo = sound_part(out, (trips + 1) * GAP, (trips + 2) * GAP);
        assert_between(rack_gain_db(echo, 0, 0) + 6.02 * (double)trips, -0.01, 0.01);
        assert_between(rack_gain_db(echo, 0, 800) + 9.0 * (double)trips, -0.1, 0.1);
    }
}

static void it_rings_through_the_silence_between_echoes(void **state) {
    rack effect = clean_delay();
    rack_run(*state, &effect, rack_click(*state, SECOND));
    /* The 21st is the last whose sides add up to more than -120 dB. */
    assert_in_range(effect.rang_frames, 21 * GAP - EAR_STEP_FRAMES, 21 * GAP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(echoes_come_on_time_and_at_their_levels),
        SANDBOX_TEST(ping_pong_takes_the_sides_by_turns),
        SANDBOX_TEST(damping_dulls_each_echo_after_the_first),
        SANDBOX_TEST(it_rings_through_the_silence_between_echoes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
