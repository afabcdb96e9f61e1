#include "editor/edition.h"

#include <string.h>

project_edition *edition_build(const char *folder, project_cook cook, diagnostics *list) {
    g_autoptr(cooked_project) project = cook.run(cook.user, folder, list);
    audio_bank *audio = project ? audio_of_project(project, folder, list) : NULL;
    if (!audio) {
        return NULL;
    }
    project_edition *edition = g_atomic_rc_box_new0(project_edition);
    edition->audio = audio;
    edition->model = cook_take_model(project);
    return edition;
}

project_edition *edition_ref(project_edition *edition) {
    return g_atomic_rc_box_acquire(edition);
}

static void clear(void *data) {
    project_edition *edition = data;
    audio_free(edition->audio);
    project_model_free(edition->model);
}

void edition_unref(project_edition *edition) {
    if (edition) {
        g_atomic_rc_box_release_full(edition, clear);
    }
}

const model_event *edition_event(const project_edition *edition, const char *name) {
    for (guint i = 0; i < edition->model->events->len; i++) {
        const model_event *event = edition->model->events->pdata[i];
        if (g_str_equal(event->name, name)) {
            return event;
        }
    }
    return NULL;
}

const char *path_in_project(const char *folder, const char *file) {
    size_t length = strlen(folder);
    return g_str_has_prefix(file, folder) && file[length] == '/' ? file + length + 1 : file;
}
