#include "import/angelica/skill_headers.h"

#include "common/text_file.h"
#include "import/angelica/code_mask.h"
#include "import/angelica/game_text.h"
#include "import/angelica/sound_table.h"
#include "import/shared/path_text.h"

#include <string.h>

bool skill_id_of(const char *path, const char *extension, uint32_t *id) {
    const char *name = path_last_part(path);
    if (g_ascii_strncasecmp(name, "skill", strlen("skill")) != 0) {
        return false;
    }
    const char *digits = name + strlen("skill");
    size_t count = strspn(digits, "0123456789");
    if (count == 0 || count > 9 || g_ascii_strcasecmp(digits + count, extension) != 0) {
        return false;
    }
    *id = (uint32_t)g_ascii_strtoull(digits, NULL, 10);
    return true;
}

static void add_header(game_files *game, header_list *headers, uint32_t id, const tree_file *file) {
    const tree_file *first = g_tree_lookup(headers, GUINT_TO_POINTER(id));
    if (!first) {
        g_tree_insert(headers, GUINT_TO_POINTER(id), (void *)file);
    } else if (first != file && !file->is_linked) {
        problem_add(game->problems, PROBLEM_DUPLICATE, (text_place){file->location, 0, 0},
                    "skill %u is read from %s instead", id, first->location);
    }
}

header_list *headers_in_tree(game_files *game, const file_tree *tree) {
    header_list *headers = g_tree_new_full(compare_ids, NULL, NULL, NULL);
    for (guint i = 0; tree && i < tree->files->len; i++) {
        const tree_file *file = tree->files->pdata[i];
        uint32_t id = 0;
        if (skill_id_of(file->path, ".h", &id)) {
            add_header(game, headers, id, file);
        }
    }
    return headers;
}

/* The path in `#include "PATH"` or `#include <PATH>` on one line of a mask, or NULL. */
static char *included_path(const char *masked_line, const char *code_line) {
    const char *at = masked_line + (*masked_line == '#');
    at += strspn(at, " \t");
    if (*masked_line != '#' || !g_str_has_prefix(at, "include")) {
        return NULL;
    }
    at += strcspn(at, "\"<");
    at += *at != '\0';
    g_autofree char *path = g_strndup(code_line + (at - masked_line), strcspn(at, "\">"));
    return path_with_slashes(path);
}

static void read_stub(game_files *game, const char *stub_path, const file_tree *beside,
                      header_list *others, header_list *headers) {
    tree_file stub = loose_file(stub_path);
    g_autofree char *code = game_read_text(game, &stub, (text_place){0});
    if (!code) {
        return;
    }
    g_autofree char *mask = code_mask(code);
    line_reader lines = {mask, {stub_path, 0, 0}};
    bool names_a_skill = false;
    for (const char *line = NULL; (line = next_line(&lines));) {
        g_autofree char *path = included_path(line, code + (line - mask));
        uint32_t id = 0;
        if (!path || !skill_id_of(path, ".h", &id)) {
            continue;
        }
        names_a_skill = true;
        g_autofree char *inner = path_within_root(path);
        const tree_file *file = g_tree_lookup(others, GUINT_TO_POINTER(id));
        if (!file || (inner && file_tree_find(beside, inner))) {
            file = game_seek(game, beside, path, lines.place);
        }
        if (file) {
            add_header(game, headers, id, file);
        }
    }
    if (!names_a_skill) {
        problem_add(game->problems, PROBLEM_MALFORMED, (text_place){stub_path, 0, 0},
                    "it includes no skillID.h");
    }
}

header_list *headers_in_stubs(game_files *game, const char *const *stub_paths,
                              header_list *others) {
    header_list *headers = headers_in_tree(game, NULL);
    g_autoptr(GHashTable) folders = g_hash_table_new(g_str_hash, g_str_equal);
    for (const char *const *path = stub_paths; *path; path++) {
        g_autofree char *folder = g_path_get_dirname(*path);
        file_tree *beside = g_hash_table_lookup(folders, folder);
        if (!beside) {
            beside = game_list_folder(game, folder);
            g_hash_table_insert(folders, beside->name, beside);
        }
        read_stub(game, *path, beside, others, headers);
    }
    return headers;
}

/* Only `\\` and `\"` are escapes: a lone backslash in these names is a folder's. */
static const char *keep_unescaped(game_files *game, const char *text, size_t length) {
    g_autoptr(GString) plain = g_string_new(NULL);
    for (size_t i = 0; i < length; i++) {
        i += text[i] == '\\' && i + 1 < length && (text[i + 1] == '\\' || text[i + 1] == '"');
        g_string_append_c(plain, text[i]);
    }
    return game_keep_text(game, g_strstrip(plain->str));
}

const char *header_effect(game_files *game, const tree_file *header, uint32_t *line) {
    g_autofree char *code = game_read_text(game, header, (text_place){0});
    if (!code) {
        return NULL;
    }
    g_autofree char *mask = code_mask(code);
    const char *last = NULL;
    for (const char *value = mask; (value = mask_find_assigned(mask, value, "effect"));) {
        const char *quote = value + strspn(value, "L_T( "); /* L"..." and _T("...") too */
        last = *quote == '"' && quote[1 + strspn(quote + 1, "~")] == '"' ? quote + 1 : last;
    }
    if (!last) {
        problem_add(game->problems, PROBLEM_MALFORMED, (text_place){header->location, 0, 0},
                    "it has no `effect = \"NAME.sgc\";`");
        return NULL;
    }
    *line = text_place_after(NULL, code, (size_t)(last - mask)).line;
    return keep_unescaped(game, code + (last - mask), strspn(last, "~"));
}
