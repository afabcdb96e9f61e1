#include "source/media.h"

#include "bank/bank.h"
#include "source/cache_folder.h"
#include "source/cache_index.h"
#include "source/cooker.h"
#include "source/parallel.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

typedef struct media_task {
    cooked_media media; /* first, so that a result leads back to its task */
    char *path;         /* in the project */
    cook_options options;
    uint64_t recipe; /* stands for the options and the cooker's version */
    fingerprint print;
    const char *entry_folder; /* NULL until there is an entry */
    GError *error;
} media_task;

struct media_store {
    char *project_folder;
    char *cache_folder;
    char *spare_folder; /* temporary, for what the cache cannot take. Made once, by any thread */
    uint64_t version;
    cache_index *index;
    file_stamp cook_began;
    bool cache_grew;
    GPtrArray *tasks;
    GByteArray *page;
    media_progress progress;
    void *progress_user;
    size_t progress_total;
};

static void free_task(void *item) {
    media_task *task = item;
    entry_clear(&task->media);
    g_clear_error(&task->error);
    g_free(task->path);
    g_free(task);
}

media_store *media_store_open(const char *project_folder) {
    media_store *store = g_new0(media_store, 1);
    store->project_folder = g_strdup(project_folder);
    store->cache_folder = g_build_filename(project_folder, ".earshot-cache", NULL);
    store->version = cooker_version();
    store->index = cache_index_load(store->cache_folder, store->version);
    store->tasks = g_ptr_array_new_with_free_func(free_task);
    store->page = g_byte_array_new();
    return store;
}

void media_store_close(media_store *store) {
    if (store->tasks->len > 0) {
        g_autoptr(GArray) wanted =
            cache_index_save(store->index, store->project_folder, store->cache_grew);
        if (wanted) {
            cache_folder_prune(store->cache_folder, wanted);
        }
    }
    if (store->spare_folder) {
        g_autoptr(GArray) nothing = g_array_new(false, false, sizeof(cache_key));
        cache_folder_prune(store->spare_folder, nothing);
        g_rmdir(store->spare_folder);
    }
    cache_index_free(store->index);
    g_ptr_array_unref(store->tasks);
    g_byte_array_unref(store->page);
    g_free(store->project_folder);
    g_free(store->cache_folder);
    g_free(store->spare_folder);
    g_free(store);
}

static const char *spare_folder(media_store *store) {
    if (g_once_init_enter(&store->spare_folder)) {
        char *folder = g_build_filename(g_get_tmp_dir(), "earshot-cache-XXXXXX", NULL);
        g_mkdtemp(folder); /* on failure, the first draft in it says why */
        g_once_init_leave(&store->spare_folder, folder);
    }
    return store->spare_folder;
}

static char *source_path(const media_store *store, const media_task *task) {
    return g_build_filename(store->project_folder, task->path, NULL);
}

static cache_key entry_key(const media_task *task) {
    return cache_entry_key(&task->print, task->recipe);
}

static void close_if_open(int fd) {
    if (fd >= 0) {
        close(fd);
    }
}

static void look_up(void *user, void *item) {
    media_store *store = user;
    media_task *task = item;
    g_autofree char *path = source_path(store, task);
    if (!fingerprint_holds(&task->print, path)) {
        int source = source_open(path, &task->error);
        bool is_known = source >= 0 &&
                        fingerprint_update(&task->print, source, &store->cook_began, &task->error);
        close_if_open(source);
        if (!is_known) {
            return;
        }
    }
    int entry = cache_folder_open(store->cache_folder, entry_key(task));
    if (entry >= 0 && entry_read(entry, entry_key(task), &task->media)) {
        task->media.was_cached = true;
        task->entry_folder = store->cache_folder;
    }
    close_if_open(entry);
}

/* A file that is saved while it cooks must not leave its new sound under its old key. */
static bool check_unchanged(const media_store *store, const media_task *task, int source,
                            GError **error) {
    fingerprint now = task->print;
    return fingerprint_update(&now, source, &store->cook_began, error) &&
           (XXH128_isEqual(now.content, task->print.content) ||
            source_fail(error, "it changed during the build"));
}

static bool cook_into(const media_store *store, media_task *task, int source, const char *folder,
                      file_draft *draft, GError **error) {
    file_range file = {.fd = source, .bytes = task->print.stamp.bytes};
    task->entry_folder = folder;
    return cache_draft_begin(draft, folder, error) &&
           cooker_cook(file, task->options, entry_key(task), draft->fd, error) &&
           check_unchanged(store, task, source, error) &&
           cache_draft_publish(draft, folder, entry_key(task), error);
}

