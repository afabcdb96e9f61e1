#include "cli/depfile.h"

#include "common/order.h"
#include "common/output_file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

static void add_input(GPtrArray *inputs, const char *folder, const char *path) {
    g_autofree char *joined = g_build_filename(folder, path, NULL);
    g_ptr_array_add(inputs, g_canonicalize_filename(joined, NULL));
}

static GPtrArray *inputs_of(const cooked_project *project) {
    const project_model *model = cook_model_of(project);
    const ear_bank *bank = cook_tables(project);
    GPtrArray *inputs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GList) texts = g_hash_table_get_keys(model->texts);
    for (const GList *text = texts; text; text = text->next) {
        add_input(inputs, "", text->data);
    }
    for (guint i = 0; i < model->timelines->len; i++) {
        add_input(inputs, model->folder,
                  ((const model_timeline *)model->timelines->pdata[i])->path);
    }
    for (uint32_t i = 0; i < bank->header->files.count; i++) {
        add_input(inputs, model->folder, ear_bank_text(bank, bank->files[i].path));
    }
    g_autoptr(GList) folders = g_hash_table_get_keys(model->open_folders);
    for (const GList *folder = folders; folder; folder = folder->next) {
        add_input(inputs, model->folder, folder->data);
    }
    g_ptr_array_sort(inputs, by_text);
    return inputs;
}

static void print_path(const char *path, FILE *to) {
    for (; *path; path++) {
        if (strchr(" #$", *path)) {
            fputc(*path == '$' ? '$' : '\\', to);
        }
        fputc(*path, to);
    }
}

/* Make, Ninja and CMake each misread some punctuation, as in F#3.wav, however it is escaped. */
static bool is_read_by_all(const char *path) {
    for (; *path; path++) {
        if (!g_ascii_isalnum(*path) && !strchr("/._+- ", *path) && (guchar)*path < 0x80) {
            return false;
        }
    }
    return true;
}

/* A link with a plain name, which the build follows to find the input's time. NULL on failure. */
static char *link_to(const char *input, const char *depfile_path, diagnostics *list) {
    g_autofree char *folder = g_strconcat(depfile_path, ".links", NULL);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA1, input, -1);
    g_autofree char *link = g_build_filename(folder, name, NULL);
    if ((g_mkdir(folder, 0777) != 0 && errno != EEXIST) ||
        (symlink(input, link) != 0 && errno != EEXIST)) {
        diagnose_error(list, (text_place){folder, 0, 0}, "cannot make a link to %s here: %s", input,
                       g_strerror(errno));
        return NULL;
    }
    return g_steal_pointer(&link);
}

bool depfile_write(const char *path, const char *bank_path, const cooked_project *project,
                   diagnostics *list) {
    g_autoptr(output_file) file = output_file_open(path, list);
    if (!file) {
        return false;
    }
    FILE *to = output_file_stream(file);
    print_path(bank_path, to);
    fputc(':', to);
    g_autoptr(GPtrArray) inputs = inputs_of(project);
    for (guint i = 0; i < inputs->len; i++) {
        const char *input = inputs->pdata[i];
        g_autofree char *listed =
            is_read_by_all(input) ? g_strdup(input) : link_to(input, path, list);
        if (!listed) {
            return false;
        }
        fputs(" \\\n  ", to);
        print_path(listed, to);
    }
    fputc('\n', to);
    return output_file_commit(&file, 1, list);
}
