#include "import/shared/file_moves.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

char *obstacle_on_way(const char *folder, const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *start = g_strdup_printf("%s/%.*s", folder, (int)(slash - path), path);
        GStatBuf status;
        if (g_lstat(start, &status) != 0) {
            break;
        }
        if (!S_ISDIR(status.st_mode)) {
            return g_steal_pointer(&start);
        }
    }
    return NULL;
}

void remove_empty_folders(const char *folder, const char *path) {
    g_autofree char *full = g_strconcat(folder, "/", path, NULL);
    for (char *slash = NULL; (slash = strrchr(full + strlen(folder) + 1, '/'));) {
        *slash = '\0';
        if (g_rmdir(full) != 0 && errno != ENOENT) {
            break;
        }
    }
}

bool remove_with_folders(const char *folder, const char *path) {
    g_autofree char *full = g_strconcat(folder, "/", path, NULL);
    bool is_removed = g_unlink(full) == 0;
    remove_empty_folders(folder, path);
    return is_removed;
}

static char *old_path_of(const file_move *move) {
    return g_strconcat(move->draft_path, ".old", NULL);
}

/* A link keeps the old file without its path ever being empty; not every file system has links. */
static bool set_aside(const char *target, const char *old_path) {
    return link(target, old_path) == 0 || g_rename(target, old_path) == 0 || errno == ENOENT;
}

static bool move_one(const char *folder, const file_move *move, diagnostics *list) {
    g_autofree char *target = g_build_filename(folder, move->path, NULL);
    g_autofree char *parent = g_path_get_dirname(target);
    g_autofree char *old_path = old_path_of(move);
    if (g_mkdir_with_parents(parent, 0777) == 0 && set_aside(target, old_path) &&
        g_rename(move->draft_path, target) == 0) {
        return true;
    }
    diagnose_error(list, (text_place){target, 0, 0}, "cannot write it: %s", g_strerror(errno));
    (void)g_rename(old_path, target);
    remove_empty_folders(folder, move->path);
    return false;
}

static void take_back(const char *folder, const file_move *move) {
    g_autofree char *target = g_build_filename(folder, move->path, NULL);
    g_autofree char *old_path = old_path_of(move);
    if (g_rename(old_path, target) != 0 && errno == ENOENT) {
        remove_with_folders(folder, move->path);
    }
}

bool move_files(const char *folder, const GArray *moves, diagnostics *list) {
    for (guint done = 0; done < moves->len; done++) {
        if (!move_one(folder, &g_array_index(moves, file_move, done), list)) {
            while (done-- > 0) {
                take_back(folder, &g_array_index(moves, file_move, done));
            }
            return false;
        }
    }
    return true;
}