static bool cook_anywhere(media_store *store, media_task *task, int source, file_draft *draft,
                          GError **error) {
    if (cook_into(store, task, source, store->cache_folder, draft, error)) {
        return true;
    }
    if (!g_error_matches(*error, SOURCE_ERROR, SOURCE_ERROR_STORAGE)) {
        return false;
    }
    g_clear_error(error);
    file_draft_clear(draft);
    return cook_into(store, task, source, spare_folder(store), draft, error);
}

/* Returns the new entry, open, since another build may remove it at any time; or -1. */
static int cook_entry(media_store *store, media_task *task, GError **error) {
    g_autofree char *path = source_path(store, task);
    g_auto(file_draft) draft = FILE_DRAFT_NONE;
    int source = source_open(path, error);
    bool ok = source >= 0 && fingerprint_update(&task->print, source, &store->cook_began, error) &&
              cook_anywhere(store, task, source, &draft, error);
    close_if_open(source);
    return ok ? g_steal_fd(&draft.fd) : -1;
}

static void cook(void *user, void *item) {
    media_task *task = item;
    int entry = cook_entry(user, task, &task->error);
    if (entry >= 0 && !entry_read(entry, entry_key(task), &task->media)) {
        (void)source_fail(&task->error, "its cooked audio cannot be read back");
    }
    close_if_open(entry);
}

static void report(void *user, size_t done, void *item) {
    const media_store *store = user;
    if (store->progress) {
        store->progress(store->progress_user, done, store->progress_total,
                        ((media_task *)item)->path);
    }
}

static media_task *add_task(media_store *store, const media_job *job) {
    media_task *task = g_new0(media_task, 1);
    task->path = g_strdup(job->path);
    task->options.encoding = job->encoding;
    task->options.quality = job->encoding == MEDIA_VORBIS ? job->quality : 0;
    task->recipe = XXH3_64bits_withSeed(&task->options, sizeof task->options, store->version);
    task->print = cache_index_find(store->index, task->path, task->recipe);
    g_ptr_array_add(store->tasks, task);
    return task;
}

static void cook_missing(media_store *store, const GPtrArray *tasks) {
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    for (guint i = 0; i < tasks->len; i++) {
        media_task *task = tasks->pdata[i];
        if (!task->error && !task->media.was_cached) {
            g_ptr_array_add(missing, task);
        }
    }
    if (missing->len > 0) {
        store->progress_total = missing->len;
        parallel_run(&(parallel_work){missing, cook, report, store});
        report(store, missing->len, missing->pdata[missing->len - 1]);
    }
}

void media_cook(media_store *store, media_job *jobs, size_t count, media_progress progress,
                void *user) {
    if (count == 0) {
        return;
    }
    store->progress = progress;
    store->progress_user = user;
    store->cook_began = cache_folder_prepare(store->cache_folder);
    g_autoptr(GPtrArray) tasks = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        g_ptr_array_add(tasks, add_task(store, &jobs[i]));
    }
    parallel_run(&(parallel_work){.items = tasks, .work = look_up, .user = store});
    cook_missing(store, tasks);
    for (size_t i = 0; i < count; i++) {
        media_task *task = tasks->pdata[i];
        jobs[i].result = &task->media;
        if (task->error) {
            task->media.error = task->error->message;
        } else {
            store->cache_grew |= !task->media.was_cached;
            cache_index_use(store->index, task->path, task->recipe, &task->print);
        }
    }
}

/* Replaces an entry that is damaged or gone. Returns it, open, or -1. */
static int cook_again(media_store *store, const media_task *task, GError **error) {
    media_task again = *task;
    g_autoptr(GError) cause = NULL;
    cache_folder_prepare(store->cache_folder);
    int entry = cook_entry(store, &again, &cause);
    if (entry < 0) {
        (void)source_fail(error, "%s: %s", task->path, cause->message);
    }
    return entry;
}

bool media_write_data(media_store *store, const cooked_media *media, FILE *to, GError **error) {
    const media_task *task = (const media_task *)media;
    int entry = media->error ? -1 : cache_folder_open(task->entry_folder, entry_key(task));
    bool ok = true;
    for (uint32_t i = 0; ok && i < ear_page_count(media->frames); i++) {
        if (!entry_read_page(entry, &media->pages[i], store->page)) {
            close_if_open(entry);
            entry = cook_again(store, task, error);
            ok = entry >= 0 && (entry_read_page(entry, &media->pages[i], store->page) ||
                                source_fail(error, "%s: it changed during the build", task->path));
        }
        ok = ok && (fwrite(store->page->data, 1, store->page->len, to) == store->page->len ||
                    source_fail(error, "cannot write: %s", g_strerror(errno)));
    }
    close_if_open(entry);
    return ok;
}
