#include "fixture.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>

enum {
    FRAMES = 20000,
    FILES = 24
};

static heard build(sandbox *box, const char *name) {
    return hear_file(box, name, MEDIA_AS_IT_COMES, 0);
}

/* The names of the cache's entries, from the sandbox's folder. */
static GPtrArray *list_entries(sandbox *box) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(sandbox_path(box, ".earshot-cache"), 0, NULL);
    for (const char *name = NULL; (name = g_dir_read_name(folder));) {
        if (g_str_has_suffix(name, ".cooked")) {
            g_ptr_array_add(names, g_build_filename(".earshot-cache", name, NULL));
        }
    }
    return names;
}

static guint count_entries(sandbox *box) {
    g_autoptr(GPtrArray) names = list_entries(box);
    return names->len;
}

static const char *only_entry(sandbox *box) {
    g_autoptr(GPtrArray) names = list_entries(box);
    assert_int_equal(names->len, 1);
    return sandbox_keep(box, g_strdup(names->pdata[0]));
}

/* Longer than a tick of the file system's clock. */
static void let_files_settle(void) {
    g_usleep(20000);
}

static void a_rebuild_gives_the_same_from_the_cache(void **state) {
    const char *comments[] = {"LOOPSTART=999999", NULL};
    blob_save(*state, "a.ogg", encode_vorbis(*state, sound_noise(*state, FRAMES, 1), 0, comments));
    heard cold = build(*state, "a.ogg");
    heard warm = build(*state, "a.ogg");
    assert_true(!cold.media.was_cached && warm.media.was_cached);
    assert_sound_equal(warm.audio, cold.audio);
    assert_contains(warm.media.warning, "outside");
    assert_string_equal(sandbox_read(*state, ".earshot-cache/.gitignore", NULL), "*\n");
}

static void a_touched_or_moved_file_is_not_cooked_again(void **state) {
    sound noise = sound_save(*state, "a.wav", sound_noise(*state, FRAMES, 1));
    let_files_settle();
    build(*state, "a.wav");
    sound_save(*state, "a.wav", noise);
    assert_true(build(*state, "a.wav").media.was_cached);
    assert_int_equal(g_rename(sandbox_path(*state, "a.wav"), sandbox_path(*state, "b.wav")), 0);
    assert_true(build(*state, "b.wav").media.was_cached);
}

static void other_options_cook_anew(void **state) {
    sound_save(*state, "a.wav", sound_noise(*state, 2000, 1));
    build(*state, "a.wav");
    assert_false(hear_file(*state, "a.wav", MEDIA_VORBIS, 3).media.was_cached);
    assert_false(hear_file(*state, "a.wav", MEDIA_VORBIS, 4).media.was_cached);
    assert_true(hear_file(*state, "a.wav", MEDIA_VORBIS, 3).media.was_cached);
}

static void a_change_is_seen_though_size_and_mtime_are_the_same(void **state) {
    const struct timespec times[2] = {{.tv_sec = 1000000000}, {.tv_sec = 1000000000}};
    for (uint32_t round = 1; round < 100; round++) {
        sound noise = sound_noise(*state, 10, round);
        blob_save(*state, "a.wav", encode(*state, noise, WAV_16));
        assert_int_equal(utimensat(AT_FDCWD, sandbox_path(*state, "a.wav"), times, 0), 0);
        if (round % 20 == 0) {
            let_files_settle(); /* the other rounds fall within a tick of each other */
        }
        assert_sound_equal(build(*state, "a.wav").audio, noise);
    }
    assert_int_equal(count_entries(*state), 1);
}

static void a_damaged_cache_mends_itself(void **state) {
    sound noise = sound_save(*state, "a.wav", sound_noise(*state, FRAMES, 1));
    let_files_settle();
    build(*state, "a.wav");
    const char *names[] = {only_entry(*state), ".earshot-cache/index"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        blob good = blob_read(*state, names[i]);
        for (size_t at = 0; at < good.bytes; at += at < 100 || at + 90 > good.bytes ? 7 : 19990) {
            blob_save(*state, names[i], (blob){good.data, at});
            assert_sound_equal(build(*state, "a.wav").audio, noise);
            good.data[at] ^= 1;
            blob_save(*state, names[i], good);
            good.data[at] ^= 1;
            assert_sound_equal(build(*state, "a.wav").audio, noise);
        }
        assert_memory_equal(blob_read(*state, names[i]).data, good.data, good.bytes);
    }
}

static void an_entry_that_vanishes_mid_build_is_made_again_if_it_can_be(void **state) {
    sandbox *box = *state;
    sound noise = sound_save(box, "a.wav", sound_noise(box, FRAMES, 1));
    g_autoptr(media_store) store = media_store_open(box->folder);
    media_job job = {.path = "a.wav"};
    media_cook(store, &job, 1, NULL, NULL);
    g_unlink(sandbox_path(box, only_entry(box)));
    assert_sound_equal(hear_result(box, store, job.result).audio, noise);

    g_unlink(sandbox_path(box, only_entry(box)));
    sound_save(box, "a.wav", sound_noise(box, FRAMES, 2));
    g_autoptr(GError) error = NULL;
    FILE *to = tmpfile();
    assert_false(media_write_data(store, job.result, to, &error));
    assert_contains(error->message, "a.wav: it changed during the build");
    assert_int_equal(fclose(to), 0);
}

