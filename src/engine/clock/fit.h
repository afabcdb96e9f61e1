/* Fits a straight line to an output's jittery reports of its position, and passes it to the
 * callers' side. Neither side ever waits. */
#ifndef EAR_ENGINE_CLOCK_FIT_H
#define EAR_ENGINE_CLOCK_FIT_H

#include <earshot/types.h>
#include <stdatomic.h>

typedef struct ear_line {
    double since_s; /* the timestamp from which it holds */
    double at_s;    /* the timestamp of the latest report */
    double position_s;
    double rate; /* near 1, or 0 while the output stands still */
    bool exists;
} ear_line;

#define EAR_COURSE_LINES 8

/* The line that holds now, and those that held before the output last jumped or stopped. */
typedef struct ear_course {
    ear_line lines[EAR_COURSE_LINES]; /* the newest first */
} ear_course;

/* A Kalman filter of position and rate, which measures the jitter as it goes. */
typedef struct ear_line_filter {
    double at_s;
    double position_s;
    double drift; /* the rate, less 1 */
    double position_variance;
    double covariance;
    double drift_variance;
    double jitter_variance;
    double lean; /* how far recent reports lie to one side, in standard deviations */
    double reported_s;
    double strayed_at_s; /* the timestamp of the first of the strays */
    uint32_t reports;
    uint32_t strays; /* in a row */
    bool is_moving;
} ear_line_filter;

typedef struct ear_fit {
    ear_line_filter filter;
    ear_course course;
    /* Each side owns one of the copies, and they swap theirs for the spare. */
    ear_course copies[3];
    unsigned writing;
    unsigned reading;
    atomic_uint spare;
} ear_fit;

void ear_fit_init(ear_fit *fit);

/* One thread at a time, which may be the audio thread. */
void ear_fit_report(ear_fit *fit, double timestamp_s, double position_s);

/* One other thread at a time. The course lasts until its next call. */
const ear_course *ear_fit_course(ear_fit *fit);

/* The line that held at a timestamp, or else the oldest. */
const ear_line *ear_course_line_at(const ear_course *course, double timestamp_s);

#endif
