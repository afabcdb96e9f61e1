#include "import/shared/audio_copies.h"

#include "import/shared/path_text.h"
#include "import/shared/whole_file.h"
#include "source/formats.h"
#include "source/parallel.h"

#include <string.h>
#include <unistd.h>

#define MAX_NAME_BYTES 255
#define MAX_PATH_BYTES 1000

typedef struct audio_copy {
    const tree_file *source;
    GArray *referrers; /* text_place */
    char *draft_path;
    file_digest digest;
    audio_length length;
    GError *error;
    char *path;
} audio_copy;

struct audio_copies {
    const char *folder;
    GPtrArray *all;
    GHashTable *by_source;
    GHashTable *taken; /* folded paths of files, and of folders with a slash at their end */
};

static void free_copy(void *item) {
    audio_copy *copy = item;
    g_array_unref(copy->referrers);
    g_clear_error(&copy->error);
    g_free(copy->draft_path);
    g_free(copy->path);
    g_free(copy);
}

audio_copies *audio_copies_new(const char *folder) {
    audio_copies *copies = g_new(audio_copies, 1);
    *copies = (audio_copies){folder, g_ptr_array_new_with_free_func(free_copy),
                             g_hash_table_new(NULL, NULL),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return copies;
}

void audio_copies_free(audio_copies *copies) {
    g_hash_table_unref(copies->taken);
    g_hash_table_unref(copies->by_source);
    g_ptr_array_unref(copies->all);
    g_free(copies);
}

void audio_copies_want(audio_copies *copies, const tree_file *file, text_place referrer) {
    audio_copy *copy = g_hash_table_lookup(copies->by_source, file);
    if (!copy) {
        copy = g_new(audio_copy, 1);
        *copy =
            (audio_copy){.source = file, .referrers = g_array_new(false, false, sizeof referrer)};
        g_ptr_array_add(copies->all, copy);
        g_hash_table_insert(copies->by_source, (void *)file, copy);
    }
    g_array_append_val(copy->referrers, referrer);
}

static bool measure_page(void *user, const audio_page *page, GError **error) {
    (void)error;
    audio_length *length = user;
    *length = (audio_length){length->frames + page->frames, page->rate_hz};
    return true;
}

static bool check_audio(file_range file, audio_length *length, GError **error) {
    g_autofree audio_sink *sink = audio_sink_new(measure_page, length);
    source_format format;
    source_notes notes = {0};
    return format_recognise(file, &format, error) &&
           format.read(format.content, sink, &notes, error) && audio_sink_finish(sink, error) &&
           (sink->frames > 0 || source_fail(error, "it has no audio: its length is 0 frames"));
}

static void draft_copy(void *user, void *item) {
    (void)user;
    audio_copy *copy = item;
    g_autoptr(GBytes) bytes = copy->source->read(copy->source, MAX_WHOLE_FILE_MB, &copy->error);
    if (!bytes) {
        return;
    }
    size_t length = 0;
    const void *data = g_bytes_get_data(bytes, &length);
    copy->digest = digest_of(data, length, false);
    int fd = whole_file_create(copy->draft_path, data, length, &copy->error);
    if (fd >= 0) {
        check_audio((file_range){.fd = fd, .bytes = length}, &copy->length, &copy->error);
        close(fd);
    }
}

/* A project's paths have no way to escape `*` and `{NAME}`. NULL if the result is too long. */
static char *nameable_path(const char *path) {
    g_autoptr(GString) result = g_string_new(NULL);
    size_t name_start = 0;
    for (const char *at = path; *at; at++) {
        if (*at == '*' || *at == '{' || *at == '}' || g_ascii_iscntrl(*at)) {
            g_string_append_printf(result, "%%%02X", (unsigned)*at);
        } else {
            g_string_append_c(result, *at);
        }
        name_start = *at == '/' ? result->len : name_start;
        if (result->len - name_start > MAX_NAME_BYTES || result->len > MAX_PATH_BYTES) {
            return NULL;
        }
    }
    return g_string_free(g_steal_pointer(&result), FALSE);
}

/* False if a file or folder would collide with it where letter case does not count. */
static bool take_path(audio_copies *copies, const char *path) {
    g_autofree char *folded = path_folded(path);
    g_autofree char *as_folder = g_strconcat(folded, "/", NULL);
    for (const char *end = strchr(as_folder, '/'); end; end = strchr(end + 1, '/')) {
        g_autofree char *start = g_strndup(as_folder, (size_t)(end - as_folder));
        if (g_hash_table_contains(copies->taken, start)) {
            return false;
        }
    }
    if (g_hash_table_contains(copies->taken, as_folder)) {
        return false;
    }
    for (const char *end = strchr(folded, '/'); end; end = strchr(end + 1, '/')) {
        g_hash_table_add(copies->taken, g_strndup(folded, (size_t)(end - folded) + 1));
    }
    g_hash_table_add(copies->taken, g_steal_pointer(&folded));
    return true;
}

/* Files that would collide keep their names, and go to audio-2 and so on. */
static void choose_path(audio_copies *copies, audio_copy *copy) {
    g_autofree char *inner = nameable_path(copy->source->path);
    if (!inner) {
        (void)source_fail(&copy->error, "its name is too long for a project");
        return;
    }
    for (uint32_t rank = copy->source->twin_rank; !copy->path; rank++) {
        g_autofree char *path = rank == 0 ? g_strconcat(copies->folder, inner, NULL)
                                          : g_strdup_printf("audio-%u/%s", rank + 1, inner);
        copy->path = take_path(copies, path) ? g_steal_pointer(&path) : NULL;
    }
}

static void report(const audio_copy *copy, const destination *project, problem_list *problems) {
    if (g_error_matches(copy->error, SOURCE_ERROR, SOURCE_ERROR_STORAGE)) {
        diagnose_error(project->list, (text_place){project->folder, 0, 0}, "%s",
                       copy->error->message);
        return;
    }
    for (guint i = 0; i < copy->referrers->len; i++) {
        problem_add_named(problems, PROBLEM_UNREADABLE, copy->source->location,
                          g_array_index(copy->referrers, text_place, i), copy->error->message);
    }
}

size_t audio_copies_make(audio_copies *copies, destination *project, problem_list *problems) {
    for (guint i = 0; i < copies->all->len; i++) {
        ((audio_copy *)copies->all->pdata[i])->draft_path = destination_draft_path(project);
    }
    parallel_run(&(parallel_work){.items = copies->all, .work = draft_copy});
    size_t count = 0;
    for (guint i = 0; i < copies->all->len; i++) {
        audio_copy *copy = copies->all->pdata[i];
        if (!copy->error) {
            choose_path(copies, copy);
        }
        if (copy->error) {
            report(copy, project, problems);
        } else {
            destination_add_draft(project, copy->path, copy->draft_path, copy->digest);
            count++;
        }
    }
    return count;
}

const char *audio_copy_path(const audio_copies *copies, const tree_file *file) {
    const audio_copy *copy = g_hash_table_lookup(copies->by_source, file);
    return copy ? copy->path : NULL;
}

audio_length audio_copy_length(const audio_copies *copies, const tree_file *file) {
    return ((const audio_copy *)g_hash_table_lookup(copies->by_source, file))->length;
}
