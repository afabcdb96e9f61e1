#include "effects/rack.h"

#define MS (SECOND / 1000)

static rack reverb_with(size_t setting, float value) {
    rack effect = rack_of(EAR_EFFECT_REVERB);
    effect.settings[setting] = value;
    return effect;
}

static sound answer_of(sandbox *box, rack effect) {
    double seconds = effect.settings[EAR_REVERB_DECAY] + effect.settings[EAR_REVERB_PREDELAY];
    return rack_run(box, &effect, rack_click(box, (size_t)((seconds + 0.1) * SECOND)));
}

/* About an octave. */
static sound band_of(sandbox *box, sound audio, float hz) {
    rack passes[] = {rack_of(EAR_EFFECT_LOWPASS), rack_of(EAR_EFFECT_HIGHPASS)};
    for (size_t i = 0; i < 6; i++) {
        passes[i % 2].settings[EAR_PASS_FREQUENCY] = hz;
        audio = rack_run(box, &passes[i % 2], audio);
    }
    return audio;
}

static double energy_of(sound audio) {
    return pow(sound_rms(audio), 2) * (double)audio.frames;
}

/* Schroeder's method: the energy still to come, timed from -5 to -35 dB. */
static double decay_s_of(sound answer) {
    double total = 2 * energy_of(answer);
    double rest = total;
    size_t frames = 0;
    for (size_t i = 0; i < answer.frames; i++) {
        rest -= pow(answer.samples[2 * i], 2) + pow(answer.samples[2 * i + 1], 2);
        frames += rest < total * pow(10, -0.5) && rest > total * pow(10, -3.5);
    }
    return 2.0 * (double)frames / SECOND;
}

static void it_falls_60_db_in_its_decay(void **state) {
    static const float decays_s[] = {0.1F, 0.3F, 1, 1.8F, 5, 20};
    for (size_t i = 0; i < G_N_ELEMENTS(decays_s); i++) {
        rack effect = reverb_with(EAR_REVERB_DECAY, decays_s[i]);
        assert_between(decay_s_of(answer_of(*state, effect)) / decays_s[i], 0.9, 1.05);
        effect.settings[EAR_REVERB_DAMPING] = 0;
        assert_between(decay_s_of(answer_of(*state, effect)) / decays_s[i], 0.97, 1.03);
    }
}

static void size_leaves_the_decay_alone(void **state) {
    for (int quarters = 0; quarters <= 4; quarters++) {
        sound answer = answer_of(*state, reverb_with(EAR_REVERB_SIZE, (float)quarters / 4));
        assert_between(decay_s_of(answer) / 1.5, 0.9, 1.05);
    }
}

static void damping_shortens_only_the_highs(void **state) {
    sound plain = answer_of(*state, rack_of(EAR_EFFECT_REVERB));
    assert_between(decay_s_of(band_of(*state, plain, 700)) / 1.5, 0.95, 1.2);
    assert_between(decay_s_of(band_of(*state, plain, 8000)) / 1.5, 0.6, 0.85);
    sound dull = answer_of(*state, reverb_with(EAR_REVERB_DAMPING, 1));
    assert_between(decay_s_of(band_of(*state, dull, 700)) / 1.5, 0.95, 1.2);
    assert_between(decay_s_of(band_of(*state, dull, 8000)) / 1.5, 0.15, 0.35);
}

static void it_is_as_loud_as_what_is_sent_in_every_octave(void **state) {
    static const float decays_s[] = {0.5F, 1.5F, 4};
    for (size_t i = 0; i < G_N_ELEMENTS(decays_s); i++) {
        sound answer = answer_of(*state, reverb_with(EAR_REVERB_DECAY, decays_s[i]));
        for (int hz = 250; hz <= 4000; hz *= 2) {
            double sent = energy_of(band_of(*state, rack_click(*state, 4800), (float)hz));
            double back = energy_of(band_of(*state, answer, (float)hz));
            assert_between(10 * log10(back / sent), -1.5, 1.5);
        }
    }
}

/* The part of the samples that lie beyond one deviation, against that of Gaussian noise. */
static double echo_density(sound window) {
    double deviation = sound_rms(window);
    double beyond = 0;
    for (size_t i = 0; i < 2 * window.frames; i++) {
        beyond += fabsf(window.samples[i]) > deviation;
    }
    return beyond / (2.0 * (double)window.frames) / 0.3173;
}

