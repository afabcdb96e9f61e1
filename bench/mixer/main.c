/* Times whole engines on one workload. They take turns in many short rounds, so that whatever else
 * the machine is doing falls on all of them alike. */
#include "contender.h"

#include <glib.h>
#include <stdlib.h>
#include <time.h>

#define ROUNDS 101
#define TIMED_BLOCKS 16

/* The others have just had the caches. */
#define WARM_UP_BLOCKS 2

#define GAME_FRAME_FRAMES (WORKLOAD_OUTPUT_HZ / 60)

typedef struct entry {
    contender engine;
    int64_t frame;
    int64_t next_update_frame;
    double voice_frame_ns[ROUNDS];
} entry;

static double thread_time_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void run_blocks(entry *runner, int blocks) {
    const contender *engine = &runner->engine;
    float stereo[2 * WORKLOAD_BLOCK_FRAMES];
    for (int block = 0; block < blocks; block++) {
        if (engine->update && runner->frame >= runner->next_update_frame) {
            engine->update(engine->state, (double)runner->frame / WORKLOAD_OUTPUT_HZ);
            runner->next_update_frame += GAME_FRAME_FRAMES;
        }
        engine->render(engine->state, stereo, WORKLOAD_BLOCK_FRAMES);
        runner->frame += WORKLOAD_BLOCK_FRAMES;
    }
}

static void run_round(entry *runner, size_t round) {
    run_blocks(runner, WARM_UP_BLOCKS);
    double start_ns = thread_time_ns();
    run_blocks(runner, TIMED_BLOCKS);
    runner->voice_frame_ns[round] =
        (thread_time_ns() - start_ns) / (TIMED_BLOCKS * WORKLOAD_BLOCK_FRAMES * WORKLOAD_VOICES);
}

static uint32_t count_audible(const contender *engine, const workload *load) {
    g_autofree float *stereo = g_new(float, (size_t)2 * WORKLOAD_OUTPUT_HZ);
    engine->render(engine->state, stereo, WORKLOAD_OUTPUT_HZ);
    return workload_count_audible(load, stereo);
}

static int compare_doubles(const void *a, const void *b) {
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

/* The median of a round's value in `values` over that in `units`, which may be NULL. */
static double median(const double *values, const double *units) {
    double sorted[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        sorted[round] = values[round] / (units ? units[round] : 1);
    }
    qsort(sorted, ROUNDS, sizeof *sorted, compare_doubles);
    return sorted[ROUNDS / 2];
}

/* The first two entries are the yardsticks. Returns whether every engine played every voice. */
static bool report(const entry *entries, size_t count, const workload *load) {
    bool complete = true;
    g_print("  %-44s %14s %10s %10s %7s\n", "", "ns/voice-frame", "vs default", "vs bsinc24",
            "audible");
    for (size_t i = 0; i < count; i++) {
        const double *times = entries[i].voice_frame_ns;
        uint32_t audible = count_audible(&entries[i].engine, load);
        g_print("  %-44s %14.2f %9.2fx %9.2fx %7u\n", entries[i].engine.name, median(times, NULL),
                median(entries[0].voice_frame_ns, times), median(entries[1].voice_frame_ns, times),
                audible);
        complete = complete && audible == WORKLOAD_VOICES;
    }
    return complete;
}

static bool compare_engines(const char *title, bool resampled) {
    workload *load = workload_new(resampled);
    char *bank_path = earshot_cook_bank(load);
    entry entries[] = {
        {.engine = openal_open(load, NULL)},
        {.engine = openal_open(load, "23rd order Sinc")},
        {.engine = earshot_open(load, bank_path, EAR_SIMD_BEST)},
        {.engine = earshot_open(load, bank_path, EAR_SIMD_SSE2)},
        {.engine = earshot_open(load, bank_path, EAR_SIMD_NONE)},
    };
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
            run_round(&entries[i], round);
        }
    }
    g_print("%d still voices, %s\n", WORKLOAD_VOICES, title);
    bool complete = report(entries, G_N_ELEMENTS(entries), load);

    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        entries[i].engine.close(entries[i].engine.state);
        g_free(entries[i].engine.name);
    }
    earshot_remove_bank(bank_path);
    workload_free(load);
    return complete;
}

int main(void) {
    if (!compare_engines("44.1 kHz at pitch 0.8 to 1.25", true) ||
        !compare_engines("not resampled", false)) {
        g_printerr("An engine did not play every voice, so these times cannot be compared.\n");
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
