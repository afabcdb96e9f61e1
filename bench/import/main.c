/* How long `import angelica` takes for a client of real size, and for one ten times as large. */
#include "bench.h"
#include "generate.h"
#include "import/angelica/angelica.h"

#include <stdio.h>
#include <string.h>

#define RUNS 3

/* Into a new project, with the report. */
static double time_import(const char *client, unsigned scale) {
    g_autofree char *project = g_strconcat(client, "-project", NULL);
    g_autofree char *json = g_build_filename(project, "report.json", NULL);
    g_autoptr(diagnostics) list = diagnostics_new();
    gint64 began_us = g_get_monotonic_time();
    g_autofree char *summary = angelica_import(
        &(angelica_options){.project = project, .client = client, .json = json}, list);
    double seconds = (double)(g_get_monotonic_time() - began_us) / G_TIME_SPAN_SECOND;
    g_autofree char *expected =
        g_strdup_printf("%u skills (%u events) and %u sounds", CLIENT_SKILLS * scale,
                        3 * CLIENT_SKILLS * scale, CLIENT_SOUNDS * scale);
    if (!summary || !strstr(summary, expected) || diagnostics_warning_count(list) > 0) {
        g_error("the import went wrong:\n%.2000s%s", diagnostics_text(list),
                summary ? summary : "");
    }
    remove_tree(project);
    return seconds;
}

static void compare_sizes(const char *scratch, bool is_packed) {
    g_autofree char *small = g_build_filename(scratch, "small", NULL);
    g_autofree char *large = g_build_filename(scratch, "large", NULL);
    generate_client(small, 1, is_packed);
    generate_client(large, 10, is_packed);
    double small_s = 0;
    double large_s = 0;
    for (int i = 0; i < RUNS; i++) {
        small_s += time_import(small, 1) / RUNS;
        large_s += time_import(large, 10) / RUNS;
    }
    printf("%-22s %10.2f %10.2f %7.1f\n", is_packed ? "from an archive, s" : "from loose files, s",
           small_s, large_s, large_s / small_s);
    remove_tree(small);
    remove_tree(large);
}

int main(void) {
    g_autofree char *scratch = make_memory_folder();
    printf("The clients are in %s.\n", scratch);
    printf("Real size is %d skills, %d effects and %d sounds. Each time is the mean of %d.\n\n",
           CLIENT_SKILLS, CLIENT_EFFECTS, CLIENT_SOUNDS, RUNS);
    printf("%-22s %10s %10s %7s\n", "", "real size", "ten times", "ratio");
    printf("%-22s %10s %10s %7s\n", "goal", "5", "", "12");
    fflush(stdout);
    compare_sizes(scratch, false);
    compare_sizes(scratch, true);
    remove_tree(scratch);
    return 0;
}