/* A file in the folder's place stops even a privileged user. */
static void a_project_that_cannot_have_a_cache_still_builds(void **state) {
    sandbox_write(*state, ".earshot-cache", "in the way");
    sound noise = sound_save(*state, "a.wav", sound_noise(*state, FRAMES, 1));
    assert_sound_equal(build(*state, "a.wav").audio, noise);
    assert_false(build(*state, "a.wav").media.was_cached);
}

static void entries_out_of_use_are_pruned(void **state) {
    sound_save(*state, "idle.wav", sound_noise(*state, 10, 1));
    sound_save(*state, "gone.wav", sound_noise(*state, 10, 2));
    build(*state, "idle.wav");
    build(*state, "gone.wav");
    const char *other = sandbox_write(*state, ".earshot-cache/notes.txt", "not an entry");
    const char *draft = sandbox_write(*state, ".earshot-cache/.earshot-draft-abcdef", "half");
    g_unlink(sandbox_path(*state, "gone.wav"));
    for (uint32_t round = 0; round < 4; round++) {
        sound_save(*state, "a.wav", sound_noise(*state, 10, 10 + round));
        build(*state, "a.wav");
        assert_int_equal(count_entries(*state), round < 3 ? 2 : 1);
    }
    assert_true(g_file_test(other, G_FILE_TEST_EXISTS));
    assert_false(g_file_test(draft, G_FILE_TEST_EXISTS));
}

typedef struct whole_build {
    const char *folder;
    GThread *caller;
    size_t reports;
    size_t done;
    size_t total;
    bool went_wrong;
    char *data;
    size_t data_bytes;
} whole_build;

static void note_progress(void *user, size_t done, size_t total, const char *path) {
    whole_build *run = user;
    run->went_wrong |= g_thread_self() != run->caller || done < run->done || !path;
    run->reports++;
    run->done = done;
    run->total = total;
}

static void *build_all(void *user) {
    whole_build *run = user;
    char names[FILES][16];
    media_job jobs[FILES];
    for (int i = 0; i < FILES; i++) {
        g_snprintf(names[i], sizeof names[i], "%d.wav", i);
        jobs[i] = (media_job){.path = names[i]};
    }
    run->caller = g_thread_self();
    g_autoptr(media_store) store = media_store_open(run->folder);
    media_cook(store, jobs, FILES, note_progress, run);
    FILE *to = open_memstream(&run->data, &run->data_bytes);
    for (int i = 0; i < FILES; i++) {
        run->went_wrong |= !media_write_data(store, jobs[i].result, to, NULL);
    }
    run->went_wrong |= fclose(to) != 0;
    return NULL;
}

static void save_files(sandbox *box, uint32_t count, uint32_t seed) {
    for (uint32_t i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("%u.wav", i);
        sound_save(box, name, sound_noise(box, FRAMES, seed + i));
    }
}

static void progress_counts_only_what_is_cooked(void **state) {
    sandbox *box = *state;
    static const uint32_t changed[] = {FILES, 0, 3};
    for (uint32_t i = 0; i < G_N_ELEMENTS(changed); i++) {
        save_files(box, changed[i], 1 + 100 * i);
        whole_build run = {.folder = box->folder};
        build_all(&run);
        free(run.data);
        assert_false(run.went_wrong);
        assert_int_equal(run.reports > 0, changed[i] > 0);
        assert_int_equal(run.done, changed[i]);
        assert_int_equal(run.total, changed[i]);
    }
}

static void builds_at_once_agree(void **state) {
    sandbox *box = *state;
    for (uint32_t round = 0; round < 5; round++) {
        save_files(box, FILES, 1 + 100 * round);
        whole_build runs[2] = {{.folder = box->folder}, {.folder = box->folder}};
        GThread *other = g_thread_new("build", build_all, &runs[1]);
        build_all(&runs[0]);
        g_thread_join(other);
        assert_false(runs[0].went_wrong || runs[1].went_wrong);
        assert_int_equal(runs[0].data_bytes, FILES * FRAMES * 4);
        assert_int_equal(runs[1].data_bytes, FILES * FRAMES * 4);
        assert_memory_equal(runs[0].data, runs[1].data, runs[0].data_bytes);
        free(runs[0].data);
        free(runs[1].data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_rebuild_gives_the_same_from_the_cache),
        SANDBOX_TEST(a_touched_or_moved_file_is_not_cooked_again),
        SANDBOX_TEST(other_options_cook_anew),
        SANDBOX_TEST(a_change_is_seen_though_size_and_mtime_are_the_same),
        SANDBOX_TEST(a_damaged_cache_mends_itself),
        SANDBOX_TEST(an_entry_that_vanishes_mid_build_is_made_again_if_it_can_be),
        SANDBOX_TEST(a_project_that_cannot_have_a_cache_still_builds),
        SANDBOX_TEST(entries_out_of_use_are_pruned),
        SANDBOX_TEST(progress_counts_only_what_is_cooked),
        SANDBOX_TEST(builds_at_once_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
