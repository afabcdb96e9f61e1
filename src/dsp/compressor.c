#include "dsp/compressor.h"

#include "base/maths.h"
#include "dsp/effect_kinds.h"

/* The gain is worked out once for this many frames, and runs straight between. */
#define BLOCK_FRAMES 8

#define LOG2_E 1.44269504088896341
#define DB_PER_DOUBLING 6.02059991327962390

/* A smaller cut is none, so that quiet sound comes through untouched. */
#define LEAST_CUT_DB 1e-4

static double keep_for(double time_s) {
    return time_s > 0 ? ear_exp2(-LOG2_E * BLOCK_FRAMES / (time_s * EAR_CLOCK_HZ)) : 0;
}

void ear_compressor_init(ear_compressor *compressor, const float *settings) {
    double threshold_db = settings[EAR_COMPRESSOR_THRESHOLD];
    double knee_db = settings[EAR_COMPRESSOR_KNEE];
    *compressor = (ear_compressor){
        .threshold_db = threshold_db,
        .knee_db = knee_db,
        .makeup_db = settings[EAR_COMPRESSOR_MAKEUP],
        .steepness = 1 - 1.0 / settings[EAR_COMPRESSOR_RATIO],
        .knee_foot = ear_gain_of_db(threshold_db - knee_db / 2),
        .attack_keep = keep_for(settings[EAR_COMPRESSOR_ATTACK]),
        .release_keep = keep_for(settings[EAR_COMPRESSOR_RELEASE]),
        .gain = ear_gain_of_db(settings[EAR_COMPRESSOR_MAKEUP]),
    };
}

static double cut_db_for(const ear_compressor *compressor, float peak) {
    if (peak <= compressor->knee_foot) {
        return 0;
    }
    double over_db = DB_PER_DOUBLING * ear_log2(peak) - compressor->threshold_db;
    double into_knee_db = over_db + compressor->knee_db / 2;
    if (into_knee_db > 0 && into_knee_db < compressor->knee_db) {
        over_db = into_knee_db * into_knee_db / (2 * compressor->knee_db);
    }
    return compressor->steepness * over_db;
}

/* The attack heads for a held peak, so the troughs of a low note do not slow it or lessen it. */
static void follow(ear_compressor *compressor, double wanted_db, double release_keep) {
    double held_db = wanted_db;
    if (compressor->held_db > wanted_db) {
        held_db += (compressor->held_db - wanted_db) * release_keep;
    }
    compressor->held_db = held_db > LEAST_CUT_DB ? held_db : 0;
    double cut_db = compressor->held_db;
    if (cut_db > compressor->cut_db + LEAST_CUT_DB) {
        cut_db -= (cut_db - compressor->cut_db) * compressor->attack_keep;
    }
    if (cut_db != compressor->cut_db) {
        compressor->cut_db = cut_db;
        compressor->gain = ear_gain_of_db(compressor->makeup_db - cut_db);
    }
}

static float block_peak(const ear_stereo_step *step, size_t first) {
    float peak = 0;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = first; i < first + BLOCK_FRAMES; i++) {
            float size = fabsf(step->sides[side][i]);
            peak = size > peak ? size : peak;
        }
    }
    return peak;
}

void ear_compressor_process(ear_compressor *compressor, ear_stereo_step *step) {
    for (size_t first = 0; first < EAR_STEP_FRAMES; first += BLOCK_FRAMES) {
        float before = compressor->gain;
        follow(compressor, cut_db_for(compressor, block_peak(step, first)),
               compressor->release_keep);
        ear_slope gain = ear_slope_between(before, compressor->gain, BLOCK_FRAMES);
        ear_scale(step->sides[0] + first, gain, BLOCK_FRAMES);
        ear_scale(step->sides[1] + first, gain, BLOCK_FRAMES);
    }
}

void ear_compressor_rest(ear_compressor *compressor, int64_t frames) {
    double blocks = (double)frames / BLOCK_FRAMES;
    follow(compressor, 0, ear_exp2(ear_log2(compressor->release_keep) * blocks));
}
