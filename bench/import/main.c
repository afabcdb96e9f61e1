/* How long `import angelica` takes for a client of real size, and for one ten times as large. */
#include "generate.h"
#include "import/angelica/angelica.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#define MEMORY_FOLDER "/dev/shm"
#define RUNS 3

static void remove_tree(const char *path) {
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_tree(inner);
    }
    (void)g_remove(path);
}

/* In memory if it can be: a disk may take minutes to delete this many files. */
static char *make_scratch(void) {
    bool in_memory = g_file_test(MEMORY_FOLDER, G_FILE_TEST_IS_DIR);
    const char *parent = in_memory ? MEMORY_FOLDER : g_get_tmp_dir();
    char *scratch = g_build_filename(parent, "earshot-import-XXXXXX", NULL);
    if (!g_mkdtemp(scratch)) {
        g_error("cannot make a folder in %s: %s", parent, g_strerror(errno));
    }
    printf("The clients are in %s%s.\n", parent,
           in_memory ? ", which is memory, so the times leave out the disk" : "");
    return scratch;
}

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
    g_autofree char *scratch = make_scratch();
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
