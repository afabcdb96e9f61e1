/* The workload as an Earshot project, cooked in a temporary folder. */
#include "contender.h"

#include "cook/cook.h"

#include <glib/gstdio.h>
#include <sndfile.h>

static void write_clip(const char *path, const int16_t *samples, uint32_t rate_hz) {
    SF_INFO info = {
        .samplerate = (int)rate_hz, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    if (!file || sf_write_short(file, samples, rate_hz) != rate_hz || sf_close(file) != 0) {
        g_error("cannot write %s", path);
    }
}

/* Clip n is the event whose id is n + 1. */
static void write_project(const char *folder, const workload *load) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "settings: {voices: %d}\nevents:\n", WORKLOAD_VOICES);
    for (int clip = 0; clip < WORKLOAD_CLIPS; clip++) {
        g_autofree char *path = g_strdup_printf("%s/%d.wav", folder, clip);
        write_clip(path, load->clips[clip], load->clip_rate_hz);
        g_string_append_printf(text, "  clip%d: {id: %d, file: %d.wav, loop: true}\n", clip,
                               clip + 1, clip);
    }
    g_autofree char *path = g_build_filename(folder, "earshot.yaml", NULL);
    if (!g_file_set_contents(path, text->str, -1, NULL)) {
        g_error("cannot write %s", path);
    }
}

char *earshot_cook_bank(const workload *load) {
    g_autofree char *folder = g_dir_make_tmp("earshot-bench-XXXXXX", NULL);
    if (!folder) {
        g_error("cannot make a temporary folder");
    }
    write_project(folder, load);

    char *path = g_build_filename(folder, "mixer.bank", NULL);
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(cooked_project) project = cook_project(folder, list, NULL, NULL);
    FILE *bank = project ? fopen(path, "wb") : NULL;
    if (!bank || !cook_write_bank(project, bank, list) || fclose(bank) != 0) {
        g_error("cannot build %s\n%s", path, diagnostics_text(list));
    }
    return path;
}

static void remove_tree(const char *path) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name = NULL; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    if (g_remove(path) != 0) {
        g_warning("cannot remove %s", path);
    }
}

void earshot_remove_bank(char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    remove_tree(folder);
    g_free(path);
}
