#include "import/angelica/client.h"

#include "import/angelica/archive.h"
#include "import/shared/path_text.h"

#include <string.h>

const file_tree *client_open(game_files *game, const char *folder) {
    file_tree *client = game_list_folder(game, folder);
    guint loose_count = client->files->len;
    for (guint i = 0; i < loose_count; i++) {
        const tree_file *file = client->files->pdata[i];
        if (file->leads_outside) {
            problem_add(game->problems, PROBLEM_OUTSIDE, (text_place){file->location, 0, 0},
                        "not read, as it is a symbolic link that leads outside the client");
        } else if (path_ends_with(file->path, ".pck")) {
            archive_open(game, client, file, client);
        }
    }
    return client;
}

/* What follows the first folder of that name in `path`, or NULL. */
static const char *path_below(const char *path, const char *name) {
    size_t length = strlen(name);
    for (const char *slash = NULL; (slash = strchr(path, '/')); path = slash + 1) {
        if (slash == path + length && g_ascii_strncasecmp(path, name, length) == 0) {
            return slash + 1;
        }
    }
    return NULL;
}

/* A folder of that name inside another part of the game must not shadow the real root. */
static void add_below(file_tree *root, const file_tree *client, const char *name, bool at_top) {
    for (guint i = 0; i < client->files->len; i++) {
        const tree_file *file = client->files->pdata[i];
        const char *inner = path_below(file->path, name);
        bool is_nested = inner && file->archive && inner != file->path + strlen(name) + 1;
        if (inner && is_nested != at_top) {
            file_tree_add(root, file, inner);
        }
    }
}

const file_tree *client_root(game_files *game, const file_tree *client, const char *name) {
    g_autofree char *shown = g_strdup_printf("the %s files of %s", name, client->name);
    file_tree *root = game_keep_tree(game, file_tree_new(shown));
    add_below(root, client, name, true);
    add_below(root, client, name, false);
    return root;
}

const tree_file *client_table(const file_tree *client) {
    const tree_file *other = NULL;
    for (guint i = 0; i < client->files->len; i++) {
        const tree_file *file = client->files->pdata[i];
        if (g_ascii_strcasecmp(path_last_part(file->path), "sound.txt") != 0) {
            continue;
        }
        if (path_below(file->path, "configs") == path_last_part(file->path)) {
            return file;
        }
        other = other ? other : file;
    }
    return other;
}
