#include "measure.h"

#include "common/output_file.h"
#include "cook/cook.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns how many files were cooked. */
static size_t build(const char *folder, const char *bank_path) {
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(cooked_project) project = cook_project(folder, list, NULL, NULL);
    g_autofree char *header_path = g_strconcat(bank_path, ".h", NULL);
    g_autoptr(output_file) bank = output_file_open(bank_path, list);
    g_autoptr(output_file) header = output_file_open(header_path, list);
    if (!project || !bank || !header || !cook_write_bank(project, output_file_stream(bank), list)) {
        g_error("%s", diagnostics_text(list));
    }
    g_autofree char *names = cook_header_text(project, header_path);
    fputs(names, output_file_stream(header));
    if (!output_file_commit((output_file *[]){bank, header}, 2, list)) {
        g_error("%s", diagnostics_text(list));
    }
    return cook_summarise(project).files_cooked;
}

static build_figures measure_here(const char *folder, const char *bank_path) {
    gint64 start_us = g_get_monotonic_time();
    build_figures figures = {.files_cooked = (double)build(folder, bank_path)};
    figures.time_ms = elapsed_us(start_us) / 1000;
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    figures.peak_mb = (double)usage.ru_maxrss * 1024 / 1e6;
    return figures;
}

build_figures measure_build(const char *folder, const char *bank_path) {
    int ends[2];
    if (pipe(ends) != 0) {
        g_error("cannot make a pipe");
    }
    build_figures figures = {0};
    pid_t child = fork();
    if (child == 0) {
        figures = measure_here(folder, bank_path);
        _exit(write(ends[1], &figures, sizeof figures) == sizeof figures ? 0 : 1);
    }
    close(ends[1]);
    if (child < 0 || read(ends[0], &figures, sizeof figures) != sizeof figures) {
        g_error("the build failed");
    }
    close(ends[0]);
    waitpid(child, NULL, 0);
    return figures;
}
