/* The project's folders, each listed once, with names compared alike on every system. */
#ifndef EAR_TOOLS_FOLDERS_H
#define EAR_TOOLS_FOLDERS_H

#include "project/reader.h"

/* `composed` and `folded` have their characters at the same offsets. */
typedef struct file_name {
    const char *spelt;    /* as it is on disk, or in the project */
    const char *composed; /* valid UTF-8, in NFC */
    const char *folded;   /* that in lower case */
    size_t length;        /* of those two */
} file_name;

typedef struct folder_listing {
    const char *path;          /* in the project: empty, or ending in a slash */
    GArray *names;             /* file_name, sorted by `folded` */
    GPtrArray *spelt;          /* const char *: the same names, for suggestions */
    model_choice *are_folders; /* for each name, once it is known */
    GHashTable *by_trigram;    /* see folder_narrow */
    const char *fault;         /* why it could not be listed, or NULL */
} folder_listing;

file_name file_name_of(arena *memory, const char *text);

/* Orders runs of digits by their value, so that 2 comes before 10. */
int compare_naturally(const char *a, const char *b);

folder_listing *folder_list(project_reader *reader, const char *path);

static inline const file_name *folder_at(const folder_listing *folder, guint index) {
    return &g_array_index(folder->names, file_name, index);
}

/* The index of the first name whose `folded` does not sort before this. */
guint folder_seek(const folder_listing *folder, const char *folded);

/* A few names, among which are all that hold this folded text. NULL if the text is too short to
 * tell. It spares a path that starts with `*` from trying every name in a large folder. */
const GPtrArray *folder_narrow(project_reader *reader, folder_listing *folder,
                               const file_name *text);

/* Whether one of its names is a folder. The system is asked once for each. */
bool folder_is_inner(const project_reader *reader, const folder_listing *folder,
                     const file_name *name);

#endif
