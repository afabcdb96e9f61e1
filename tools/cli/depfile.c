#include "cli/depfile.h"

#include "common/output_file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Only the file system knows where ".." leads from a folder that is a link. */
static char *whole_path(const char *folder, const char *path) {
    g_autofree char *joined = g_build_filename(folder, path, NULL);
    char *real = strstr(joined, "..") ? realpath(joined, NULL) : NULL;
    return real ? real : g_canonicalize_filename(joined, NULL);
}

static GHashTable *files_of(const cooked_project *project) {
    const project_model *model = cook_model_of(project);
    const ear_bank *bank = cook_tables(project);
    GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GList) texts = g_hash_table_get_keys(model->texts);
    for (const GList *text = texts; text; text = text->next) {
        g_hash_table_add(files, whole_path("", text->data));
    }
    for (guint i = 0; i < model->timelines->len; i++) {
        const model_timeline *timeline = model->timelines->pdata[i];
        g_hash_table_add(files, whole_path(model->folder, timeline->path));
    }
    for (uint32_t i = 0; i < bank->header->files.count; i++) {
        const char *path = ear_bank_text(bank, bank->files[i].path);
        g_hash_table_add(files, whole_path(model->folder, path));
    }
    return files;
}

/* A file that is renamed into place keeps its old time, and only its folder's tells. */
static void add_folders_above(GHashTable *inputs, const char *file, const char *root) {
    const char *inside = file;
    do {
        char *folder = g_path_get_dirname(inside);
        g_hash_table_add(inputs, folder);
        inside = folder;
    } while (g_str_has_prefix(inside, root) && inside[strlen(root)] == G_DIR_SEPARATOR);
}

static GHashTable *inputs_of(const cooked_project *project, const char *bank_path) {
    const project_model *model = cook_model_of(project);
    GHashTable *inputs = files_of(project);
    g_autofree char *root = whole_path(model->folder, "");
    g_autoptr(GList) files = g_hash_table_get_keys(inputs);
    for (const GList *file = files; file; file = file->next) {
        add_folders_above(inputs, file->data, root);
    }
    /* Writing the bank changes its own folder, so Make would never come to rest. */
    g_autofree char *bank_folder = g_path_get_dirname(bank_path);
    g_autofree char *whole_bank_folder = whole_path(bank_folder, "");
    g_hash_table_remove(inputs, whole_bank_folder);

    g_autoptr(GList) searched = g_hash_table_get_keys(model->open_folders);
    for (const GList *folder = searched; folder; folder = folder->next) {
        g_hash_table_add(inputs, whole_path(model->folder, folder->data));
    }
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
    g_autoptr(GHashTable) inputs = inputs_of(project, bank_path);
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(inputs), (GCompareFunc)strcmp);
    for (const GList *next = sorted; next; next = next->next) {
        const char *input = next->data;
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
