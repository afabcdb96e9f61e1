#include "engine/clock_fit.h"

#include "base/maths.h"

#include <math.h>

/* Standard deviations: what is assumed at first, and how far each wanders in a second. */
#define FIRST_JITTER_S 2e-3
#define LEAST_JITTER_S 1e-4
#define FIRST_DRIFT 3e-4
#define POSITION_WANDER_S 2e-5
#define DRIFT_WANDER 1e-6

#define MOST_DRIFT 0.1

/* In standard deviations of the jitter. No one report pulls harder than MOST_PULL. */
#define MOST_PULL 3.0
#define STRAY 6.0
#define MOST_LEAN 0.8

/* A position that stays the same for longer has stopped; until then it may just be coarse. */
#define STILL_S 0.05
/* After a silence this long, one stray report is believed. */
#define GAP_S 0.25

enum {
    STRAYS_TO_BELIEVE = 3,
    LEAN_REPORTS = 32,
    JITTER_REPORTS = 128,
    IS_FRESH = 4, /* beside the index of the spare line */
};

void ear_fit_init(ear_fit *fit) {
    fit->filter.jitter_variance = FIRST_JITTER_S * FIRST_JITTER_S;
    fit->writing = 0;
    fit->reading = 1;
    atomic_init(&fit->spare, 2);
}

/* The output has jumped. Its rate and its jitter are probably what they were. */
static void start_over(ear_line_filter *filter, double position_s) {
    filter->position_s = position_s;
    filter->position_variance = filter->jitter_variance;
    filter->covariance = 0;
    filter->drift_variance = FIRST_DRIFT * FIRST_DRIFT;
    filter->lean = 0;
    filter->strays = 0;
    filter->is_moving = true;
}

static void predict(ear_line_filter *filter, double elapsed_s) {
    double gained = elapsed_s * filter->drift_variance;
    filter->position_s += elapsed_s * (1 + filter->drift);
    filter->position_variance +=
        elapsed_s * (2 * filter->covariance + gained + POSITION_WANDER_S * POSITION_WANDER_S);
    filter->covariance += gained;
    filter->drift_variance += elapsed_s * DRIFT_WANDER * DRIFT_WANDER;
}

static void correct(ear_line_filter *filter, double error_s) {
    double variance = filter->position_variance + filter->jitter_variance;
    double position_gain = filter->position_variance / variance;
    double drift_gain = filter->covariance / variance;
    filter->position_s += position_gain * error_s;
    filter->drift = ear_clamp(filter->drift + drift_gain * error_s, -MOST_DRIFT, MOST_DRIFT);
    filter->drift_variance -= drift_gain * filter->covariance;
    filter->covariance *= 1 - position_gain;
    filter->position_variance *= 1 - position_gain;
}

static void measure_jitter(ear_line_filter *filter, double error_s) {
    filter->reports += filter->reports < JITTER_REPORTS;
    filter->jitter_variance +=
        (error_s * error_s - filter->jitter_variance) / (filter->reports + 2);
    filter->jitter_variance = fmax(filter->jitter_variance, LEAST_JITTER_S * LEAST_JITTER_S);
}

/* A large jump shows as a few strays in a row, and a small one as a lean. */
static void weigh(ear_line_filter *filter, double elapsed_s, double position_s) {
    predict(filter, elapsed_s);
    double deviation_s = sqrt(filter->position_variance + filter->jitter_variance);
    double error = (position_s - filter->position_s) / deviation_s;
    double pull = ear_clamp(error, -MOST_PULL, MOST_PULL);
    bool is_stray = fabs(error) > STRAY;
    filter->strays = is_stray ? filter->strays + 1 : 0;
    filter->lean += (pull - filter->lean) / LEAN_REPORTS;
    if (!is_stray) {
        correct(filter, pull * deviation_s);
    }
    measure_jitter(filter, pull * deviation_s);
    if (filter->strays >= STRAYS_TO_BELIEVE || (is_stray && elapsed_s > GAP_S) ||
        fabs(filter->lean) > MOST_LEAN) {
        start_over(filter, position_s);
    }
}

static void publish(ear_fit *fit, ear_line line) {
    fit->lines[fit->writing] = line;
    fit->writing = atomic_exchange(&fit->spare, fit->writing | IS_FRESH) % IS_FRESH;
}

void ear_fit_report(ear_fit *fit, double timestamp_s, double position_s) {
    ear_line_filter *filter = &fit->filter;
    double elapsed_s = timestamp_s - filter->at_s;
    if (position_s == filter->reported_s) {
        filter->is_moving = filter->is_moving && elapsed_s <= STILL_S;
        if (!filter->is_moving) {
            publish(fit, (ear_line){timestamp_s, position_s, 0, true});
        }
        return;
    }
    if (filter->is_moving && elapsed_s > -GAP_S) {
        weigh(filter, fmax(elapsed_s, 0), position_s - fmin(elapsed_s, 0));
        filter->at_s = fmax(filter->at_s, timestamp_s);
    } else {
        start_over(filter, position_s);
        filter->at_s = timestamp_s;
    }
    filter->reported_s = position_s;
    publish(fit, (ear_line){filter->at_s, filter->position_s, 1 + filter->drift, true});
}

ear_line ear_fit_line(ear_fit *fit) {
    if (atomic_load(&fit->spare) & IS_FRESH) {
        fit->reading = atomic_exchange(&fit->spare, fit->reading) % IS_FRESH;
    }
    return fit->lines[fit->reading];
}
