#include "import/shared/manifest.h"

#include "import/shared/path_text.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#define HEADING "# What `earshot import` wrote, by which it knows your changes. Keep this file.\n"

file_digest digest_of(const void *bytes, size_t length, bool is_text) {
    g_autofree char *plain = NULL;
    if (is_text && length > 0 && memchr(bytes, '\r', length)) {
        const char *text = bytes;
        size_t kept = 0;
        plain = g_malloc(length);
        for (size_t i = 0; i < length; i++) {
            plain[kept] = text[i];
            kept += text[i] != '\r';
        }
        length = kept;
    }
    XXH128_hash_t hash = XXH3_128bits(plain ? plain : bytes, length);
    file_digest digest;
    g_snprintf(digest.digits, sizeof digest.digits, "%016" PRIx64 "%016" PRIx64, hash.high64,
               hash.low64);
    return digest;
}

static int compare_paths(const void *left, const void *right, void *unused) {
    (void)unused;
    return strcmp(left, right);
}

manifest *manifest_new(void) {
    return g_tree_new_full(compare_paths, NULL, g_free, g_free);
}

void manifest_add(manifest *files, const char *path, const char *digests) {
    const char *known = g_tree_lookup(files, path);
    if (!known || !strstr(known, digests)) {
        g_tree_replace(files, g_strdup(path), g_strjoin(" ", digests, known, NULL));
    }
}

bool manifest_has(manifest *files, const char *path, const file_digest *digest) {
    const char *known = g_tree_lookup(files, path);
    return known && strstr(known, digest->digits);
}

static bool parse_entry(manifest *files, char *line) {
    if (strspn(line, "0123456789abcdef") != DIGEST_DIGITS || line[DIGEST_DIGITS] != ' ') {
        return false;
    }
    line[DIGEST_DIGITS] = '\0';
    const char *path = line + DIGEST_DIGITS + 1;
    g_autofree char *tidy = path_within_root(path);
    if (!*path || g_strcmp0(tidy, path) != 0) {
        return false;
    }
    manifest_add(files, path, line);
    return true;
}

guint manifest_parse(manifest *files, const char *text) {
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    guint first_bad = 0;
    for (guint i = 0; lines[i]; i++) {
        char *line = lines[i];
        line[strcspn(line, "\r")] = '\0';
        if (*line && *line != '#' && !parse_entry(files, line) && first_bad == 0) {
            first_bad = i + 1;
        }
    }
    return first_bad;
}

char *manifest_text(manifest *files) {
    GString *text = g_string_new(HEADING);
    for (GTreeNode *node = g_tree_node_first(files); node; node = g_tree_node_next(node)) {
        g_auto(GStrv) digests = g_strsplit(g_tree_node_value(node), " ", -1);
        for (char **digest = digests; *digest; digest++) {
            g_string_append_printf(text, "%s %s\n", *digest, (const char *)g_tree_node_key(node));
        }
    }
    return g_string_free(text, FALSE);
}
