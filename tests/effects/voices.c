/* A voice's gain, pan, filters and speed. */
#include "effects/desk.h"

#include <math.h>

static sound sine(desk *d, double hz) {
    return sound_tone(d->box, SECOND, hz, EAR_CLOCK_HZ);
}

/* The largest third difference, in which a low tone vanishes and a click does not. */
static double roughness(sound audio) {
    double most = 0;
    for (size_t i = 6; i < 2 * audio.frames; i++) {
        const float *at = audio.samples + i;
        most = MAX(most, fabs(at[0] - 3.0 * at[-2] + 3.0 * at[-4] - at[-6]));
    }
    return most;
}

static void a_plain_voice_is_an_exact_copy_also_after_it_was_shaped(void **state) {
    desk *d = *state;
    sound noise = sound_noise(d->box, 40 * STEP, 1);
    desk_open(d, "", noise);
    ear_voice *voice = desk_play(d, "master", ear_plain_tone());
    assert_sound_equal(desk_run(d, 10 * STEP), sound_part(noise, 0, 10 * STEP));
    ear_voice_set_tone(d->mixer, voice, d->frame, (ear_tone){0.3F, 0.7F, 10, 7});
    desk_run(d, 10 * STEP);
    ear_voice_set_tone(d->mixer, voice, d->frame + 1, ear_plain_tone());
    desk_run(d, 10 * STEP);
    assert_sound_equal(desk_run(d, 10 * STEP), sound_part(noise, 30 * STEP, 40 * STEP));
}

static void mono_pans_at_constant_power(void **state) {
    desk *d = *state;
    desk_open(d, "", left_of(d->box, sound_steady(d->box, 4800, 0.5F)));
    ear_voice *voice = desk_play(d, "master", ear_plain_tone());
    for (int quarters = -4; quarters <= 4; quarters++) {
        float pan = (float)quarters / 4;
        ear_voice_set_tone(d->mixer, voice, d->frame, tone_of(1, pan));
        desk_run(d, 1000);
        assert_near(desk_level(d, 0), 0.5 * sqrt((1.0 - pan) / 2), 1e-7);
        assert_near(desk_level(d, 1), 0.5 * sqrt((1.0 + pan) / 2), 1e-7);
    }
    assert_at_most(sound_steepest(desk_so_far(d)), 0.001);
}

static void stereo_folds_as_it_leaves_the_middle(void **state) {
    desk *d = *state;
    sound left_only = sound_steady(d->box, 4800, 0.5F);
    for (size_t i = 0; i < left_only.frames; i++) {
        left_only.samples[2 * i + 1] = 0;
    }
    desk_open(d, "", left_only);
    ear_voice *voice = desk_play(d, "master", ear_plain_tone());
    for (int quarters = -4; quarters <= 4; quarters++) {
        double pan = quarters / 4.0;
        ear_voice_set_tone(d->mixer, voice, d->frame, tone_of(1, (float)pan));
        desk_run(d, 1000);
        assert_near(desk_level(d, 0), 0.5 * (1 - fabs(pan) / 2) * sqrt(1 - pan), 1e-7);
        assert_near(desk_level(d, 1), 0.5 * fabs(pan) / 2 * sqrt(1 + pan), 1e-7);
    }
    assert_at_most(sound_steepest(desk_so_far(d)), 0.001);
}

static void a_new_gain_waits_for_the_edge_and_takes_about_10_ms(void **state) {
    desk *d = *state;
    desk_open(d, "", sound_steady(d->box, 4800, 0.5F));
    ear_voice *voice = desk_play(d, "master", ear_plain_tone());
    desk_run(d, STEP);
    ear_voice_set_tone(d->mixer, voice, d->frame + 1, tone_of(0, 0));
    assert_sound_equal(desk_run(d, STEP), sound_steady(d->box, STEP, 0.5F));
    sound fall = desk_run(d, 1024);
    assert_between(sound_steepest(fall), 0.5 / 600, 0.5 / 480);
    assert_true(sound_peak(sound_part(fall, 600, fall.frames)) == 0);
}

