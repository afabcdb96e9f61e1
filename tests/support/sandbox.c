#include "support/sandbox.h"

#include <glib/gstdio.h>

int sandbox_set_up(void **state) {
    sandbox *box = g_new0(sandbox, 1);
    box->folder = g_dir_make_tmp("earshot-test-XXXXXX", NULL);
    box->owned = g_ptr_array_new_with_free_func(g_free);
    *state = box;
    return box->folder ? 0 : -1;
}

static void remove_tree(const char *path) {
    g_autoptr(GDir) dir =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    (void)g_remove(path);
}

int sandbox_tear_down(void **state) {
    sandbox *box = *state;
    remove_tree(box->folder);
    g_ptr_array_unref(box->owned);
    g_free(box->folder);
    g_free(box);
    return 0;
}

void *sandbox_keep(sandbox *box, void *memory) {
    g_ptr_array_add(box->owned, memory);
    return memory;
}

const char *text_of(sandbox *box, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return sandbox_keep(box, text);
}

const char *sandbox_path(sandbox *box, const char *name) {
    char *path = sandbox_keep(box, g_build_filename(box->folder, name, NULL));
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    return path;
}

const char *sandbox_write(sandbox *box, const char *name, const char *text) {
    return sandbox_write_bytes(box, name, text, strlen(text));
}

const char *sandbox_write_bytes(sandbox *box, const char *name, const void *bytes, size_t length) {
    const char *path = sandbox_path(box, name);
    (void)g_remove(path); /* the quick way to write does not truncate */
    assert_true(g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE,
                                         0600, NULL));
    return path;
}

char *sandbox_read(sandbox *box, const char *name, size_t *length) {
    char *bytes = NULL;
    assert_true(g_file_get_contents(sandbox_path(box, name), &bytes, length, NULL));
    return sandbox_keep(box, bytes);
}

char *sandbox_run(sandbox *box, const char *const *words) {
    char *output = NULL;
    int status = 0;
    assert_true(g_spawn_sync(box->folder, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                             &output, NULL, &status, NULL));
    sandbox_keep(box, output);
    assert_int_equal(status, 0);
    return output;
}

void expect_text_at(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        print_error("expected \"%s\" in:\n%s\n", part, text ? text : "(nothing)");
        _fail(file, line);
    }
}
