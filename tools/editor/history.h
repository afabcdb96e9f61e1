/* The edits that can be undone and redone. For one thread at a time. Errors are EDITOR_ERROR. */
#ifndef EAR_TOOLS_EDITOR_HISTORY_H
#define EAR_TOOLS_EDITOR_HISTORY_H

#include "editor/request.h"

typedef struct text_edit {
    const char *path; /* in the project */
    const char *before;
    const char *after;
    const char *label;   /* such as "volume of music" */
    const char *gesture; /* edits that share one, as in a drag, are undone together. "" for none */
} text_edit;

typedef enum history_way {
    HISTORY_BACK,
    HISTORY_FORWARD,
} history_way;

typedef struct edit_history edit_history;

edit_history *history_new(const char *folder);
void history_free(edit_history *history);

/* Saves the edit and records it. A file that no longer holds `before` is left alone, as
 * HTTP_CONFLICT. */
bool history_commit(edit_history *history, text_edit edit, GError **error);

/* Undoes or redoes one. If its file has been changed by something else, it is left alone likewise,
 * and the steps that have gone stale are forgotten. */
bool history_step(edit_history *history, history_way way, GError **error);

/* The edit that a step would take, or one that is all NULL. It lasts until the history changes. */
text_edit history_next(const edit_history *history, history_way way);

#endif
