/* Fills a file_tree from the disk. */
#include "common/order.h"
#include "import/shared/file_tree.h"
#include "import/shared/path_text.h"
#include "import/shared/whole_file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>

typedef struct waiting_folder {
    char *disk_path;
    char *prefix; /* in the tree: empty, or ending in a slash */
    bool is_linked;
} waiting_folder;

typedef struct folder_walk {
    file_tree *tree;
    const char *old_charset;
    const char *real_root; /* ends in a slash */
    GQueue waiting;
    problem_list *problems;
} folder_walk;

static GBytes *read_loose(const tree_file *file, uint32_t limit_mb, GError **error) {
    return whole_file_read(file->location, limit_mb, error);
}

tree_file loose_file(const char *disk_path) {
    return (tree_file){
        .path = path_last_part(disk_path), .location = disk_path, .read = read_loose};
}

/* With a slash at its end. NULL if it does not exist. */
static char *real_path_of(const char *path) {
    char *real = realpath(path, NULL);
    char *result = real ? g_build_path("/", real, "/", NULL) : NULL;
    free(real);
    return result;
}

static char *name_in_utf8(const folder_walk *walk, const char *name) {
    char *converted = g_utf8_validate(name, -1, NULL)
                          ? NULL
                          : g_convert(name, -1, "UTF-8", walk->old_charset, NULL, NULL, NULL);
    return converted ? converted : g_utf8_make_valid(name, -1);
}

static void queue_folder(folder_walk *walk, const char *disk_path, char *prefix, bool is_linked) {
    waiting_folder *folder = g_new(waiting_folder, 1);
    folder->disk_path = g_strdup(disk_path);
    folder->prefix = prefix;
    folder->is_linked = is_linked;
    g_queue_push_tail(&walk->waiting, folder);
}

static void visit(folder_walk *walk, const waiting_folder *folder, const char *name) {
    g_autofree char *disk_path = g_build_filename(folder->disk_path, name, NULL);
    g_autofree char *text = name_in_utf8(walk, name);
    g_autofree char *joined = g_strconcat(folder->prefix, text, NULL);
    g_autofree char *path = path_within_root(joined);
    GStatBuf status;
    if (!path || g_lstat(disk_path, &status) != 0) {
        return;
    }
    bool is_link = S_ISLNK(status.st_mode);
    tree_file file = loose_file(disk_path);
    file.is_linked = is_link || folder->is_linked;
    if (is_link) {
        g_autofree char *target = real_path_of(disk_path);
        if (!target || g_stat(disk_path, &status) != 0) {
            return;
        }
        file.leads_outside = !g_str_has_prefix(target, walk->real_root);
    }
    if (file.leads_outside || !S_ISDIR(status.st_mode)) {
        file_tree_add(walk->tree, &file, path);
    } else if (name[0] != '.' && !(is_link && folder->is_linked)) { /* so a ring of links ends */
        queue_folder(walk, disk_path, g_strconcat(path, "/", NULL), file.is_linked);
    }
}

static void list_folder(folder_walk *walk, const waiting_folder *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder->disk_path, 0, NULL);
    if (!listing) {
        problem_add(walk->problems, errno == ENOENT ? PROBLEM_MISSING : PROBLEM_UNREADABLE,
                    (text_place){folder->disk_path, 0, 0}, "cannot list the folder: %s",
                    g_strerror(errno));
        return;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = NULL; (name = g_dir_read_name(listing));) {
        g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, by_text);
    for (guint i = 0; i < names->len; i++) {
        visit(walk, folder, names->pdata[i]);
    }
}

file_tree *file_tree_of_folder(const char *folder, const char *old_charset,
                               problem_list *problems) {
    g_autofree char *real_root = real_path_of(folder);
    folder_walk walk = {file_tree_new(folder), old_charset, real_root, G_QUEUE_INIT, problems};
    queue_folder(&walk, folder, g_strdup(""), false);
    for (waiting_folder *next = NULL; (next = g_queue_pop_head(&walk.waiting));) {
        list_folder(&walk, next);
        g_free(next->disk_path);
        g_free(next->prefix);
        g_free(next);
    }
    return walk.tree;
}
