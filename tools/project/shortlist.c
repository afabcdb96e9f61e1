#include "project/shortlist.h"

#include <string.h>

/* So few names are quicker to try than to narrow down. */
#define FEW_NAMES 200

typedef struct shortlist {
    project_reader *reader;
    folder_listing *folder;
    const path_pattern *pattern;
    int64_t steps_left;
    GString *prefix;
    GPtrArray *names;
} shortlist;

/* The shortest list that holds every name with the texts that follow a star, or NULL. */
static const GPtrArray *narrow_by_texts(shortlist *state, const path_token *token) {
    const GPtrArray *fewest = NULL;
    for (; token->kind != TOKEN_END; token++) {
        const GPtrArray *holders = token->kind == TOKEN_TEXT
                                       ? folder_narrow(state->reader, state->folder, &token->text)
                                       : NULL;
        fewest = holders && (!fewest || holders->len < fewest->len) ? holders : fewest;
    }
    return fewest;
}

/* Adds the names from `first` on that are the prefix, or that start with it if a star follows. */
static void add_names(shortlist *state, const path_token *token, guint first) {
    GString *prefix = state->prefix;
    /* These bytes sort before and after any character. */
    g_string_append_c(prefix, token->kind == TOKEN_END ? '\x01' : '\xFF');
    guint end = folder_seek(state->folder, prefix->str);
    g_string_truncate(prefix, prefix->len - 1);
    const GPtrArray *holders = end - first > FEW_NAMES ? narrow_by_texts(state, token) : NULL;
    bool is_narrower = holders && holders->len < end - first;
    guint count = is_narrower ? holders->len : end - first;
    state->steps_left -= count;
    for (guint i = 0; i < count; i++) {
        const file_name *name =
            is_narrower ? holders->pdata[i] : folder_at(state->folder, first + i);
        if (strncmp(name->folded, prefix->str, prefix->len) == 0) {
            g_ptr_array_add(state->names, (void *)name);
        }
    }
}

/* Spells out each prefix that the tokens allow, up to a star. One that no name has ends its branch,
 * so values are never tried in combinations that have no files. */
static void gather(shortlist *state, const path_token *token) {
    GString *prefix = state->prefix;
    guint first = folder_seek(state->folder, prefix->str);
    if (--state->steps_left <= 0 || first == state->folder->names->len ||
        !g_str_has_prefix(folder_at(state->folder, first)->folded, prefix->str)) {
        return;
    }
    if (token->kind == TOKEN_TEXT) {
        g_string_append(prefix, token->text.folded);
        gather(state, token + 1);
    } else if (token->kind == TOKEN_SWITCH) {
        const GPtrArray *spellings = state->pattern->switches[token->index]->spellings;
        size_t length = prefix->len;
        for (guint i = 0; i < spellings->len; i++) {
            const value_spelling *value = spellings->pdata[i];
            g_string_append(g_string_truncate(prefix, length), value->name.folded);
            gather(state, token + 1);
        }
    } else {
        add_names(state, token, first);
    }
}

GPtrArray *shortlist_names(project_reader *reader, folder_listing *folder,
                           const path_pattern *pattern, const path_token *segment,
                           int64_t *steps_left) {
    g_autoptr(GString) prefix = g_string_new(NULL);
    shortlist state = {reader, folder, pattern, *steps_left, prefix, g_ptr_array_new()};
    gather(&state, segment);
    *steps_left = state.steps_left;
    return state.names;
}
