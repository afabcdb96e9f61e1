/* Birds and machines. */
#include "synth/parts.h"

#include <math.h>

#define ENGINE_S 2.0
#define CYLINDERS 4

synth_sound *synth_bird(uint32_t take) {
    g_autoptr(GRand) random = g_rand_new_with_seed(take);
    synth_sound *sound = synth_silence(1.2, 1);
    double hz = g_rand_double_range(random, 2200, 3600);
    double rise = take % 2 ? 0.7 : -0.5;
    double gap_s = g_rand_double_range(random, 0.08, 0.16);
    int notes = g_rand_int_range(random, 3, 7);
    for (int note = 0; note < notes; note++) {
        synth_strike(sound, note * gap_s,
                     (synth_partial){.hz = hz * g_rand_double_range(random, 0.9, 1.15),
                                     .level = g_rand_double_range(random, 0.5, 1),
                                     .attack_s = 0.02,
                                     .decay_s = note == notes - 1 ? 0.35 : 0.14,
                                     .rise = rise});
    }
    return synth_normalise(sound, 0.4);
}

static synth_sound *remove_offset(synth_sound *loop) {
    double sum = 0;
    for (size_t i = 0; i < loop->frames; i++) {
        sum += loop->samples[i];
    }
    for (size_t i = 0; i < loop->frames; i++) {
        loop->samples[i] -= (float)(sum / (double)loop->frames);
    }
    return loop;
}

/* Each firing rings the exhaust. No two cylinders are quite alike, which gives the burble. */
synth_sound *synth_engine(double rpm) {
    static const double strengths[CYLINDERS] = {1, 0.72, 0.9, 0.62};
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)rpm);
    synth_sound *sound = synth_silence(ENGINE_S, 1);
    double period_s = 120 / (rpm * CYLINDERS);
    for (uint32_t firing = 0; firing < lround(ENGINE_S / period_s); firing++) {
        double at_s = (firing + g_rand_double_range(random, 0, 0.04)) * period_s;
        double force = strengths[firing % CYLINDERS] * g_rand_double_range(random, 0.85, 1);
        synth_strike(sound, at_s, (synth_partial){75 + rpm / 70, force, 0.002, 0.05, 0, 0});
        synth_strike(sound, at_s, (synth_partial){240 + rpm / 25, force / 2, 0.001, 0.02, 0, 0});
        synth_hiss(sound, at_s, (synth_noise){600 + rpm / 4, 1.2, force, 0.001, 0.02, 0, 0},
                   firing);
    }
    return synth_normalise(remove_offset(sound), 0.6);
}

static void add_tick(synth_sound *sound, double at_s, double hz, double level) {
    synth_strike(sound, at_s, (synth_partial){hz, level, 0.0005, 0.05, 0, 0});
    synth_strike(sound, at_s, (synth_partial){hz * 2.43, level / 2, 0.0005, 0.03, 0, 0});
}

synth_sound *synth_gun_wind_up(void) {
    static const double ticks_s[] = {0, 0.09, 0.16, 0.21, 0.245};
    synth_sound *sound = synth_silence(0.5, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(ticks_s); i++) {
        add_tick(sound, ticks_s[i], 700 + 90 * (double)i, 0.5);
    }
    synth_hiss(sound, 0, (synth_noise){400, 5, 2, 0.25, 0.2, 4, 0}, 0);
    return synth_normalise(sound, 0.35);
}

synth_sound *synth_gun_shot(uint32_t take) {
    synth_sound *sound = synth_silence(0.35, 1);
    double size = 1 + 0.04 * take;
    synth_strike(sound, 0, (synth_partial){170 / size, 0.9, 0.001, 0.2, -0.8, 0});
    synth_strike(sound, 0, (synth_partial){1300 / size, 0.2, 0.001, 0.12, -0.9, 0});
    synth_hiss(sound, 0, (synth_noise){2400 / size, 0.9, 1.3, 0.001, 0.22, -0.8, 0}, take);
    add_tick(sound, 0.055, 1100 * size, 0.1);
    return synth_normalise(sound, 0.7);
}

synth_sound *synth_gun_tail(void) {
    synth_sound *sound = synth_silence(1.5, 1);
    for (int tick = 0; tick < 7; tick++) {
        add_tick(sound, 0.04 * tick + 0.012 * tick * tick, 1100 - 70 * tick, 0.3 - 0.035 * tick);
    }
    synth_hiss(sound, 0, (synth_noise){1900, 5, 1.2, 0.01, 1.4, -0.85, 0}, 1);
    synth_hiss(sound, 0, (synth_noise){260, 0.8, 2, 0.02, 1.4, -0.6, 0}, 2);
    return synth_normalise(sound, 0.35);
}
