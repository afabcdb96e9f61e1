#include "bench.h"

#include "common/order.h"
#include "cook/cook.h"

#include <glib/gstdio.h>
#include <sndfile.h>
#include <time.h>

double thread_time_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double median_of(double *values, size_t count) {
    qsort(values, count, sizeof *values, by_double);
    return values[count / 2];
}

void require(ear_result result) {
    if (result != EAR_OK) {
        g_error("Earshot: %s", ear_result_text(result));
    }
}

char *make_memory_folder(void) {
    const char *parent = g_file_test("/dev/shm", G_FILE_TEST_IS_DIR) ? "/dev/shm" : g_get_tmp_dir();
    char *folder = g_build_filename(parent, "earshot-bench-XXXXXX", NULL);
    if (!g_mkdtemp(folder)) {
        g_error("cannot make a folder in %s", parent);
    }
    return folder;
}

void remove_tree(const char *path) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name = NULL; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    if (g_remove(path) != 0) {
        g_warning("cannot remove %s", path);
    }
}

void write_mono_wav(const char *folder, const char *name, const int16_t *samples, size_t frames,
                    uint32_t rate_hz) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    SF_INFO info = {
        .samplerate = (int)rate_hz, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    if (!file || sf_write_short(file, samples, (sf_count_t)frames) != (sf_count_t)frames ||
        sf_close(file) != 0) {
        g_error("cannot write %s", path);
    }
}

char *cook_bank(const char *folder, const char *yaml) {
    g_autofree char *yaml_path = g_build_filename(folder, "earshot.yaml", NULL);
    if (!g_file_set_contents(yaml_path, yaml, -1, NULL)) {
        g_error("cannot write %s", yaml_path);
    }
    char *path = g_build_filename(folder, "bench.bank", NULL);
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(cooked_project) project = cook_project(folder, list, NULL, NULL);
    FILE *bank = project ? fopen(path, "wb") : NULL;
    if (!bank || !cook_write_bank(project, bank, list) || ferror(bank) || fclose(bank) != 0) {
        g_error("cannot build %s\n%s", path, diagnostics_text(list));
    }
    return path;
}

void load_and_wait(ear_engine *engine, ear_id what) {
    require(ear_load(engine, what));
    gint64 deadline_us = g_get_monotonic_time() + 30 * G_TIME_SPAN_SECOND;
    for (bool is_loaded = false; !is_loaded; g_usleep(500)) {
        float stereo[2 * 256];
        ear_update(engine);
        require(ear_pull(engine, stereo, G_N_ELEMENTS(stereo) / 2));
        for (ear_notice notice; ear_poll(engine, &notice);) {
            is_loaded = is_loaded || notice.type == EAR_NOTICE_LOADED;
        }
        if (g_get_monotonic_time() > deadline_us) {
            g_error("a load was never answered");
        }
    }
}
