/* Speed against quality, as an SVG. */
#ifndef EAR_BENCH_PLOT_H
#define EAR_BENCH_PLOT_H

#include "bench.h"

typedef struct plot_point {
    const char *name;
    double voice_frame_ns;
    double thd_n_db;
    bool is_earshot;
} plot_point;

void write_plot(const char *path, const plot_point *points, size_t count);

#endif
