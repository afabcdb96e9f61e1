#include "editor/history.h"

#include "editor/project_file.h"

#define MAX_STEPS 100

/* Interned, since one step's `after` is most often the next one's `before`. */
typedef struct edit_step {
    GRefString *path;
    GRefString *before;
    GRefString *after;
    GRefString *label;
    GRefString *gesture;
} edit_step;

struct edit_history {
    char *folder;
    GQueue steps[2]; /* edit_step *, by history_way, with the next to take at the head */
};

static void step_free(void *data) {
    edit_step *step = data;
    g_ref_string_release(step->path);
    g_ref_string_release(step->before);
    g_ref_string_release(step->after);
    g_ref_string_release(step->label);
    g_ref_string_release(step->gesture);
    g_free(step);
}

edit_history *history_new(const char *folder) {
    edit_history *history = g_new0(edit_history, 1);
    history->folder = g_strdup(folder);
    return history;
}

void history_free(edit_history *history) {
    g_queue_clear_full(&history->steps[HISTORY_BACK], step_free);
    g_queue_clear_full(&history->steps[HISTORY_FORWARD], step_free);
    g_free(history->folder);
    g_free(history);
}

static bool exchange(const edit_history *history, const char *path, const char *old_text,
                     const char *new_text, GError **error) {
    g_autoptr(project_file) file = project_file_read(history->folder, path, error);
    if (file && !g_str_equal(file->text, old_text)) {
        g_set_error(error, EDITOR_ERROR, HTTP_CONFLICT,
                    "%s has changed on disk, so it was not overwritten.", path);
        return false;
    }
    g_autofree char *version =
        file ? project_file_save(history->folder, path, new_text, file->version, error) : NULL;
    return version != NULL;
}

static bool continues(const edit_step *last, text_edit edit) {
    return last && *edit.gesture && g_str_equal(last->gesture, edit.gesture) &&
           g_str_equal(last->path, edit.path) && g_str_equal(last->after, edit.before);
}

bool history_commit(edit_history *history, text_edit edit, GError **error) {
    if (!exchange(history, edit.path, edit.before, edit.after, error)) {
        return false;
    }
    GQueue *done = &history->steps[HISTORY_BACK];
    edit_step *last = g_queue_peek_head(done);
    bool joins_last = continues(last, edit);
    edit_step *step = g_new(edit_step, 1);
    *step = (edit_step){g_ref_string_new_intern(edit.path),
                        g_ref_string_new_intern(joins_last ? last->before : edit.before),
                        g_ref_string_new_intern(edit.after), g_ref_string_new_intern(edit.label),
                        g_ref_string_new_intern(edit.gesture)};
    if (joins_last) {
        step_free(g_queue_pop_head(done));
    } else if (done->length == MAX_STEPS) {
        step_free(g_queue_pop_tail(done));
    }
    g_queue_push_head(done, step);
    g_queue_clear_full(&history->steps[HISTORY_FORWARD], step_free);
    return true;
}

static void forget_file(GQueue *steps, const char *path) {
    g_autofree char *stale = g_strdup(path);
    for (GList *link = steps->head, *next = NULL; link; link = next) {
        next = link->next;
        if (g_str_equal(((edit_step *)link->data)->path, stale)) {
            step_free(link->data);
            g_queue_delete_link(steps, link);
        }
    }
}

bool history_step(edit_history *history, history_way way, GError **error) {
    bool is_back = way == HISTORY_BACK;
    edit_step *step = g_queue_peek_head(&history->steps[way]);
    if (!step) {
        g_set_error(error, EDITOR_ERROR, HTTP_REFUSED, "There is nothing to %s.",
                    is_back ? "undo" : "redo");
        return false;
    }
    GError *failure = NULL;
    if (!exchange(history, step->path, is_back ? step->after : step->before,
                  is_back ? step->before : step->after, &failure)) {
        if (failure->code == HTTP_CONFLICT || failure->code == HTTP_NOT_FOUND) {
            forget_file(&history->steps[way], step->path);
        }
        g_propagate_error(error, failure);
        return false;
    }
    g_queue_push_head(&history->steps[is_back ? HISTORY_FORWARD : HISTORY_BACK],
                      g_queue_pop_head(&history->steps[way]));
    return true;
}

text_edit history_next(const edit_history *history, history_way way) {
    const edit_step *step = history->steps[way].head ? history->steps[way].head->data : NULL;
    return step ? (text_edit){step->path, step->before, step->after, step->label, step->gesture}
                : (text_edit){0};
}
