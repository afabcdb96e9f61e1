/* Reading and saving a project's files, and undoing saves. */
#include "editor/history.h"
#include "editor/project_file.h"
#include "support/sandbox.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *project_of(sandbox *box) {
    sandbox_path(box, "p/earshot.yaml");
    return sandbox_keep(box, realpath(sandbox_path(box, "p"), NULL));
}

static int status_of(GError *error) {
    int status = error ? error->code : HTTP_OK;
    g_clear_error(&error);
    return status;
}

static int try_read(sandbox *box, const char *path) {
    GError *error = NULL;
    project_file_free(project_file_read(project_of(box), path, &error));
    return status_of(error);
}

static int try_save(sandbox *box, const char *path, const char *text, const char *version) {
    GError *error = NULL;
    g_free(project_file_save(project_of(box), path, text, version, &error));
    return status_of(error);
}

static const char *version_of(sandbox *box, const char *path) {
    g_autoptr(project_file) file = project_file_read(project_of(box), path, NULL);
    return sandbox_keep(box, g_strdup(file->version));
}

static void no_path_or_link_leads_out_of_the_project(void **state) {
    sandbox *box = *state;
    const char *outside = sandbox_write(box, "p2/a.yaml", "outside");
    assert_int_equal(symlink(outside, sandbox_path(box, "p/link.yaml")), 0);
    assert_int_equal(symlink("../p2", sandbox_path(box, "p/out")), 0);
    assert_int_equal(symlink("../p2/new.yaml", sandbox_path(box, "p/dangling.yaml")), 0);
    const char *const paths[] = {outside,          "../p2/a.yaml",        "link.yaml",
                                 "out/a.yaml",     "out/new/b.yaml",      "dangling.yaml",
                                 "../p2/new.yaml", "none/../../new.yaml", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        assert_int_not_equal(try_read(box, paths[i]), HTTP_OK);
        assert_int_equal(try_save(box, paths[i], "x", NULL), HTTP_FORBIDDEN);
    }
    assert_string_equal(sandbox_read(box, "p2/a.yaml", NULL), "outside");
    assert_false(g_file_test(sandbox_path(box, "p2/new.yaml"), G_FILE_TEST_EXISTS));
}

static void only_yaml_is_written_and_a_link_within_stays_a_link(void **state) {
    sandbox *box = *state;
    sandbox_write(box, "p/run.sh", "old");
    sandbox_write(box, "p/real.yaml", "old");
    assert_int_equal(symlink("run.sh", sandbox_path(box, "p/script.yaml")), 0);
    assert_int_equal(symlink("real.yaml", sandbox_path(box, "p/link.yaml")), 0);
    const char *version = version_of(box, "run.sh");
    assert_int_equal(try_save(box, "run.sh", "new", version), HTTP_FORBIDDEN);
    assert_int_equal(try_save(box, "script.yaml", "new", version), HTTP_FORBIDDEN);
    assert_int_equal(try_save(box, "link.yaml", "new", version), HTTP_OK);
    assert_string_equal(sandbox_read(box, "p/real.yaml", NULL), "new");
    assert_true(g_file_test(sandbox_path(box, "p/link.yaml"), G_FILE_TEST_IS_SYMLINK));
}

static void a_file_that_has_changed_appeared_or_gone_is_left_alone(void **state) {
    sandbox *box = *state;
    assert_int_equal(try_save(box, "new/a.yaml", "one", NULL), HTTP_OK);
    const char *version = version_of(box, "new/a.yaml");
    const char *path = sandbox_write(box, "p/new/a.yaml", "two");
    assert_int_equal(try_save(box, "new/a.yaml", "mine", version), HTTP_CONFLICT);
    assert_int_equal(try_save(box, "new/a.yaml", "mine", NULL), HTTP_CONFLICT);
    assert_string_equal(sandbox_read(box, "p/new/a.yaml", NULL), "two");
    assert_int_equal(g_remove(path), 0);
    assert_int_equal(try_save(box, "new/a.yaml", "mine", version), HTTP_CONFLICT);
    assert_int_equal(g_rmdir(sandbox_path(box, "p/new")), 0); /* so no draft was left */
}

static void a_save_keeps_permissions_and_respects_read_only(void **state) {
    sandbox *box = *state;
    const char *path = sandbox_write(box, "p/a.yaml", "old");
    assert_int_equal(g_chmod(path, 0662), 0);
    assert_int_equal(try_save(box, "a.yaml", "new", version_of(box, "a.yaml")), HTTP_OK);
    GStatBuf status;
    assert_int_equal(g_stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0662);
    assert_int_equal(g_chmod(path, 0444), 0);
    assert_int_equal(try_save(box, "a.yaml", "x", version_of(box, "a.yaml")), HTTP_REFUSED);
}

static void a_save_keeps_the_encoding_and_its_mark(void **state) {
    sandbox *box = *state;
    const struct {
        const char *before;
        const char *after;
        size_t length;
    } files[] = {{"\xFF\xFE\xE9\0\x31\0", "\xFF\xFE\xE9\0\x32\0", 6},
                 {"\xFE\xFF\0\xE9\0\x31", "\xFE\xFF\0\xE9\0\x32", 6},
                 {"\xEF\xBB\xBFé1", "\xEF\xBB\xBFé2", 6}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        sandbox_write_bytes(box, "p/a.yaml", files[i].before, files[i].length);
        g_autoptr(project_file) file = project_file_read(project_of(box), "a.yaml", NULL);
        assert_string_equal(file->text, "é1");
        assert_int_equal(try_save(box, "a.yaml", "é2", file->version), HTTP_OK);
        size_t length = 0;
        assert_memory_equal(sandbox_read(box, "p/a.yaml", &length), files[i].after, 6);
        assert_int_equal(length, files[i].length);
    }
}

static void a_gesture_is_undone_whole_but_never_over_another_change(void **state) {
    sandbox *box = *state;
    sandbox_write(box, "p/a.yaml", "0");
    edit_history *history = history_new(project_of(box));
    assert_true(history_commit(history, (text_edit){"a.yaml", "0", "1", "typed", ""}, NULL));
    assert_true(history_commit(history, (text_edit){"a.yaml", "1", "2", "drag", "g"}, NULL));
    assert_true(history_commit(history, (text_edit){"a.yaml", "2", "3", "drag", "g"}, NULL));
    assert_false(history_commit(history, (text_edit){"a.yaml", "2", "4", "late", ""}, NULL));
    assert_true(history_step(history, HISTORY_BACK, NULL));
    assert_string_equal(sandbox_read(box, "p/a.yaml", NULL), "1");
    assert_string_equal(history_next(history, HISTORY_BACK).label, "typed");
    assert_true(history_step(history, HISTORY_FORWARD, NULL));
    assert_string_equal(sandbox_read(box, "p/a.yaml", NULL), "3");

    sandbox_write(box, "p/a.yaml", "by hand");
    assert_false(history_step(history, HISTORY_BACK, NULL));
    assert_string_equal(sandbox_read(box, "p/a.yaml", NULL), "by hand");
    assert_null(history_next(history, HISTORY_BACK).label);
    history_free(history);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(no_path_or_link_leads_out_of_the_project),
        SANDBOX_TEST(only_yaml_is_written_and_a_link_within_stays_a_link),
        SANDBOX_TEST(a_file_that_has_changed_appeared_or_gone_is_left_alone),
        SANDBOX_TEST(a_save_keeps_permissions_and_respects_read_only),
        SANDBOX_TEST(a_save_keeps_the_encoding_and_its_mark),
        SANDBOX_TEST(a_gesture_is_undone_whole_but_never_over_another_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
