#include "editor/watcher.h"

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#define SETTLE_MS 20          /* an editor's save is several steps */
#define OPEN_FILE_WAIT_MS 400 /* for a file that is being written, and has not been closed */
#define MAX_WAIT_US 2000000   /* so that one file that never rests does not hold up the others */

struct watcher {
    char *folder;
    char **outputs;
    void (*on_change)(void *user);
    void *user;
    GHashTable *monitors;   /* from the real path of a folder */
    GHashTable *open_files; /* the set of paths that have been written to, and not closed */
    GHashTable *changes;    /* the set of paths since the last call */
    bool have_folders_changed;
    guint timer;
    int64_t first_change_us;
};

static void watch_tree(watcher *watch, const char *folder);

static bool is_passed_over(const char *name) {
    return name[0] == '.' || name[0] == '#' || g_str_has_suffix(name, "~");
}

/* Monitors go by real paths, and an output's folder may be a link, or may not exist yet. */
static bool is_output(const watcher *watch, const char *path) {
    for (char **output = watch->outputs; output && *output; output++) {
        g_autofree char *folder = g_path_get_dirname(*output);
        g_autofree char *name = g_path_get_basename(*output);
        g_autofree char *real_folder = realpath(folder, NULL);
        g_autofree char *real = real_folder ? g_build_filename(real_folder, name, NULL) : NULL;
        if (g_strcmp0(real, path) == 0) {
            return true;
        }
    }
    return false;
}

static void drop_monitor(void *monitor) {
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

/* A monitor stays with a folder that is renamed, so all are made afresh. That comes before the
 * call, so that no change falls between the two. */
static gboolean on_settled(void *user) {
    watcher *watch = user;
    watch->timer = 0;
    g_hash_table_remove_all(watch->open_files);
    if (watch->have_folders_changed) {
        watch->have_folders_changed = false;
        g_hash_table_remove_all(watch->monitors);
        watch_tree(watch, watch->folder);
    }
    watch->on_change(watch->user);
    g_hash_table_remove_all(watch->changes);
    return G_SOURCE_REMOVE;
}

static void wait_to_settle(watcher *watch) {
    int64_t now_us = g_get_monotonic_time();
    if (watch->timer == 0) {
        watch->first_change_us = now_us;
    } else if (now_us - watch->first_change_us < MAX_WAIT_US) {
        g_source_remove(watch->timer);
    } else {
        return;
    }
    bool is_writing = g_hash_table_size(watch->open_files) > 0;
    watch->timer = g_timeout_add_full(G_PRIORITY_LOW, is_writing ? OPEN_FILE_WAIT_MS : SETTLE_MS,
                                      on_settled, watch, NULL);
}

static void on_event(GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event,
                     void *user) {
    (void)monitor;
    (void)other;
    watcher *watch = user;
    const char *path = g_file_peek_path(file);
    g_autofree char *name = g_file_get_basename(file);
    if (is_passed_over(name) || is_output(watch, path)) {
        return;
    }
    if (event == G_FILE_MONITOR_EVENT_CHANGED) {
        g_hash_table_add(watch->open_files, g_strdup(path));
    } else if (event != G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED) {
        g_hash_table_remove(watch->open_files, path);
    }
    if (event == G_FILE_MONITOR_EVENT_DELETED) {
        watch->have_folders_changed |= g_hash_table_contains(watch->monitors, path);
    } else if (event == G_FILE_MONITOR_EVENT_CREATED) {
        watch->have_folders_changed |= g_file_test(path, G_FILE_TEST_IS_DIR);
    }
    g_hash_table_add(watch->changes, g_strdup(path));
    wait_to_settle(watch);
}

/* A folder that is missing is watched too, in case it comes back. */
static void watch_tree(watcher *watch, const char *folder) {
    g_autofree char *real = realpath(folder, NULL);
    const char *path = real ? real : folder;
    if (g_hash_table_contains(watch->monitors, path)) {
        return;
    }
    g_autoptr(GFile) file = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor_directory(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor) {
        return;
    }
    g_file_monitor_set_rate_limit(monitor, 0);
    g_signal_connect(monitor, "changed", G_CALLBACK(on_event), watch);
    g_hash_table_insert(watch->monitors, g_strdup(path), monitor);
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    for (const char *name = NULL; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *entry = g_build_filename(path, name, NULL);
        if (!is_passed_over(name) && g_file_test(entry, G_FILE_TEST_IS_DIR)) {
            watch_tree(watch, entry);
        }
    }
}

watcher *watcher_new(const char *folder, const char *const *outputs, void (*on_change)(void *user),
                     void *user) {
    watcher *watch = g_new(watcher, 1);
    *watch = (watcher){
        .folder = g_strdup(folder),
        .outputs = g_strdupv((char **)outputs),
        .on_change = on_change,
        .user = user,
        .monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, drop_monitor),
        .open_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .changes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    watch_tree(watch, folder);
    return watch;
}

char **watcher_changed_paths(const watcher *watch) {
    g_autofree void **paths = g_hash_table_get_keys_as_array(watch->changes, NULL);
    return g_strdupv((char **)paths);
}

void watcher_free(watcher *watch) {
    if (watch->timer != 0) {
        g_source_remove(watch->timer);
    }
    g_hash_table_unref(watch->monitors);
    g_hash_table_unref(watch->open_files);
    g_hash_table_unref(watch->changes);
    g_strfreev(watch->outputs);
    g_free(watch->folder);
    g_free(watch);
}