static void a_click_soon_becomes_noise_that_falls_evenly(void **state) {
    sound answer = answer_of(*state, rack_of(EAR_EFFECT_REVERB));
    assert_between(echo_density(sound_part(answer, 30 * MS, 50 * MS)), 0.6, 1.1);
    for (size_t at = 100 * MS; at < SECOND; at += 20 * MS) {
        sound window = sound_part(answer, at, at + 20 * MS);
        sound next = sound_part(answer, at + 20 * MS, at + 40 * MS);
        assert_between(echo_density(window), 0.9, 1.1);
        assert_between(spectrum_db(sound_rms(next) / sound_rms(window)), -2.5, 1);
    }
}

/* The bins of noise have a geometric mean 2.5 dB under their mean. Ringing lowers it. */
static void the_tail_has_the_spectrum_of_noise(void **state) {
    for (int size = 0; size <= 1; size++) {
        sound answer = answer_of(*state, reverb_with(EAR_REVERB_SIZE, (float)size));
        sound tail = sound_part(answer, 600 * MS, 1100 * MS);
        double mean_db = 0;
        double mean = 0;
        double most = 0;
        for (int bin = 0; bin < 1000; bin++) {
            double db = rack_gain_db(tail, 0, 200 + 1.5 * bin);
            mean_db += db / 1000;
            mean += pow(10, db / 10) / 1000;
            most = MAX(most, pow(10, db / 10));
        }
        assert_between(mean_db - 10 * log10(mean), -3.8, -2);
        assert_at_most(10 * log10(most / mean), 12);
    }
}

static double correlation_of(sound audio) {
    double sum = 0;
    for (size_t i = 0; i < audio.frames; i++) {
        sum += audio.samples[2 * i] * audio.samples[2 * i + 1];
    }
    return sum / energy_of(audio);
}

static void width_goes_from_mono_to_unrelated_sides_at_one_level(void **state) {
    sound wide = answer_of(*state, rack_of(EAR_EFFECT_REVERB));
    sound mono = answer_of(*state, reverb_with(EAR_REVERB_WIDTH, 0));
    assert_between(correlation_of(wide), -0.05, 0.05);
    assert_between(correlation_of(band_of(*state, wide, 500)), -0.2, 0.2);
    assert_between(correlation_of(mono), 0.9999, 1.0001);
    assert_between(spectrum_db(sound_rms(mono) / sound_rms(wide)), -0.3, 0.3);
}

static void nothing_comes_before_the_predelay(void **state) {
    sound answer = answer_of(*state, reverb_with(EAR_REVERB_PREDELAY, 0.25F));
    assert_true(sound_peak(sound_part(answer, 0, 250 * MS)) == 0);
    assert_true(sound_peak(sound_part(answer, 250 * MS, 251 * MS)) > 0.001);
}

static void the_low_cut_keeps_bass_out(void **state) {
    sound full = answer_of(*state, reverb_with(EAR_REVERB_LOW_CUT, 10));
    sound thin = answer_of(*state, reverb_with(EAR_REVERB_LOW_CUT, 1000));
    double ratio = sound_rms(band_of(*state, thin, 125)) / sound_rms(band_of(*state, full, 125));
    assert_between(spectrum_db(ratio), -38, -31);
}

static void dry_alone_is_the_sound_itself(void **state) {
    rack effect = reverb_with(EAR_REVERB_WET, EAR_OFF_DB);
    effect.settings[EAR_REVERB_DRY] = 0;
    sound noise = sound_noise(*state, 4800, 1);
    assert_sound_equal(rack_run(*state, &effect, noise), noise);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(it_falls_60_db_in_its_decay),
        SANDBOX_TEST(size_leaves_the_decay_alone),
        SANDBOX_TEST(damping_shortens_only_the_highs),
        SANDBOX_TEST(it_is_as_loud_as_what_is_sent_in_every_octave),
        SANDBOX_TEST(a_click_soon_becomes_noise_that_falls_evenly),
        SANDBOX_TEST(the_tail_has_the_spectrum_of_noise),
        SANDBOX_TEST(width_goes_from_mono_to_unrelated_sides_at_one_level),
        SANDBOX_TEST(nothing_comes_before_the_predelay),
        SANDBOX_TEST(the_low_cut_keeps_bass_out),
        SANDBOX_TEST(dry_alone_is_the_sound_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
