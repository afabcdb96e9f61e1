#include "import/angelica/csharp_stubs.h"

#include "import/angelica/csharp_edit.h"
#include "import/shared/path_text.h"
#include "import/shared/whole_file.h"

#include <glib/gstdio.h>
#include <string.h>

static const char *edit(GString *code, const skill *entry) {
    if (strlen(code->str) != code->len) {
        return "it is not UTF-8 text";
    }
    return entry ? csharp_assign_paths(code, entry) : csharp_declare_fields(code);
}

/* A rename would get round a lock that version control has put on the file. */
static bool is_read_only(const char *path) {
    GStatBuf status;
    return g_stat(path, &status) == 0 && !(status.st_mode & S_IWUSR);
}

/* `entry` is NULL for skill.cs. */
static bool patch(game_files *game, const tree_file *file, const skill *entry) {
    g_autoptr(GBytes) before = game_read(game, file, (text_place){0});
    if (!before) {
        return false;
    }
    size_t length = 0;
    const char *bytes = g_bytes_get_data(before, &length);
    g_autoptr(GString) code = g_string_new_len(bytes, (gssize)length);
    const char *fault = edit(code, entry);
    if (!fault && g_str_equal(code->str, bytes)) {
        return false;
    }
    if (!fault && is_read_only(file->location)) {
        fault = "it is read-only";
    }
    g_autoptr(GError) error = NULL;
    if (!fault && whole_file_replace(file->location, code->str, code->len, &error)) {
        return true;
    }
    problem_add(game->problems, PROBLEM_UNPATCHED, (text_place){file->location, 0, 0},
                "left as it was: %s", fault ? fault : error->message);
    return false;
}

size_t patch_stubs(game_files *game, const char *folder, skill_list *skills) {
    const file_tree *tree = game_list_folder(game, folder);
    size_t count = 0;
    for (guint i = 0; i < tree->files->len; i++) {
        const tree_file *file = tree->files->pdata[i];
        if (file->is_linked && !file->leads_outside) {
            continue; /* it has a turn under its own name */
        }
        uint32_t id = 0;
        const skill *entry = skill_id_of(file->path, ".cs", &id)
                                 ? g_tree_lookup(skills, GUINT_TO_POINTER(id))
                                 : NULL;
        if (entry || g_ascii_strcasecmp(path_last_part(file->path), "skill.cs") == 0) {
            count += patch(game, file, entry);
        }
    }
    return count;
}
