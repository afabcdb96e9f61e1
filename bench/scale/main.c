/* How building, opening and loading grow from a project of 2,000 files to one of 20,000. */
#include "generate.h"
#include "measure.h"

#include <stdio.h>

typedef struct project_run {
    unsigned areas;
    char *bank_path;
    build_figures cold;
    build_figures rebuild;
    engine_figures engine;
} project_run;

static void run_builds(project_run *run, const char *scratch) {
    g_autofree char *folder = g_strdup_printf("%s/project%u", scratch, run->areas);
    run->bank_path = g_strconcat(folder, ".bank", NULL);
    generate_project(folder, run->areas);
    run->cold = measure_build(folder, run->bank_path);
    change_one_property(folder);
    run->rebuild = measure_build(folder, run->bank_path);
}

static void print_row(const char *what, int decimals, double small, double large) {
    printf("%-46s %10.*f %10.*f", what, decimals, small, decimals, large);
    if (small > 0) {
        printf(" %7.1f", large / small);
    }
    putchar('\n');
}

static void print_builds(const project_run *small, const project_run *large) {
    printf("%-46s %10s %10s %7s\n", "", "small", "large", "ratio");
    print_row("files", 0, small->areas * AREA_FILES, large->areas * AREA_FILES);
    print_row("events", 0, small->areas * AREA_EVENTS, large->areas * AREA_EVENTS);
    print_row("cold build, ms", 0, small->cold.time_ms, large->cold.time_ms);
    print_row("  peak memory, MB", 1, small->cold.peak_mb, large->cold.peak_mb);
    print_row("rebuild after one change, ms (goal: 1000)", 0, small->rebuild.time_ms,
              large->rebuild.time_ms);
    print_row("  peak memory, MB", 1, small->rebuild.peak_mb, large->rebuild.peak_mb);
    print_row("  files cooked again", 0, small->rebuild.files_cooked, large->rebuild.files_cooked);
}

static void print_engines(const project_run *small_run, const project_run *large_run) {
    const engine_figures *small = &small_run->engine;
    const engine_figures *large = &large_run->engine;
    print_row("ear_create, ms (goal: 20)", 2, small->create_ms, large->create_ms);
    print_row("  tables, kB", 0, small->table_kb, large->table_kb);
    print_row("  media read, bytes (goal: 0)", 0, small->media_bytes_read, large->media_bytes_read);
    print_row("two idle steps, us", 2, small->idle_us, large->idle_us);
    print_row("with a load and unload of one leaf, us", 2, small->few_leaves_us,
              large->few_leaves_us);
    print_row("with a load and unload of many leaves, us", 2, small->many_leaves_us,
              large->many_leaves_us);
    print_row("  leaves", 0, small_run->areas, large_run->areas);
    print_row("  for each leaf, less the idle steps, ns", 0,
              1000 * (small->many_leaves_us - small->idle_us) / small_run->areas,
              1000 * (large->many_leaves_us - large->idle_us) / large_run->areas);
}

int main(void) {
    g_autofree char *scratch = make_memory_folder();
    printf("The projects are in %s.\n\n", scratch);
    fflush(stdout);
    project_run runs[] = {{.areas = 50}, {.areas = 500}};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        run_builds(&runs[i], scratch);
    }
    print_builds(&runs[0], &runs[1]);
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        runs[i].engine = measure_engine(runs[i].bank_path, runs[i].areas);
        g_free(runs[i].bank_path);
    }
    print_engines(&runs[0], &runs[1]);
    remove_tree(scratch);
    return runs[0].engine.media_bytes_read + runs[1].engine.media_bytes_read > 0;
}
