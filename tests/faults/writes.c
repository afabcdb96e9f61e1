/* Whatever writes files is killed at each system call that changes the disk, and meets a full disk
 * at each one that needs room. */
#include "angelica/client.h"
#include "common/file_draft.h"
#include "editor/project_file.h"
#include "faults/mishap.h"
#include "import/angelica/angelica.h"
#include "import/chart/import.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* The folder that is watched. Inputs lie beside it. */
#define WORK "work"

/* A sanitizer has nothing to find in a program that is killed, and tries a sample of the rest. */
#ifdef __SANITIZE_ADDRESS__
#define FIRST_MISHAP MISHAP_FULL_DISK
#define CALL_STRIDE (g_getenv("EARSHOT_TEST_EVERY_CALL") ? 1 : 4)
#else
#define FIRST_MISHAP MISHAP_KILL
#define CALL_STRIDE 1
#endif

/* Each path below WORK, with its GBytes. A folder's ends in a slash. */
typedef GHashTable folder_image;

static void add_to_image(sandbox *box, folder_image *image, const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(text_of(box, "%s/%s", box->folder, folder), 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        const char *path = text_of(box, "%s%s", folder, name);
        const char *bytes = "";
        size_t length = 0;
        if (g_file_test(sandbox_path(box, path), G_FILE_TEST_IS_DIR)) {
            path = text_of(box, "%s/", path);
            add_to_image(box, image, path);
        } else {
            bytes = sandbox_read(box, path, &length);
        }
        g_hash_table_insert(image, (void *)path, g_bytes_new_static(bytes, length));
    }
}

static folder_image *take_image(sandbox *box) {
    folder_image *image =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
    add_to_image(box, image, WORK "/");
    return image;
}

static int longest_first(const void *a, const void *b) {
    return (int)strlen(b) - (int)strlen(a);
}

static void put_back(sandbox *box, folder_image *image) {
    g_autoptr(GHashTable) now = take_image(box);
    g_autoptr(GList) present = g_list_sort(g_hash_table_get_keys(now), longest_first);
    for (const GList *each = present; each; each = each->next) {
        assert_int_equal(g_remove(text_of(box, "%s/%s", box->folder, (char *)each->data)), 0);
    }
    g_autoptr(GList) wanted = g_hash_table_get_keys(image);
    for (const GList *each = wanted; each; each = each->next) {
        size_t length = 0;
        const void *bytes = g_bytes_get_data(g_hash_table_lookup(image, each->data), &length);
        if (!g_str_has_suffix(each->data, "/")) {
            sandbox_write_bytes(box, each->data, bytes, length);
        }
    }
}

/* The cache checks what it reads, and may be in any state. Drafts in it do count. */
static bool is_cache(const char *path) {
    return strstr(path, ".earshot-cache/") && !strstr(path, "draft");
}

static bool agree(folder_image *a, folder_image *b, const char *path) {
    GBytes *left = g_hash_table_lookup(a, path);
    GBytes *right = g_hash_table_lookup(b, path);
    return is_cache(path) || (left && right ? g_bytes_equal(left, right) : left == right);
}

static void assert_folder_is(sandbox *box, folder_image *wanted, mishap plan) {
    g_autoptr(GHashTable) now = take_image(box);
    g_autoptr(GList) paths =
        g_list_concat(g_hash_table_get_keys(now), g_hash_table_get_keys(wanted));
    for (const GList *each = paths; each; each = each->next) {
        if (!agree(now, wanted, each->data)) {
            fail_msg("after mishap %d at call %zu, %s is wrong", plan.kind, plan.call,
                     (char *)each->data);
        }
    }
}

/* While an import's files move, its manifest lists both versions of each. */
static void assert_each_is_old_or_new(sandbox *box, folder_image *old, folder_image *new,
                                      mishap plan) {
    g_autoptr(GHashTable) now = take_image(box);
    g_autoptr(GList) paths = g_list_concat(g_hash_table_get_keys(old), g_hash_table_get_keys(new));
    for (const GList *each = paths; each; each = each->next) {
        const char *path = each->data;
        if (!agree(now, old, path) && !agree(now, new, path) && !strstr(path, "manifest")) {
            fail_msg("a kill at call %zu spoils %s", plan.call, path);
        }
    }
}

static void assert_survives_mishaps(sandbox *box, mishap_work work, const void *user) {
    g_autoptr(GHashTable) old = take_image(box);
    assert_true(mishap_run(box, box->folder, work, user, MISHAP_NONE).has_succeeded);
    g_autoptr(GHashTable) new = take_image(box);
    for (mishap_kind kind = FIRST_MISHAP; kind <= MISHAP_FULL_DISK; kind++) {
        mishap plan = {kind, 1};
        for (;; plan.call += CALL_STRIDE) {
            put_back(box, old);
            mishap_outcome outcome = mishap_run(box, box->folder, work, user, plan);
            if (!outcome.has_struck) {
                break;
            }
            if (kind == MISHAP_KILL) {
                assert_each_is_old_or_new(box, old, new, plan);
            } else if (!outcome.has_succeeded) {
                assert_contains(outcome.errors, g_strerror(ENOSPC));
                assert_folder_is(box, old, plan);
            }
            assert_true(mishap_run(box, box->folder, work, user, MISHAP_NONE).has_succeeded);
            assert_folder_is(box, new, plan);
        }
        print_message("%s at each of %zu calls\n", kind == MISHAP_KILL ? "killed" : "full",
                      plan.call - 1);
        assert_true(plan.call > 3);
    }
}

