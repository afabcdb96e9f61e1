#include "scene/shelf.h"

#include "import/shared/path_text.h"

struct save_shelf {
    GQueue expected;   /* of scene_command, the oldest first */
    GHashTable *saves; /* from a full path, in any letter case, to its GBytes */
};

static void free_bytes(void *bytes) {
    g_bytes_unref(bytes);
}

static void free_file(void *file) {
    output_file_free(file);
}

static char *fold(const char *path) {
    g_autofree char *valid = g_utf8_make_valid(path, -1);
    return path_folded(valid);
}

static guint hash_path(const void *path) {
    g_autofree char *folded = fold(path);
    return g_str_hash(folded);
}

static gboolean are_one_path(const void *a, const void *b) {
    g_autofree char *left = fold(a);
    g_autofree char *right = fold(b);
    return g_str_equal(left, right);
}

save_shelf *shelf_new(void) {
    save_shelf *shelf = g_new0(save_shelf, 1);
    shelf->saves = g_hash_table_new_full(hash_path, are_one_path, g_free, free_bytes);
    return shelf;
}

void shelf_free(save_shelf *shelf) {
    g_queue_clear(&shelf->expected);
    g_hash_table_unref(shelf->saves);
    g_free(shelf);
}

void shelf_expect(save_shelf *shelf, const scene_command *save) {
    g_queue_push_tail(&shelf->expected, (void *)save);
}

bool shelf_is_expecting(const save_shelf *shelf) {
    return shelf->expected.length > 0;
}

const scene_command *shelf_put(save_shelf *shelf, const ear_notice *notice) {
    const scene_command *save = g_queue_pop_head(&shelf->expected);
    if (save && notice->data) {
        g_hash_table_insert(shelf->saves, g_canonicalize_filename(save->file.text, NULL),
                            g_bytes_new(notice->data, notice->bytes));
    }
    return save;
}

GBytes *shelf_read(const save_shelf *shelf, const scene_command *restore, diagnostics *list) {
    scene_word file = restore->file;
    g_autofree char *path = g_canonicalize_filename(file.text, NULL);
    GBytes *kept = g_hash_table_lookup(shelf->saves, path);
    if (kept) {
        return g_bytes_ref(kept);
    }
    if (!g_file_test(file.text, G_FILE_TEST_IS_REGULAR)) {
        diagnose_error(
            list, file.place,
            "cannot restore '%s': there is no such file, and the scene has not saved it by then",
            file.text);
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(file.text, FALSE, &error);
    if (!mapped) {
        diagnose_error(list, file.place, "cannot restore '%s': %s", file.text, error->message);
        return NULL;
    }
    return g_mapped_file_get_bytes(mapped);
}

bool shelf_commit(const save_shelf *shelf, output_file *const *others, size_t count,
                  diagnostics *list) {
    g_autoptr(GPtrArray) own = g_ptr_array_new_with_free_func(free_file);
    GHashTableIter saves;
    g_hash_table_iter_init(&saves, shelf->saves);
    for (void *path = NULL, *save = NULL; g_hash_table_iter_next(&saves, &path, &save);) {
        output_file *file = output_file_open(path, list);
        if (!file) {
            return false;
        }
        g_ptr_array_add(own, file);
        (void)fwrite(g_bytes_get_data(save, NULL), 1, g_bytes_get_size(save),
                     output_file_stream(file));
    }
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_ptr_array_extend(all, own, NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        g_ptr_array_add(all, others[i]);
    }
    return output_file_commit((output_file *const *)all->pdata, all->len, list);
}
