#include "cli/progress.h"

#include <unistd.h>

#define BAR_COLUMNS 30
#define REDRAW_US 50000
#define CLEAR_LINE "\r\x1B[K"

typedef struct progress_bar {
    int64_t drawn_at_us; /* 0 until it is first drawn */
} progress_bar;

static void draw(void *user, size_t done, size_t total, const char *path) {
    (void)path;
    progress_bar *bar = user;
    int64_t now_us = g_get_monotonic_time();
    if (now_us - bar->drawn_at_us < REDRAW_US && done < total) {
        return;
    }
    bar->drawn_at_us = now_us;
    g_autofree char *filled = g_strnfill(BAR_COLUMNS * done / MAX(total, 1), '#');
    fprintf(stderr, CLEAR_LINE "Cooking [%-*s] %zu/%zu", BAR_COLUMNS, filled, done, total);
}

static media_progress for_terminal(void) {
    return isatty(STDERR_FILENO) ? draw : NULL;
}

static void erase(const progress_bar *bar) {
    if (bar->drawn_at_us != 0) {
        fputs(CLEAR_LINE, stderr);
    }
}

cooked_project *cook_with_progress(const char *path, diagnostics *list) {
    g_autofree char *folder = audio_project_folder(path);
    if (!folder) {
        diagnose_error(list, (text_place){path, 0, 0},
                       "%s: a project is a folder with earshot.yaml",
                       g_file_test(path, G_FILE_TEST_EXISTS) ? "it is a file" : "no such folder");
        return NULL;
    }
    progress_bar bar = {0};
    cooked_project *project = cook_project(folder, list, for_terminal(), &bar);
    erase(&bar);
    return project;
}

audio_bank *open_with_progress(const char *path, diagnostics *list) {
    progress_bar bar = {0};
    audio_bank *audio = audio_open(path, list, for_terminal(), &bar);
    erase(&bar);
    return audio;
}