static void a_gain_that_is_set_often_never_steps_and_lands_exactly(void **state) {
    desk *d = *state;
    desk_open(d, "", sound_steady(d->box, 4800, 0.5F));
    ear_voice *voice = desk_play(d, "master", ear_plain_tone());
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int step = 0; step < 300; step++) {
        int64_t frame = d->frame + (step % 3 ? g_rand_int_range(random, 0, STEP) : 0);
        ear_voice_mix(d->mixer, voice, step % 2 ? frame : 0);
        ear_voice_set_tone(d->mixer, voice, frame,
                           tone_of(step < 295 ? (float)g_rand_double(random) : 0.25F, 0));
        desk_run(d, STEP);
    }
    assert_at_most(sound_steepest(desk_so_far(d)), 0.5 / 480);
    assert_true(desk_level(d, 0) == 0.125);
}

static double gain_db_through(desk *d, ear_tone tone, double hz) {
    desk_open(d, "", sine(d, hz));
    desk_play(d, "master", tone);
    desk_run(d, SECOND / 2);
    return spectrum_at(desk_run(d, SECOND / 2), 1, hz).level_db + 6.0206;
}

static void the_filters_are_butterworth(void **state) {
    desk *d = *state;
    for (int hz = 125; hz <= 8000; hz *= 4) {
        double w = tan(G_PI * hz / SECOND) / tan(G_PI * 500 / SECOND);
        assert_near(gain_db_through(d, tone_between(0, 500), hz), -10 * log10(1 + pow(w, 4)), 0.02);
        assert_near(gain_db_through(d, tone_between(500, 0), hz), -10 * log10(1 + pow(w, -4)),
                    0.02);
    }
    assert_near(gain_db_through(d, tone_between(500, 500), 500), -6.02, 0.02);
}

static void a_filter_that_is_nearly_open_is_nearly_nothing(void **state) {
    desk *d = *state;
    sound noise = sound_noise(d->box, 20 * STEP, 1);
    desk_open(d, "", noise);
    desk_play(d, "master", (ear_tone){1, 0, EAR_OPEN_LOWPASS_OCTAVES - 1e-4F, 1e-3F});
    assert_sound_near(desk_run(d, noise.frames), noise, 2e-4);
}

static void filters_come_and_go_without_a_click(void **state) {
    desk *d = *state;
    static const double corners_hz[][2] = {{0, 100}, {0, 0},      {5000, 0},  {0, 0},
                                           {20, 20}, {10, 20000}, {9000, 50}, {0, 0}};
    desk_open(d, "", sine(d, 220));
    ear_voice *voice = desk_play(d, "master", ear_plain_tone());
    for (size_t i = 0; i < G_N_ELEMENTS(corners_hz); i++) {
        desk_run(d, 2000);
        ear_voice_set_tone(d->mixer, voice, d->frame,
                           tone_between(corners_hz[i][0], corners_hz[i][1]));
        /* A split must not hurry the fade. */
        ear_voice_mix(d->mixer, voice, d->frame + 3);
    }
    desk_run(d, 2000);
    assert_at_most(roughness(desk_so_far(d)), 0.005);
    assert_at_most(sound_peak(d->out), 0.7);
}

static void a_sweep_has_no_zipper_noise(void **state) {
    desk *d = *state;
    desk_open(d, "", sine(d, 400));
    ear_voice *voice = desk_play(d, "master", tone_between(100, 0));
    desk_run(d, 4800);
    for (int step = 0; step < 100; step++) {
        ear_voice_set_tone(d->mixer, voice, d->frame, tone_between(100 * exp2(step / 25.0), 0));
        desk_run(d, STEP);
    }
    /* The tone alone, with its 16 bits, gives 0.00017. */
    assert_at_most(roughness(sound_part(d->out, 4800, (size_t)d->frame)), 0.00025);
}

