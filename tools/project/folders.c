#include "project/folders.h"

#include <string.h>

#define DIGITS "0123456789"
#define TRIGRAM_BYTES 3

/* The few letters whose lower case takes more or fewer bytes are left as they are. */
static void fold_in_place(char *text) {
    for (char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar folded = g_unichar_tolower(g_unichar_toupper(g_utf8_get_char(at)));
        if (g_unichar_to_utf8(folded, NULL) == g_utf8_next_char(at) - at) {
            g_unichar_to_utf8(folded, at);
        }
    }
}

file_name file_name_of(arena *memory, const char *text) {
    file_name name = {.spelt = arena_text(memory, text)};
    g_autofree char *folded = NULL;
    if (g_str_is_ascii(text)) {
        name.composed = name.spelt;
        folded = g_ascii_strdown(text, -1);
    } else {
        g_autofree char *valid = g_utf8_make_valid(text, -1);
        folded = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
        name.composed = arena_text(memory, folded);
        fold_in_place(folded);
    }
    name.folded = arena_text(memory, folded);
    name.length = strlen(folded);
    return name;
}

int compare_naturally(const char *a, const char *b) {
    while (*a && *b) {
        size_t length = 1;
        if (g_ascii_isdigit(*a) && g_ascii_isdigit(*b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            length = strspn(a, DIGITS);
            if (length != strspn(b, DIGITS)) {
                return length < strspn(b, DIGITS) ? -1 : 1;
            }
        }
        int order = memcmp(a, b, length);
        if (order != 0) {
            return order;
        }
        a += length;
        b += length;
    }
    return strcmp(a, b);
}

static int compare_names(const void *left, const void *right) {
    const file_name *a = left;
    const file_name *b = right;
    int order = strcmp(a->folded, b->folded);
    return order != 0 ? order : strcmp(a->spelt, b->spelt);
}

static void read_names(project_reader *reader, folder_listing *folder) {
    g_autofree char *full_path = g_build_filename(reader->model->folder, folder->path, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) directory = g_dir_open(full_path, 0, &error);
    if (!directory) {
        bool is_absent = error->code == G_FILE_ERROR_NOENT || error->code == G_FILE_ERROR_NOTDIR;
        folder->fault = is_absent ? NULL : arena_text(reader->scratch, error->message);
        return;
    }
    for (const char *text; (text = g_dir_read_name(directory));) {
        file_name name = file_name_of(reader->scratch, text);
        g_array_append_val(folder->names, name);
    }
    g_array_sort(folder->names, compare_names);
    folder->are_folders = arena_keep(reader->scratch, g_new0(model_choice, folder->names->len));
    for (guint i = 0; i < folder->names->len; i++) {
        g_ptr_array_add(folder->spelt, (void *)folder_at(folder, i)->spelt);
    }
}

folder_listing *folder_list(project_reader *reader, const char *path) {
    folder_listing *folder = g_hash_table_lookup(reader->folders, path);
    if (!folder) {
        arena *scratch = reader->scratch;
        folder = ARENA_NEW(scratch, folder_listing);
        *folder = (folder_listing){.path = arena_text(scratch, path),
                                   .names = arena_array(scratch, sizeof(file_name)),
                                   .spelt = arena_list(scratch)};
        read_names(reader, folder);
        g_hash_table_insert(reader->folders, (void *)folder->path, folder);
    }
    return folder;
}

guint folder_seek(const folder_listing *folder, const char *folded) {
    guint low = 0;
    guint high = folder->names->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (strcmp(folder_at(folder, middle)->folded, folded) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The names that hold the three bytes at the start of `text`. */
static GPtrArray *holders_of(project_reader *reader, folder_listing *folder, const char *text) {
    char trigram[TRIGRAM_BYTES + 1] = {text[0], text[1], text[2], '\0'};
    GPtrArray *holders = g_hash_table_lookup(folder->by_trigram, trigram);
    if (!holders) {
        holders = arena_list(reader->scratch);
        g_hash_table_insert(folder->by_trigram, (void *)arena_text(reader->scratch, trigram),
                            holders);
    }
    return holders;
}

static void index_trigrams(project_reader *reader, folder_listing *folder) {
    folder->by_trigram = arena_table(reader->scratch);
    for (guint i = 0; i < folder->names->len; i++) {
        const file_name *name = folder_at(folder, i);
        for (size_t at = 0; at + TRIGRAM_BYTES <= name->length; at++) {
            GPtrArray *holders = holders_of(reader, folder, name->folded + at);
            if (holders->len == 0 || holders->pdata[holders->len - 1] != name) {
                g_ptr_array_add(holders, (void *)name);
            }
        }
    }
}

const GPtrArray *folder_narrow(project_reader *reader, folder_listing *folder,
                               const file_name *text) {
    if (!folder->by_trigram) {
        index_trigrams(reader, folder);
    }
    const GPtrArray *fewest = NULL;
    for (size_t at = 0; at + TRIGRAM_BYTES <= text->length; at++) {
        const GPtrArray *holders = holders_of(reader, folder, text->folded + at);
        fewest = !fewest || holders->len < fewest->len ? holders : fewest;
    }
    return fewest;
}

bool folder_is_inner(const project_reader *reader, const folder_listing *folder,
                     const file_name *name) {
    model_choice *is_folder = &folder->are_folders[name - folder_at(folder, 0)];
    if (*is_folder == MODEL_UNSAID) {
        g_autofree char *path =
            g_strconcat(reader->model->folder, "/", folder->path, name->spelt, NULL);
        *is_folder = g_file_test(path, G_FILE_TEST_IS_DIR) ? MODEL_YES : MODEL_NO;
    }
    return *is_folder == MODEL_YES;
}
