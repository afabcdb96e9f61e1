#include "source/cache_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <inttypes.h>
#include <unistd.h>
#include <utime.h>

#define ENTRY_SUFFIX ".cooked"
enum {
    HALF_KEY_DIGITS = 16
};

file_stamp cache_folder_prepare(const char *folder) {
    g_autofree char *ignore = g_build_filename(folder, ".gitignore", NULL);
    file_stamp stamp = {0};
    g_mkdir(folder, 0777);
    bool is_whole = stamp_of_path(ignore, &stamp) && stamp.bytes > 0;
    bool is_touched = is_whole ? g_utime(ignore, NULL) == 0
                               : g_file_set_contents_full(ignore, "*\n", -1,
                                                          G_FILE_SET_CONTENTS_NONE, 0666, NULL);
    return is_touched && stamp_of_path(ignore, &stamp) ? stamp : (file_stamp){0};
}

static char *entry_path(const char *folder, cache_key key) {
    return g_strdup_printf("%s/%016" PRIx64 "%016" PRIx64 ENTRY_SUFFIX, folder, key.high64,
                           key.low64);
}

int cache_folder_open(const char *folder, cache_key key) {
    g_autofree char *path = entry_path(folder, key);
    return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

static bool fail_to_store(const char *folder, GError **error) {
    g_set_error(error, SOURCE_ERROR, SOURCE_ERROR_STORAGE,
                "its cooked audio cannot be stored in %s: %s", folder, g_strerror(errno));
    return false;
}

bool cache_draft_begin(file_draft *draft, const char *folder, GError **error) {
    return file_draft_open(draft, folder) || fail_to_store(folder, error);
}

bool cache_draft_publish(file_draft *draft, const char *folder, cache_key key, GError **error) {
    g_autofree char *path = entry_path(folder, key);
    return file_draft_publish(draft, path) || fail_to_store(folder, error);
}

static bool key_of_name(const char *name, cache_key *key) {
    uint64_t halves[2] = {0};
    for (size_t i = 0; i < 2 * HALF_KEY_DIGITS; i++) {
        int digit = g_ascii_xdigit_value(*name++);
        if (digit < 0) {
            return false;
        }
        halves[i / HALF_KEY_DIGITS] = halves[i / HALF_KEY_DIGITS] << 4 | (uint64_t)digit;
    }
    *key = (cache_key){.high64 = halves[0], .low64 = halves[1]};
    return strcmp(name, ENTRY_SUFFIX) == 0;
}

void cache_folder_prune(const char *folder, GArray *wanted) {
    file_drafts_sweep(folder);
    g_array_sort(wanted, XXH128_cmp);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        cache_key key;
        if (key_of_name(name, &key) && !g_array_binary_search(wanted, &key, XXH128_cmp, NULL)) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            g_unlink(path);
        }
    }
}
