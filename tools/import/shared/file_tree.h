/* The files below one root, found by the paths that a Windows program gives them. A lookup never
 * touches the disk, so no path can lead anywhere else. One thread fills a tree; any may read it. */
#ifndef EAR_TOOLS_IMPORT_FILE_TREE_H
#define EAR_TOOLS_IMPORT_FILE_TREE_H

#include "import/shared/problems.h"

typedef struct tree_file tree_file;

/* As whole_file_read does. */
typedef GBytes *tree_file_reader(const tree_file *file, uint32_t limit_mb, GError **error);

struct tree_file {
    const char *path;     /* from the root, in UTF-8 with `/` */
    const char *location; /* for messages; for a loose file, its path on disk */
    tree_file_reader *read;
    const void *archive; /* NULL for a loose file */
    const void *member;
    bool is_linked;     /* reached through a symbolic link within the root */
    bool leads_outside; /* a symbolic link that leaves the root, which is never followed */
    tree_file *twin;    /* the next whose path differs only in letter case */
    uint32_t twin_rank; /* how many of those come before it */
};

typedef struct file_tree {
    char *name;       /* of the root, for messages */
    GPtrArray *files; /* tree_file, in the order of their adding */
    GHashTable *by_folded_path;
    GStringChunk *texts;
} file_tree;

file_tree *file_tree_new(const char *name);
void file_tree_free(file_tree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(file_tree, file_tree_free)

/* A tree of all below `folder`, shallowest first and then by name, but for hidden folders. Names
 * that are not UTF-8 are read in `old_charset`. What cannot be listed is a problem. */
file_tree *file_tree_of_folder(const char *folder, const char *old_charset, problem_list *problems);

/* Adds a copy of `file` at `path`, unless one from another archive or folder is there already. */
void file_tree_add(file_tree *tree, const tree_file *file, const char *path);

/* For a path from path_within_root. The exact spelling wins over other letter cases. */
const tree_file *file_tree_find(const file_tree *tree, const char *path);

/* For a path as `referrer` wrote it. If there is no such file it adds a problem, and gives NULL.
 * `hint` is NULL, or what to say in place of "not found". */
const tree_file *file_tree_seek(const file_tree *tree, const char *written, text_place referrer,
                                const char *hint, problem_list *problems);

/* A file at any path on disk, which must outlive it. */
tree_file loose_file(const char *disk_path);

#endif
