#include "engine/clock/fit.h"

#include "base/maths.h"

#include <math.h>
#include <string.h>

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
#define BRIEF_S 0.1

enum {
    STRAYS_TO_BELIEVE = 3,
    LEAN_REPORTS = 32,
    JITTER_REPORTS = 128,
    IS_FRESH = 4, /* beside the index of the spare copy */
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

/* False if the output has jumped. A large jump shows as a few strays in a row, and a small one as a
 * lean. */
static bool weigh(ear_line_filter *filter, double elapsed_s, double position_s) {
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
    return filter->strays < STRAYS_TO_BELIEVE && !(is_stray && elapsed_s > GAP_S) &&
           fabs(filter->lean) <= MOST_LEAN;
}

/* A line that lasted only a moment was part of a hiccup, so the next takes its place. If the timer
 * has gone back, none of the old lines apply. */
static void begin_line(ear_course *course, double since_s) {
    ear_line *lines = course->lines;
    double lasted_s = since_s - lines[0].since_s;
    if (!lines[0].exists || lasted_s < -GAP_S) {
        *course = (ear_course){.lines[0].since_s = since_s};
    } else if (lasted_s > BRIEF_S) {
        memmove(lines + 1, lines, (EAR_COURSE_LINES - 1) * sizeof *lines);
        lines[0].since_s = since_s;
    }
}

static void publish(ear_fit *fit, double at_s, double position_s, double rate) {
    ear_line *line = &fit->course.lines[0];
    *line = (ear_line){line->since_s, at_s, position_s, rate, true};
    fit->copies[fit->writing] = fit->course;
    fit->writing = atomic_exchange(&fit->spare, fit->writing | IS_FRESH) % IS_FRESH;
}

void ear_fit_report(ear_fit *fit, double timestamp_s, double position_s) {
    ear_line_filter *filter = &fit->filter;
    double elapsed_s = timestamp_s - filter->at_s;
    if (position_s == filter->reported_s) {
        if (filter->is_moving && elapsed_s > STILL_S) {
            filter->is_moving = false;
            begin_line(&fit->course, filter->at_s);
        }
        if (!filter->is_moving) {
            publish(fit, timestamp_s, position_s, 0);
        }
        return;
    }
    if (filter->strays == 0) {
        filter->strayed_at_s = timestamp_s;
    }
    if (filter->is_moving && elapsed_s > -GAP_S) {
        double caught_up_s = position_s - fmin(elapsed_s, 0);
        if (!weigh(filter, fmax(elapsed_s, 0), caught_up_s)) {
            start_over(filter, caught_up_s);
            begin_line(&fit->course, filter->strayed_at_s);
        }
        filter->at_s = fmax(filter->at_s, timestamp_s);
    } else {
        start_over(filter, position_s);
        begin_line(&fit->course, timestamp_s);
        filter->at_s = timestamp_s;
    }
    filter->reported_s = position_s;
    publish(fit, filter->at_s, filter->position_s, 1 + filter->drift);
}

const ear_course *ear_fit_course(ear_fit *fit) {
    if (atomic_load(&fit->spare) & IS_FRESH) {
        fit->reading = atomic_exchange(&fit->spare, fit->reading) % IS_FRESH;
    }
    return &fit->copies[fit->reading];
}

const ear_line *ear_course_line_at(const ear_course *course, double timestamp_s) {
    size_t i = 0;
    while (course->lines[i].since_s > timestamp_s && i + 1 < EAR_COURSE_LINES &&
           course->lines[i + 1].exists) {
        i++;
    }
    return &course->lines[i];
}
