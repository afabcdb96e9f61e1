/* The lengths of sliders' curves. Points are complex numbers. */
#include "import/chart/osu.h"
#include "import/chart/scan.h"

#include <complex.h>
#include <string.h>

#define MAX_POINTS 64
#define STEPS 64

typedef double complex curve_point;

static double measure_lines(const curve_point *points, size_t count) {
    double pixels = 0;
    for (size_t i = 1; i < count; i++) {
        pixels += cabs(points[i] - points[i - 1]);
    }
    return pixels;
}

static double measure_bezier(const curve_point *points, size_t count) {
    curve_point along[STEPS + 1];
    for (int step = 0; step <= STEPS; step++) {
        curve_point between[MAX_POINTS];
        memcpy(between, points, count * sizeof *points);
        for (size_t left = count - 1; left > 0; left--) {
            for (size_t i = 0; i < left; i++) {
                between[i] += (between[i + 1] - between[i]) * ((double)step / STEPS);
            }
        }
        along[step] = between[0];
    }
    return measure_lines(along, STEPS + 1);
}

/* A point that is given twice ends one curve and begins the next. */
static double measure_beziers(const curve_point *points, size_t count) {
    double pixels = 0;
    for (size_t first = 0, end = 1; end <= count; end++) {
        if (end == count || points[end] == points[end - 1]) {
            pixels += measure_bezier(points + first, end - first);
            first = end;
        }
    }
    return pixels;
}

/* Each stretch of a Catmull-Rom spline is a cubic Bezier curve. */
static double measure_catmull(const curve_point *points, size_t count) {
    double pixels = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        curve_point from = points[i];
        curve_point to = points[i + 1];
        curve_point before = i > 0 ? points[i - 1] : from;
        curve_point after = i + 2 < count ? points[i + 2] : 2 * to - from;
        curve_point cubic[] = {from, from + (to - before) / 6, to - (after - from) / 6, to};
        pixels += measure_bezier(cubic, G_N_ELEMENTS(cubic));
    }
    return pixels;
}

/* An arc subtends twice the angle by which the way turns at its middle point. */
static double measure_arc(const curve_point *points) {
    double turn = fabs(carg((points[2] - points[1]) * conj(points[1] - points[0])));
    return sin(turn) < 1e-6 ? measure_lines(points, 3)
                            : cabs(points[2] - points[0]) * turn / sin(turn);
}

bool osu_measure_curve(rhythm_chart *chart, uint32_t line, double x, double y, char *curve,
                       double *pixels) {
    const char *kind = scan_field(&curve, '|');
    curve_point points[MAX_POINTS] = {x + y * (curve_point)I};
    size_t count = 1;
    for (char *pair = NULL; (pair = scan_field(&curve, '|')); count++) {
        if (count == MAX_POINTS) {
            return chart_fail(chart, line, "a slider of over %d points must state its length",
                              MAX_POINTS);
        }
        if (!expect_number(chart, line, "a curve's x", scan_field(&pair, ':'), &x) ||
            !expect_number(chart, line, "a curve's y", pair, &y)) {
            return false;
        }
        points[count] = x + y * (curve_point)I;
    }
    if (scan_is(kind, "L")) {
        *pixels = measure_lines(points, count);
    } else if (scan_is(kind, "C")) {
        *pixels = measure_catmull(points, count);
    } else if (scan_is(kind, "P") && count == 3) {
        *pixels = measure_arc(points);
    } else {
        *pixels = measure_beziers(points, count);
    }
    return true;
}