static void filtered_pieces_ring_on_and_sum_to_the_whole(void **state) {
    desk *d = *state;
    sound noise = sound_noise(d->box, 4800, 1);
    desk_open(d, "", noise);
    desk_play(d, "master", tone_between(80, 400));
    sound whole = desk_run(d, 4096);

    desk_open(d, "", noise);
    ear_voice *first = desk_play(d, "master", tone_between(80, 400));
    desk_run(d, 1024);
    ear_voice_cut(d->mixer, first, 1100);
    ear_voice_setup setup = desk_setup(d, "master", tone_between(80, 400));
    setup.first_frame = 1100;
    setup.cursor.position = ear_fixed(1100);
    ear_voice *second = ear_voice_start(d->mixer, &setup);
    desk_run(d, 3072);
    assert_sound_near(sound_part(d->out, 0, 4096), whole, 3e-6);

    ear_voice_ramp_out(d->mixer, second, d->frame, EAR_RAMP_FRAMES);
    desk_run(d, EAR_RAMP_FRAMES);
    assert_false(ear_mixer_is_sounding(d->mixer));
    assert_int_equal(d->pins.units[0].count, 0);
}

static void tails_never_keep_a_voice_from_starting(void **state) {
    desk *d = *state;
    desk_open(d, "", sound_noise(d->box, 4800, 1));
    for (int i = 0; i < 3000; i++) {
        ear_voice_cut(d->mixer, desk_play(d, "master", tone_between(10, 0)), d->frame + 16);
    }
    desk_run(d, SECOND / 2);
    assert_false(ear_mixer_is_sounding(d->mixer));
}

static void a_new_step_changes_the_pitch_without_a_jump(void **state) {
    desk *d = *state;
    desk_open(d, "", sine(d, 500));
    ear_voice *voice = desk_play(d, "master", ear_plain_tone());
    desk_run(d, 1024);
    ear_voice_set_step(d->mixer, voice, 1100, EAR_UNIT_STEP * 3 / 2);
    sound out = desk_run(d, 9600);
    assert_near(spectrum_strongest(sound_part(out, 200, 9600), 0).hz, 750, 0.01);
    assert_at_most(sound_steepest(sound_part(d->out, 0, 9600)), 0.501 * 2 * G_PI * 750 / SECOND);
}

static sound busy_mix(desk *d, ear_simd simd) {
    d->config.simd = simd;
    desk_open(d, "", sound_noise(d->box, 4800, 1));
    ear_voice *voice = desk_play(d, "master", ear_plain_tone());
    for (int step = 0; step < 40; step++) {
        float part = (float)step / 40;
        ear_voice_set_tone(d->mixer, voice, d->frame,
                           (ear_tone){part, part, 14 - part * 4, part * 9});
        ear_voice_set_step(d->mixer, voice, d->frame + step, EAR_UNIT_STEP + step * 9999999);
        desk_run(d, STEP);
    }
    return d->out;
}

static void every_instruction_set_gives_the_same_bits(void **state) {
    sound plain = busy_mix(*state, EAR_SIMD_NONE);
    assert_sound_equal(busy_mix(*state, EAR_SIMD_SSE2), plain);
    assert_sound_equal(busy_mix(*state, EAR_SIMD_BEST), plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_plain_voice_is_an_exact_copy_also_after_it_was_shaped),
        DESK_TEST(mono_pans_at_constant_power),
        DESK_TEST(stereo_folds_as_it_leaves_the_middle),
        DESK_TEST(a_new_gain_waits_for_the_edge_and_takes_about_10_ms),
        DESK_TEST(a_gain_that_is_set_often_never_steps_and_lands_exactly),
        DESK_TEST(the_filters_are_butterworth),
        DESK_TEST(a_filter_that_is_nearly_open_is_nearly_nothing),
        DESK_TEST(filters_come_and_go_without_a_click),
        DESK_TEST(a_sweep_has_no_zipper_noise),
        DESK_TEST(filtered_pieces_ring_on_and_sum_to_the_whole),
        DESK_TEST(tails_never_keep_a_voice_from_starting),
        DESK_TEST(a_new_step_changes_the_pitch_without_a_jump),
        DESK_TEST(every_instruction_set_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