static int conclude(diagnostics *list) {
    fputs(diagnostics_text(list), stderr);
    return diagnostics_error_count(list) > 0;
}

static int build(const void *unused) {
    (void)unused;
    g_setenv("TMPDIR", WORK, TRUE);
    g_setenv("LC_ALL", "C", TRUE);
    return execl(EARSHOT_BINARY_DIR "/earshot", "earshot", "build", WORK, "-o", WORK "/a.bank",
                 NULL);
}

static void a_build_leaves_the_old_bank_or_the_new(void **state) {
    sandbox *box = *state;
    sound_save(box, WORK "/a.wav", sound_noise(box, 100, 1));
    sandbox_write(box, WORK "/earshot.yaml", "events: {old: a.wav}");
    assert_true(mishap_run(box, box->folder, build, NULL, MISHAP_NONE).has_succeeded);
    sound_save(box, WORK "/a.wav", sound_noise(box, 3000, 2));
    sandbox_write(box, WORK "/earshot.yaml", "events: {new: a.wav}");
    assert_survives_mishaps(box, build, NULL);
}

static int import_client(const void *unused) {
    (void)unused;
    diagnostics *list = diagnostics_new();
    angelica_import(&(angelica_options){.project = WORK "/out",
                                        .table = "client/sound.txt",
                                        .sfx = "client/sfx"},
                    list);
    return conclude(list);
}

static void an_import_that_adds_replaces_and_removes_is_finished_by_the_next(void **state) {
    sandbox *box = *state;
    put_audio(box, "kept.wav", 1);
    put_audio(box, "old/gone.wav", 2);
    put_audio(box, "new/come.wav", 3);
    put_text(box, "sound.txt", "1 \"kept.wav\"\n2 \"old\\gone.wav\"\n");
    assert_true(mishap_run(box, box->folder, import_client, NULL, MISHAP_NONE).has_succeeded);
    assert_true(exists(box, WORK "/out/audio/old/gone.wav"));
    put_audio(box, "kept.wav", 4);
    put_text(box, "sound.txt", "1 \"kept.wav\"\n3 \"new\\come.wav\"\n");
    assert_survives_mishaps(box, import_client, NULL);
}

static int import_labels(const void *unused) {
    (void)unused;
    diagnostics *list = diagnostics_new();
    import_chart((chart_import){"labels.txt", WORK "/song.yaml", NULL, true}, &(chart_summary){0},
                 list);
    return conclude(list);
}

static void a_chart_leaves_the_old_timeline_or_the_new(void **state) {
    sandbox_write(*state, "labels.txt", "1.5\t2.5\tverse\n");
    sandbox_write(*state, WORK "/song.yaml", "cues: []\n");
    assert_survives_mishaps(*state, import_labels, NULL);
}

static int save_in_editor(const void *text) {
    const char *folder = realpath(WORK, NULL);
    GError *error = NULL;
    const project_file *file = project_file_read(folder, "earshot.yaml", NULL);
    if (!project_file_save(folder, "earshot.yaml", text, file->version, &error)) {
        fputs(error->message, stderr);
    }
    return error != NULL;
}

static void the_editor_leaves_the_old_text_or_the_new(void **state) {
    sandbox_write(*state, WORK "/earshot.yaml", "events: {old: a.wav}\n");
    assert_survives_mishaps(*state, save_in_editor, "events: {new: a.wav}\n");
}

static void a_sweep_spares_a_draft_that_is_in_use(void **state) {
    sandbox *box = *state;
    g_auto(file_draft) draft = FILE_DRAFT_NONE;
    const char *path = sandbox_path(box, "a.txt");
    assert_true(file_draft_write_for(&draft, path, "new", 3) && file_draft_name(&draft));
    file_drafts_sweep(box->folder);
    assert_true(file_draft_publish(&draft, path));
    assert_string_equal(sandbox_read(box, "a.txt", NULL), "new");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_build_leaves_the_old_bank_or_the_new),
        SANDBOX_TEST(an_import_that_adds_replaces_and_removes_is_finished_by_the_next),
        SANDBOX_TEST(a_chart_leaves_the_old_timeline_or_the_new),
        SANDBOX_TEST(the_editor_leaves_the_old_text_or_the_new),
        SANDBOX_TEST(a_sweep_spares_a_draft_that_is_in_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
