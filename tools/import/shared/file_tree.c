#include "import/shared/file_tree.h"

#include "import/shared/path_text.h"

#include <string.h>

#define MAX_PATH_BYTES 4096
#define MAX_TWINS 64

file_tree *file_tree_new(const char *name) {
    file_tree *tree = g_new(file_tree, 1);
    *tree = (file_tree){g_strdup(name), g_ptr_array_new_with_free_func(g_free),
                        g_hash_table_new(g_str_hash, g_str_equal), g_string_chunk_new(65536)};
    return tree;
}

void file_tree_free(file_tree *tree) {
    if (tree) {
        g_hash_table_unref(tree->by_folded_path);
        g_ptr_array_unref(tree->files);
        g_string_chunk_free(tree->texts);
        g_free(tree->name);
        g_free(tree);
    }
}

void file_tree_add(file_tree *tree, const tree_file *file, const char *path) {
    g_autofree char *folded = path_folded(path);
    tree_file *last = NULL;
    for (tree_file *twin = g_hash_table_lookup(tree->by_folded_path, folded); twin;
         twin = twin->twin) {
        if (twin->archive != file->archive || g_str_equal(twin->path, path) ||
            twin->twin_rank == MAX_TWINS) {
            return;
        }
        last = twin;
    }
    tree_file *copy = g_memdup2(file, sizeof *file);
    copy->path = g_string_chunk_insert(tree->texts, path);
    copy->location = g_string_chunk_insert(tree->texts, file->location);
    copy->twin = NULL;
    copy->twin_rank = last ? last->twin_rank + 1 : 0;
    g_ptr_array_add(tree->files, copy);
    if (last) {
        last->twin = copy;
    } else {
        g_hash_table_insert(tree->by_folded_path, g_string_chunk_insert(tree->texts, folded), copy);
    }
}

const tree_file *file_tree_find(const file_tree *tree, const char *path) {
    g_autofree char *folded = path_folded(path);
    const tree_file *first = g_hash_table_lookup(tree->by_folded_path, folded);
    const tree_file *same_name = NULL;
    for (const tree_file *twin = first; twin; twin = twin->twin) {
        if (g_str_equal(twin->path, path)) {
            return twin;
        }
        if (!same_name && g_str_equal(path_last_part(twin->path), path_last_part(path))) {
            same_name = twin;
        }
    }
    return same_name ? same_name : first;
}

static bool passes_outward_link(const file_tree *tree, const char *path) {
    g_autofree char *start = g_strdup(path);
    for (char *end = start + strlen(start); end; end = strrchr(start, '/')) {
        *end = '\0';
        const tree_file *file = file_tree_find(tree, start);
        if (file && file->leads_outside) {
            return true;
        }
    }
    return false;
}

const tree_file *file_tree_seek(const file_tree *tree, const char *written, text_place referrer,
                                const char *hint, problem_list *problems) {
    if (strlen(written) > MAX_PATH_BYTES) {
        problem_add(problems, PROBLEM_MALFORMED, referrer, "the path is longer than %d bytes",
                    MAX_PATH_BYTES);
        return NULL;
    }
    g_autofree char *path = path_within_root(written);
    const tree_file *file = path ? file_tree_find(tree, path) : NULL;
    if (file && !file->leads_outside) {
        return file;
    }
    bool is_outside = !path || passes_outward_link(tree, path);
    g_autofree char *shown = path_with_slashes(written);
    g_autofree char *message = is_outside
                                   ? g_strdup_printf("not read, as it leads outside %s", tree->name)
                                   : g_strdup_printf("not found in %s", tree->name);
    problem_add_named(problems, is_outside ? PROBLEM_OUTSIDE : PROBLEM_MISSING, shown, referrer,
                      hint && !is_outside ? hint : message);
    return NULL;
}
