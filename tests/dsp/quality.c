/* The resampler against theory. Each sweep prints the worst that it found. */
#include "base/clock.h"
#include "dsp/sinc_filter.h"
#include "dsp/voice.h"
#include "support/spectrum.h"

#include <math.h>

#define TONE_FRAMES 700
#define HALF_SCALE_DB (-6.0206)

static const uint32_t rates_hz[] = {8000, 11025, 22050, 32000, 37800, 44100, 48000, 96000, 192000};

static double ratio_of(uint32_t rate_hz, double pitch_st) {
    return exp2(pitch_st / 12) * rate_hz / EAR_CLOCK_HZ;
}

static sound play_tone(sandbox *box, voice playing, double source_hz) {
    size_t source_frames = (size_t)(playing.step * TONE_FRAMES / EAR_UNIT_STEP);
    playing.plane = voice_tone(box, source_frames, source_hz / playing.rate_hz);
    return voice_play(box, &playing, TONE_FRAMES);
}

typedef struct worst_tone {
    double thdn_db;
    double level_error_db;
} worst_tone;

static void check_tone(sandbox *box, voice playing, double source_hz, worst_tone *worst) {
    double cycles = source_hz / playing.rate_hz * (double)playing.step / (double)EAR_UNIT_STEP;
    spectrum_tone tone = spectrum_at(play_tone(box, playing, source_hz), 0, cycles * EAR_CLOCK_HZ);
    worst->thdn_db = fmax(worst->thdn_db, tone.thdn_db);
    worst->level_error_db = fmax(worst->level_error_db, fabs(tone.level_db - HALF_SCALE_DB));
    assert_at_most(tone.thdn_db, -72);
    assert_between(tone.level_db - HALF_SCALE_DB, -0.5, 0.5);
    assert_between(tone.phase_turns, -1e-4, 1e-4);
}

static void tones_to_15_khz_stay_clean_level_and_on_time_at_any_rate_and_pitch(void **state) {
    ear_resampler *resampler = voice_resampler(*state, EAR_SIMD_BEST);
    for (size_t i = 0; i < G_N_ELEMENTS(rates_hz); i++) {
        worst_tone worst = {.thdn_db = -300};
        for (int pitch_st = -48; pitch_st <= 48; pitch_st += pitch_st < -12 ? 6 : 1) {
            voice playing = {.resampler = resampler,
                             .rate_hz = rates_hz[i],
                             .step = voice_step(ratio_of(rates_hz[i], pitch_st))};
            double top_hz = fmin(15000 / fmax(1, exp2(pitch_st / 12.0)), 0.46875 * rates_hz[i]);
            check_tone(*state, playing, top_hz, &worst);
            check_tone(*state, playing, top_hz * (0.5 + pitch_st / 111.0), &worst);
        }
        print_message("%6u Hz: THD+N %.1f dB, level within %.2f dB\n", rates_hz[i], worst.thdn_db,
                      worst.level_error_db);
    }
}

static void the_quick_filter_is_clean_to_15_khz_in_the_source(void **state) {
    voice playing = {.resampler = voice_resampler(*state, EAR_SIMD_BEST), .rate_hz = 44100};
    worst_tone worst = {.thdn_db = -300};
    for (int percent = 80; percent <= 125; percent += 5) {
        playing.step = voice_step(percent / 100.0 * 44100 / EAR_CLOCK_HZ);
        assert_at_most(ear_sinc_reach(ear_resampler_filter(playing.resampler, playing.step, 44100)),
                       9);
        for (int hz = 1000; hz <= 15000; hz += 500) {
            check_tone(*state, playing, hz, &worst);
        }
    }
    print_message("THD+N %.1f dB, level within %.2f dB\n", worst.thdn_db, worst.level_error_db);
}

static void treble_that_a_low_pitch_brings_down_has_no_image(void **state) {
    voice playing = {.resampler = voice_resampler(*state, EAR_SIMD_BEST),
                     .rate_hz = 44100,
                     .step = voice_step(ratio_of(44100, -7))};
    worst_tone worst = {.thdn_db = -300};
    check_tone(*state, playing, 20000, &worst);
}

static double alias_db(sandbox *box, voice playing, double source_hz) {
    return spectrum_db(sound_rms(play_tone(box, playing, source_hz)) * G_SQRT2) - HALF_SCALE_DB;
}

static void what_a_pitch_pushes_past_24_khz_is_filtered_out(void **state) {
    static const uint32_t high_rates_hz[] = {22050, 44100, 48000, 96000, 192000};
    ear_resampler *resampler = voice_resampler(*state, EAR_SIMD_BEST);
    for (size_t i = 0; i < G_N_ELEMENTS(high_rates_hz); i++) {
        uint32_t rate_hz = high_rates_hz[i];
        double worst_db = -300;
        for (int pitch_st = -12; pitch_st <= 48; pitch_st++) {
            double ratio = ratio_of(rate_hz, pitch_st);
            if (ratio < (rate_hz == 44100 ? 1.15 : 1.09)) {
                continue;
            }
            voice playing = {.resampler = resampler, .rate_hz = rate_hz, .step = voice_step(ratio)};
            double edge_hz = 0.501 * rate_hz / ratio;
            for (int part = 0; part < 5; part++) {
                double hz = edge_hz + (0.499 * rate_hz - edge_hz) * pow(part / 4.0, 3);
                worst_db = fmax(worst_db, alias_db(*state, playing, hz));
            }
        }
        print_message("%6u Hz: alias %.1f dB\n", rate_hz, worst_db);
        assert_at_most(worst_db, -60);
    }
}

