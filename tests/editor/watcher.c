/* What wakes the watcher, and what does not. */
#include "editor/watcher.h"
#include "support/wait.h"

#include <glib/gstdio.h>
#include <stdbool.h>
#include <unistd.h>

/* A call reads one file, as a build would. */
typedef struct probe {
    const char *path;
    char *seen;
    int calls;
} probe;

static void look(void *user) {
    probe *eye = user;
    g_clear_pointer(&eye->seen, g_free);
    g_file_get_contents(eye->path, &eye->seen, NULL, NULL);
    eye->calls++;
}

static bool has_seen(const probe *eye, const char *text) {
    while (g_main_context_iteration(NULL, FALSE)) {
    }
    return g_strcmp0(eye->seen, text) == 0;
}

static void write_in_place(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static void a_save_in_place_by_rename_or_a_deletion_is_seen(void **state) {
    sandbox *box = *state;
    probe eye = {.path = sandbox_write(box, "events/a.yaml", "old")};
    G_GNUC_UNUSED g_autoptr(watcher) watch = watcher_new(box->folder, NULL, look, &eye);
    write_in_place(eye.path, "in place");
    wait_until(has_seen(&eye, "in place"));
    assert_int_equal(g_rename(sandbox_write(box, "events/.a.swp", "renamed"), eye.path), 0);
    wait_until(has_seen(&eye, "renamed"));
    assert_int_equal(g_remove(eye.path), 0);
    wait_until(has_seen(&eye, NULL));
}

static void new_and_replaced_folders_are_watched_even_with_a_cycle_of_links(void **state) {
    sandbox *box = *state;
    assert_int_equal(symlink(".", sandbox_path(box, "p/again")), 0);
    probe eye = {0};
    G_GNUC_UNUSED g_autoptr(watcher) watch = watcher_new(sandbox_path(box, "p"), NULL, look, &eye);
    eye.path = sandbox_write(box, "p/new/deep/a.yaml", "1");
    wait_until(has_seen(&eye, "1"));
    write_in_place(eye.path, "2");
    wait_until(has_seen(&eye, "2"));

    sandbox_write(box, "next/deep/a.yaml", "3");
    assert_int_equal(g_rename(sandbox_path(box, "p/new"), sandbox_path(box, "old")), 0);
    assert_int_equal(g_rename(sandbox_path(box, "next"), sandbox_path(box, "p/new")), 0);
    wait_until(has_seen(&eye, "3"));
    write_in_place(eye.path, "4");
    wait_until(has_seen(&eye, "4"));
    g_free(eye.seen);
}

static void a_burst_gives_few_calls_and_the_last_sees_all_of_it(void **state) {
    sandbox *box = *state;
    probe eye = {.path = sandbox_path(box, "199.wav")};
    G_GNUC_UNUSED g_autoptr(watcher) watch = watcher_new(box->folder, NULL, look, &eye);
    for (int i = 0; i < 200; i++) {
        write_in_place(sandbox_path(box, sandbox_keep(box, g_strdup_printf("%d.wav", i))), "x");
    }
    wait_until(has_seen(&eye, "x"));
    assert_in_range(eye.calls, 1, 10);
    g_free(eye.seen);
}

/* Events come in order, so a second watcher tells when the first has had its chance. */
static void the_cache_backups_and_outputs_are_passed_over(void **state) {
    sandbox *box = *state;
    const char *const outputs[] = {sandbox_path(box, "p/audio.bank"), NULL};
    sandbox_path(box, "p/.earshot-cache/index");
    probe eye = {.path = outputs[0]};
    probe later = {.path = sandbox_path(box, "q/a.yaml")};
    G_GNUC_UNUSED g_autoptr(watcher) watch =
        watcher_new(sandbox_path(box, "p"), outputs, look, &eye);
    G_GNUC_UNUSED g_autoptr(watcher) other =
        watcher_new(sandbox_path(box, "q"), NULL, look, &later);
    const char *const names[] = {"p/audio.bank", "p/.earshot-cache/index", "p/a.yaml~",
                                 "p/.a.yaml.swp", "p/#a.yaml#"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        write_in_place(sandbox_path(box, names[i]), "x");
    }
    write_in_place(later.path, "1");
    wait_until(has_seen(&later, "1"));
    write_in_place(later.path, "2");
    wait_until(has_seen(&later, "2"));
    assert_int_equal(eye.calls, 0);
    g_free(later.seen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_save_in_place_by_rename_or_a_deletion_is_seen),
        SANDBOX_TEST(new_and_replaced_folders_are_watched_even_with_a_cycle_of_links),
        SANDBOX_TEST(a_burst_gives_few_calls_and_the_last_sees_all_of_it),
        SANDBOX_TEST(the_cache_backups_and_outputs_are_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
