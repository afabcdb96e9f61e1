/* What the benchmarks share. Each function ends the program if it cannot do its job. */
#ifndef EAR_BENCH_BENCH_H
#define EAR_BENCH_BENCH_H

#include <earshot/earshot.h>
#include <glib.h>

double thread_time_ns(void);

/* Sorts the values. */
double median_of(double *values, size_t count);

void require(ear_result result);

/* A new temporary folder, which the caller removes and frees. */
char *make_scratch_folder(void);
void remove_tree(const char *path);

void write_mono_wav(const char *folder, const char *name, const int16_t *samples, size_t frames,
                    uint32_t rate_hz);

/* Writes the folder's earshot.yaml, and cooks it. The caller frees the path of the bank. */
char *cook_bank(const char *folder, const char *yaml);

/* Loads an event or a group in an engine that this thread pulls, and waits for it. */
void load_and_wait(ear_engine *engine, ear_id what);

#endif