static void a_15_khz_tone_vanishes_one_and_two_octaves_up(void **state) {
    voice playing = {.resampler = voice_resampler(*state, EAR_SIMD_BEST), .rate_hz = 44100};
    for (int pitch_st = 12; pitch_st <= 24; pitch_st += 12) {
        playing.step = voice_step(ratio_of(44100, pitch_st));
        double level_db = alias_db(*state, playing, 15000);
        print_message("+%dst: alias %.1f dB\n", pitch_st, level_db);
        assert_at_most(level_db, -72);
    }
}

static void a_steady_signal_stays_steady(void **state) {
    enum {
        FRAMES = 300
    };
    int16_t *plane = voice_plane(*state, (size_t)FRAMES * 64);
    for (int frame = -EAR_MAX_REACH; frame < FRAMES * 64 + EAR_MAX_REACH; frame++) {
        plane[frame] = -32767;
    }
    ear_resampler *resampler = voice_resampler(*state, EAR_SIMD_BEST);
    for (int pitch_st = -12; pitch_st < 72; pitch_st++) {
        voice playing = {resampler, plane, 48000, voice_step(ratio_of(48000, pitch_st + 0.3)), 0};
        sound played = voice_play(*state, &playing, FRAMES);
        /* The quick filter's taps are rounded one by one. The others' rows sum exactly. */
        double ripple = ear_resampler_filter(resampler, playing.step, 48000)->lines ? 6 : 0;
        assert_at_most(sound_steepest(played) * 32768, 2 * ripple);
        assert_at_most(fabs(played.samples[0] * 32768 + 32767.0), ripple + 0.01);
    }
}

static void pieces_with_silence_around_them_sum_to_the_whole(void **state) {
    enum {
        FRAMES = 2000,
        CUT = 333
    };
    static const double ratios[] = {0.31, 0.91875, 1.3, 2, 5.7};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int16_t *whole = voice_plane(*state, FRAMES);
    int16_t *pieces[2] = {voice_plane(*state, FRAMES), voice_plane(*state, FRAMES)};
    for (int frame = 0; frame < FRAMES; frame++) {
        whole[frame] = (int16_t)g_rand_int_range(random, -16384, 16384);
        pieces[frame >= CUT][frame] = whole[frame];
    }
    ear_resampler *resampler = voice_resampler(*state, EAR_SIMD_BEST);
    for (size_t i = 0; i < G_N_ELEMENTS(ratios); i++) {
        size_t frames = (size_t)(FRAMES / ratios[i]);
        int64_t step = voice_step(ratios[i]);
        sound sum = sound_silence(*state, frames, 1, EAR_CLOCK_HZ);
        for (int piece = 0; piece < 2; piece++) {
            voice playing = {resampler, pieces[piece], 44100, step, 0};
            sound_add(sum, 0, voice_play(*state, &playing, frames));
        }
        voice uncut = {resampler, whole, 44100, step, 0};
        assert_sound_near(sum, voice_play(*state, &uncut, frames), 2e-7);
    }
}

static void a_glide_through_every_filter_stays_on_the_ideal_curve(void **state) {
    enum {
        CALLS = 700,
        FRAMES = 16
    };
    const double cycles_per_frame = 0.004;
    voice playing = {.resampler = voice_resampler(*state, EAR_SIMD_BEST),
                     .plane = voice_tone(*state, (size_t)CALLS * FRAMES * 16, cycles_per_frame),
                     .rate_hz = 44100};
    for (int call = 0; call < CALLS; call++) {
        playing.step = voice_step(exp2(-1 + 7.0 * call / CALLS));
        int64_t position = playing.position;
        sound played = voice_play(*state, &playing, FRAMES);
        for (int frame = 0; frame < FRAMES; frame++, position += playing.step) {
            double cycles = cycles_per_frame * (double)position / (double)EAR_UNIT_STEP;
            assert_between(played.samples[frame] - 0.5 * sin(2 * G_PI * cycles), -2e-4, 2e-4);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(tones_to_15_khz_stay_clean_level_and_on_time_at_any_rate_and_pitch),
        SANDBOX_TEST(the_quick_filter_is_clean_to_15_khz_in_the_source),
        SANDBOX_TEST(treble_that_a_low_pitch_brings_down_has_no_image),
        SANDBOX_TEST(what_a_pitch_pushes_past_24_khz_is_filtered_out),
        SANDBOX_TEST(a_15_khz_tone_vanishes_one_and_two_octaves_up),
        SANDBOX_TEST(a_steady_signal_stays_steady),
        SANDBOX_TEST(pieces_with_silence_around_them_sum_to_the_whole),
        SANDBOX_TEST(a_glide_through_every_filter_stays_on_the_ideal_curve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
