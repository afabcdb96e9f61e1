/* Earshot beside its peers: what a moving voice costs, and how clean it is. */
#include "plot.h"
#include "quality.h"
#include "race.h"

enum {
    VOICES = 256,
    MOST_CONTENDERS = 12
};

/* The first two are the yardsticks, and Earshot's come last. */
typedef struct field {
    contender engines[MOST_CONTENDERS];
    size_t count;
    size_t first_earshot;
    plot_point points[MOST_CONTENDERS];
} field;

static void enter(field *all, contender engine) {
    all->engines[all->count++] = engine;
}

static void enter_engines(field *all, const char *other_openal_path) {
    void *openal = openal_load("libopenal.so.1");
    enter(all, openal_contender(openal, "Linear"));
    enter(all, openal_contender(openal, "23rd order Sinc"));
    if (other_openal_path) {
        openal = openal_load(other_openal_path);
        enter(all, openal_contender(openal, "Linear"));
        enter(all, openal_contender(openal, NULL));
        enter(all, openal_contender(openal, "23rd order Sinc"));
    }
#ifdef HAS_FAUDIO
    enter(all, faudio_contender());
#endif
    all->first_earshot = all->count;
    enter(all, earshot_contender(EAR_SIMD_BEST));
    enter(all, earshot_contender(EAR_SIMD_AVX2));
    enter(all, earshot_contender(EAR_SIMD_SSE2));
    enter(all, earshot_contender(EAR_SIMD_NONE));
}

static void compare_speeds(field *all, workload_kind kind, const char *title) {
    workload *load = workload_new(kind, VOICES);
    race_lane lanes[MOST_CONTENDERS];
    for (size_t i = 0; i < all->count; i++) {
        lanes[i] = (race_lane){.engine = &all->engines[i], .load = load};
    }
    race_run(lanes, all->count);
    g_print("%d moving voices, %s\n", VOICES, title);
    g_print("  %-40s %14s %11s %11s\n", "", "ns/voice-frame", "vs linear", "vs bsinc24");
    for (size_t i = 0; i < all->count; i++) {
        g_print("  %-40s %14.3f %10.3fx %10.3fx\n", all->engines[i].name, race_median_ns(&lanes[i]),
                race_median_ratio(&lanes[0], &lanes[i]), race_median_ratio(&lanes[1], &lanes[i]));
        if (kind == WORKLOAD_PITCHED) {
            all->points[i].voice_frame_ns = race_median_ns(&lanes[i]);
        }
    }
    workload_free(load);
}

static void compare_crowds(const contender *engine) {
    workload *few = workload_new(WORKLOAD_PITCHED, 64);
    workload *many = workload_new(WORKLOAD_PITCHED, WORKLOAD_MOST_VOICES);
    race_lane lanes[] = {{.engine = engine, .load = few}, {.engine = engine, .load = many}};
    race_run(lanes, G_N_ELEMENTS(lanes));
    g_print("A voice among %u costs %.3f times as much as one among %u (%.3f and %.3f ns)\n",
            many->voice_count, race_median_ratio(&lanes[1], &lanes[0]), few->voice_count,
            race_median_ns(&lanes[1]), race_median_ns(&lanes[0]));
    workload_free(few);
    workload_free(many);
}

static void compare_qualities(field *all) {
    g_print("%-42s %14s %11s %11s %11s\n", "Quality, dB", "worst THD+N", "at 18 kHz", "alias at 2",
            "alias at 4");
    for (size_t i = 0; i < all->count; i++) {
        quality found = measure_quality(&all->engines[i]);
        g_print("  %-40s %14.2f %11.2f %11.2f %11.2f\n", all->engines[i].name, found.thd_n_db,
                found.treble_thd_n_db, found.alias_2_db, found.alias_4_db);
        all->points[i].name = all->engines[i].name;
        all->points[i].thd_n_db = found.thd_n_db;
        all->points[i].is_earshot = i >= all->first_earshot;
    }
}

int main(int argc, char **argv) {
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        g_printerr("Usage: [OTHER_OPENAL=path/to/libopenal.so] bench_mixer [PLOT.svg]\n");
        return 2;
    }
    field all = {0};
    enter_engines(&all, g_getenv("OTHER_OPENAL"));
    compare_speeds(&all, WORKLOAD_PITCHED, "44.1 kHz at pitch 0.8 to 1.25");
    compare_speeds(&all, WORKLOAD_LOW_PASSED, "the same with a low-pass on each");
    compare_speeds(&all, WORKLOAD_UNPITCHED, "not resampled");
    compare_speeds(&all, WORKLOAD_FAR_PITCHED, "44.1 kHz at pitch 0.5 to 2");
    compare_crowds(&all.engines[all.first_earshot]);
    compare_qualities(&all);
    if (argc == 2) {
        write_plot(argv[1], all.points, all.count);
    }
    return EXIT_SUCCESS;
}
