/* What earlier imports wrote: a digest and a path on each line. A path has several digests only
 * after an import that was cut short. For one thread at a time, but any may take a digest. */
#ifndef EAR_TOOLS_IMPORT_MANIFEST_H
#define EAR_TOOLS_IMPORT_MANIFEST_H

#include <glib.h>
#include <stdbool.h>

#define MANIFEST_FILE "manifest.txt"
#define DIGEST_DIGITS 32

typedef struct file_digest {
    char digits[DIGEST_DIGITS + 1];
} file_digest;

/* Text is taken without its carriage returns, which version control adds and removes. */
file_digest digest_of(const void *bytes, size_t length, bool is_text);

/* A sorted map from each path to its digests, joined by spaces. Free it with g_tree_unref. */
typedef GTree manifest;

manifest *manifest_new(void);
void manifest_add(manifest *files, const char *path, const char *digests);
bool manifest_has(manifest *files, const char *path, const file_digest *digest);

/* Adds the lines of `text`. Returns 0, or the number of the first line that is no entry. */
guint manifest_parse(manifest *files, const char *text);

/* The caller frees it. */
char *manifest_text(manifest *files);

#endif
