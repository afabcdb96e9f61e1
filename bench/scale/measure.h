/* The measurements. Each ends the program if what it measures goes wrong. */
#ifndef EAR_BENCH_MEASURE_H
#define EAR_BENCH_MEASURE_H

#include "bench.h"

typedef struct build_figures {
    double time_ms;
    double peak_mb;
    double files_cooked;
} build_figures;

/* Builds the bank and the header in a child process, so that the peak of memory is its own. Call it
 * while this process is small and has one thread. */
build_figures measure_build(const char *folder, const char *bank_path);

typedef struct engine_figures {
    double create_ms;
    double table_kb;
    double media_bytes_read; /* by ear_create, but for its probe of the bank's last byte */
    double idle_us;          /* two steps with nothing to do */
    double few_leaves_us;    /* a load and its unload, from the cache, over those two steps */
    double many_leaves_us;
} engine_figures;

engine_figures measure_engine(const char *bank_path, unsigned areas);

static inline double elapsed_us(gint64 since_us) {
    return (double)(g_get_monotonic_time() - since_us);
}

#endif
