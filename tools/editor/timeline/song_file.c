#include "editor/timeline/song_file.h"

#include "editor/edition.h"
#include "editor/patch.h"
#include "editor/project_file.h"

#include <glib/gstdio.h>
#include <string.h>

#define BY_HAND "Give it a `timeline:` in the project, and make that file, which may be empty."

static bool exists(const char *folder, const char *path) {
    g_autofree char *whole = g_build_filename(folder, path, NULL);
    GStatBuf status;
    return g_lstat(whole, &status) == 0;
}

static bool has_included_file(const project_model *model, const char *folder) {
    g_autoptr(GList) files = g_hash_table_get_keys(model->texts);
    for (const GList *link = files; link; link = link->next) {
        const char *path = path_in_project(model->folder, link->data);
        g_autofree char *parent = g_path_get_dirname(path);
        if (g_str_equal(parent, folder) && g_ascii_strcasecmp(path, "earshot.yaml") != 0) {
            return true;
        }
    }
    return false;
}

/* Beside the audio, unless an `include` with `*` might take it there for a part of the project. */
static char *free_path(const project_model *model, const char *audio) {
    const char *slash = strrchr(audio, '/');
    const char *name = slash ? slash + 1 : audio;
    const char *dot = strrchr(name, '.');
    g_autofree char *folder = g_path_get_dirname(audio);
    g_autofree char *stem = g_strdup_printf("%.*s%s%.*s", (int)(name - audio), audio,
                                            has_included_file(model, folder) ? "timelines/" : "",
                                            (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
    char *path = g_strdup_printf("%s.yaml", stem);
    for (unsigned number = 2; exists(model->folder, path); number++) {
        g_free(path);
        path = g_strdup_printf("%s-%u.yaml", stem, number);
    }
    return path;
}

static bool is_same_place(text_place a, text_place b) {
    return a.file == b.file && a.line == b.line && a.column == b.column;
}

static bool is_written_for_many(const project_model *model, const song *part) {
    for (guint i = 0; i < model->events->len; i++) {
        const model_event *event = model->events->pdata[i];
        if (event != part->event && is_same_place(event->place, part->event->place)) {
            return true;
        }
    }
    return false;
}

/* The text of the file that has the song's node, with `timeline:` added. */
static char *text_naming(const song_file *file, GError **error) {
    const model_node *node = file->part.node;
    const char *text =
        node->written.line > 0 ? g_hash_table_lookup(file->model->texts, node->written.file) : NULL;
    g_autoptr(outline) tree = text ? outline_parse(text) : NULL;
    const outline_node *from = tree ? outline_at(tree, node->written) : NULL;
    if (!from || outline_find(from, "timeline") || is_written_for_many(file->model, &file->part)) {
        g_set_error(error, EDITOR_ERROR, HTTP_REFUSED,
                    "%s comes from a path with * or {switch}, so the editor cannot add a timeline "
                    "for it alone. " BY_HAND,
                    file->part.file);
        return NULL;
    }
    const char *const keys[] = {"timeline", NULL};
    return patch_apply((patch_target){tree, from, keys}, file->path, error);
}

song_file *song_file_open(const project_model *model, song part, GError **error) {
    g_autoptr(song_file) file = g_new(song_file, 1);
    *file = (song_file){.model = model, .part = part};
    if (!part.timeline) {
        file->path = free_path(model, part.file);
        file->text = g_strdup("");
        return g_steal_pointer(&file);
    }
    g_autoptr(project_file) read = project_file_read(model->folder, part.timeline->path, error);
    if (!read) {
        return NULL;
    }
    file->path = g_strdup(part.timeline->path);
    file->text = g_steal_pointer(&read->text);
    file->version = g_steal_pointer(&read->version);
    return g_steal_pointer(&file);
}

char *song_file_obstacle(const song_file *file) {
    g_autoptr(GError) error = NULL;
    g_free(file->version ? NULL : text_naming(file, &error));
    return error ? g_strdup(error->message) : NULL;
}

void song_file_free(song_file *file) {
    if (file) {
        g_free(file->path);
        g_free(file->version);
        g_free(file->text);
        g_free(file);
    }
}

chart_source song_file_source(const song_file *file) {
    return (chart_source){file->path, file->text, song_node_tempo(&file->part)};
}

bool song_file_set(song_file *file, char *text) {
    if (text) {
        file->is_changed |= !g_str_equal(text, file->text);
        g_free(file->text);
        file->text = text;
    }
    return text != NULL;
}

static bool save_new(song_file *file, GError **error) {
    const char *folder = file->model->folder;
    g_autofree char *text = text_naming(file, error);
    const char *whole_path = file->part.node->written.file;
    const char *path = text ? path_in_project(folder, whole_path) : NULL;
    g_autoptr(project_file) on_disk = text ? project_file_read(folder, path, error) : NULL;
    if (!on_disk) {
        return false;
    }
    if (!g_str_equal(on_disk->text, g_hash_table_lookup(file->model->texts, whole_path))) {
        g_set_error(error, EDITOR_ERROR, HTTP_CONFLICT,
                    "%s has changed since it last built, so nothing was saved.", path);
        return false;
    }
    file->version = project_file_save(folder, file->path, file->text, NULL, error);
    g_autofree char *named =
        file->version ? project_file_save(folder, path, text, on_disk->version, error) : NULL;
    if (file->version && !named) {
        g_autofree char *made = project_resolve(folder, file->path, NULL);
        (void)(made && g_remove(made));
    }
    return named != NULL;
}

bool song_file_save(song_file *file, GError **error) {
    if (!file->version) {
        return save_new(file, error);
    }
    if (!file->is_changed) {
        return true;
    }
    g_autofree char *old = g_steal_pointer(&file->version);
    file->version = project_file_save(file->model->folder, file->path, file->text, old, error);
    return file->version != NULL;
}
