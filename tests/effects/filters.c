/* The filters against their analogue prototypes, under the bilinear transform. */
#include "dsp/filter.h"
#include "effects/rack.h"

static const float corners_hz[] = {10, 80, 1000, 9000, 22000};
static const float qs[] = {0.3F, 0.7071F, 4};
static const double probes_hz[] = {5, 20, 80, 300, 1000, 3000, 9000, 16000, 22000};

/* The size of a s^2 + b s + c at s = jw. */
static double size_at(double w, double a, double b, double c) {
    return hypot(c - a * w * w, b * w);
}

static double prototype(const rack *effect, double w) {
    if (effect->kind != EAR_EFFECT_EQ) {
        double poles = size_at(w, 1, 1 / effect->settings[EAR_PASS_Q], 1);
        return (effect->kind == EAR_EFFECT_LOWPASS ? 1 : w * w) / poles;
    }
    double q = effect->settings[EAR_EQ_Q];
    double a = pow(10, effect->settings[EAR_EQ_GAIN] / 40);
    double low_shelf = a * size_at(w, 1, sqrt(a) / q, a) / size_at(w, a, sqrt(a) / q, 1);
    switch ((int)effect->settings[EAR_EQ_TYPE]) {
    case EAR_EQ_LOW_SHELF:
        return low_shelf;
    case EAR_EQ_HIGH_SHELF:
        return a * a / low_shelf;
    default:
        return size_at(w, 1, a / q, 1) / size_at(w, 1, 1 / (a * q), 1);
    }
}

static void expect_prototype(sandbox *box, rack effect, size_t q_setting) {
    for (size_t i = 0; i < G_N_ELEMENTS(corners_hz) * G_N_ELEMENTS(qs); i++) {
        double corner_hz = effect.settings[0] = corners_hz[i / G_N_ELEMENTS(qs)];
        effect.settings[q_setting] = qs[i % G_N_ELEMENTS(qs)];
        size_t frames = (size_t)(40 * SECOND / MIN(corner_hz, 500));
        sound answer = rack_run(box, &effect, rack_click(box, frames));
        for (size_t k = 0; k < G_N_ELEMENTS(probes_hz); k++) {
            double w = tan(G_PI * probes_hz[k] / SECOND) / tan(G_PI * corner_hz / SECOND);
            double want_db = spectrum_db(prototype(&effect, w));
            double got_db = rack_gain_db(answer, k % 2, probes_hz[k]);
            if (want_db > -70) {
                assert_between(got_db - want_db, -0.05, 0.05);
            } else {
                assert_at_most(got_db, -69);
            }
        }
    }
}

static void low_and_high_pass_match_their_prototypes(void **state) {
    expect_prototype(*state, rack_of(EAR_EFFECT_LOWPASS), EAR_PASS_Q);
    expect_prototype(*state, rack_of(EAR_EFFECT_HIGHPASS), EAR_PASS_Q);
}

static void each_type_of_band_matches_its_prototype(void **state) {
    rack eq = rack_of(EAR_EFFECT_EQ);
    for (int type = EAR_EQ_PEAK; type <= EAR_EQ_HIGH_SHELF; type++) {
        eq.settings[EAR_EQ_TYPE] = (float)type;
        eq.settings[EAR_EQ_GAIN] = 9;
        expect_prototype(*state, eq, EAR_EQ_Q);
        eq.settings[EAR_EQ_GAIN] = -15;
        expect_prototype(*state, eq, EAR_EQ_Q);
    }
}

static void a_flat_band_changes_nothing(void **state) {
    rack eq = rack_of(EAR_EFFECT_EQ);
    sound noise = sound_noise(*state, 4800, 1);
    assert_sound_equal(rack_run(*state, &eq, noise), noise);
}

static void the_lowest_corner_adds_no_noise(void **state) {
    rack highpass = rack_of(EAR_EFFECT_HIGHPASS);
    highpass.settings[EAR_PASS_FREQUENCY] = 10;
    sound out = rack_run(*state, &highpass, sound_tone(*state, 2 * SECOND, 50, EAR_CLOCK_HZ));
    /* The tone's own 16 bits are at -92 dB. */
    assert_at_most(spectrum_at(sound_part(out, SECOND, 2 * SECOND), 0, 50).thdn_db, -90);
}

static sound filter_in_pieces(sandbox *box, ear_simd simd, uint32_t piece_frames) {
    sound noise = sound_noise(box, 1024, 2);
    ear_filter filter = {.shape = ear_lowpass_shape(700, 2, 1)};
    for (uint32_t first = 0; first < 2048; first += piece_frames) {
        float *const planes[2] = {noise.samples + first, NULL};
        ear_filter_run(&filter, simd, planes, planes, MIN(piece_frames, 2048 - first));
    }
    return noise;
}

static void pieces_of_any_length_join_up(void **state) {
    ear_simd best = rack_of(EAR_EFFECT_LOWPASS).simd;
    sound frame_by_frame = filter_in_pieces(*state, best, 1);
    for (uint32_t frames = 2; frames <= 260; frames += 3) {
        sound out = filter_in_pieces(*state, best, frames);
        assert_sound_near(out, frame_by_frame, 1e-6);
        assert_sound_equal(out, filter_in_pieces(*state, EAR_SIMD_NONE, frames));
    }
}

/* Each pair of lanes shares a plane, which the first reads and the second overwrites. */
static sound filter_side_by_side(sandbox *box, ear_simd simd, size_t count, size_t at_once) {
    enum {
        MOST = 2 * EAR_FILTER_LANES + 1
    };
    sound planes = sound_noise(box, MOST * EAR_STEP_FRAMES, 3);
    ear_filter filters[MOST];
    ear_filter_lane lanes[MOST];
    for (size_t i = 0; i < count; i++) {
        double hz = 20 + 600.0 * (double)i;
        filters[i] = (ear_filter){
            .shape = (i % 3 ? ear_lowpass_shape : ear_highpass_shape)(hz, EAR_BUTTERWORTH_Q, 1)};
        lanes[i] = (ear_filter_lane){&filters[i].shape, filters[i].states,
                                     planes.samples + (i | 1) * EAR_STEP_FRAMES,
                                     planes.samples + i * EAR_STEP_FRAMES};
    }
    for (size_t i = 0; i < 2 * count; i += at_once) {
        ear_filter_run_lanes(simd, lanes + i % count, at_once, EAR_STEP_FRAMES);
    }
    return planes;
}

static void filters_side_by_side_give_the_same_bits_as_one_at_a_time(void **state) {
    ear_simd best = rack_of(EAR_EFFECT_LOWPASS).simd;
    for (size_t count = 1; count <= 2 * EAR_FILTER_LANES + 1; count++) {
        sound alone = filter_side_by_side(*state, EAR_SIMD_NONE, count, 1);
        assert_sound_equal(filter_side_by_side(*state, EAR_SIMD_NONE, count, count), alone);
        assert_sound_equal(filter_side_by_side(*state, best, count, count), alone);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(low_and_high_pass_match_their_prototypes),
        SANDBOX_TEST(each_type_of_band_matches_its_prototype),
        SANDBOX_TEST(a_flat_band_changes_nothing),
        SANDBOX_TEST(the_lowest_corner_adds_no_noise),
        SANDBOX_TEST(pieces_of_any_length_join_up),
        SANDBOX_TEST(filters_side_by_side_give_the_same_bits_as_one_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
