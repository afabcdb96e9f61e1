/* Tells when a project's files have changed, and have then been left alone for a moment. It runs in
 * the default main context, on whose thread all of this is called. */
#ifndef EAR_TOOLS_EDITOR_WATCHER_H
#define EAR_TOOLS_EDITOR_WATCHER_H

#include <glib.h>

typedef struct watcher watcher;

/* Watches the folder and all below it, but for hidden files and folders, backups, and `outputs`:
 * NULL, or paths up to a NULL. What changes during `on_change` gives another call. */
watcher *watcher_new(const char *folder, const char *const *outputs, void (*on_change)(void *user),
                     void *user);
void watcher_free(watcher *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(watcher, watcher_free)

/* During `on_change`: what has changed, with no links among its folders. The caller frees it. */
char **watcher_changed_paths(const watcher *watch);

#endif
