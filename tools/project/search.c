#include "project/search.h"

#include "common/order.h"
#include "project/shortlist.h"

#include <string.h>

/* Matching backtracks, so a pattern such as `*a*a*a*a*b` is given only so much work. */
#define STEPS_PER_SEARCH 1000000
#define STEPS_PER_NAME 2000

#define MAX_REMATCHES 200000U

const char *const YAML_EXTENSIONS[] = {"yaml", "yml", NULL};

typedef struct searching {
    project_reader *reader;
    path_search *search;
    const char *const *extensions;
    int64_t steps_left;
    bool faulty;
} searching;

static void search_folder(searching *state, const char *path, const path_token *segment,
                          const path_binding *binding);

static const path_token *end_of(const path_token *token) {
    while (token->kind != TOKEN_END) {
        token++;
    }
    return token;
}

static bool is_last(const searching *state, const path_token *end) {
    const GArray *tokens = state->search->pattern.tokens;
    return end == &g_array_index(tokens, path_token, tokens->len - 1);
}

static bool is_wanted(const searching *state, const path_token *segment, const file_name *name) {
    const path_token *end = end_of(segment);
    if (segment->kind != TOKEN_TEXT && name->folded[0] == '.') {
        return false;
    }
    bool is_plain = end == segment + 1 && segment->kind == TOKEN_TEXT;
    bool spells_extension = end[-1].kind == TOKEN_TEXT && strchr(end[-1].text.folded, '.');
    if (!is_last(state, end) || is_plain || spells_extension) {
        return true;
    }
    const char *dot = strrchr(name->folded, '.');
    return dot && g_strv_contains(state->extensions, dot + 1);
}

static int compare_names(const void *left, const void *right) {
    const file_name *a = *(const file_name *const *)left;
    const file_name *b = *(const file_name *const *)right;
    int order = compare_naturally(a->folded, b->folded);
    /* The listing is sorted, and keeps together the names that differ only in case. */
    return order != 0 ? order : ORDER_OF(a, b);
}

/* The names that match in any letter case, in natural order. */
static GPtrArray *matching_names(searching *state, folder_listing *folder,
                                 const path_token *segment, const path_binding *binding) {

    state->steps_left += STEPS_PER_NAME * (int64_t)folder->names->len;
    GPtrArray *names = shortlist_names(state->reader, folder, &state->search->pattern, segment,
                                       &state->steps_left);
    name_match match = {&state->search->pattern, NULL, false, *binding, &state->steps_left};
    guint kept = 0;
    for (guint i = 0; i < names->len; i++) {
        match.name = names->pdata[i];
        if (pattern_match(&match, segment)) {
            names->pdata[kept] = names->pdata[i];
            kept += is_wanted(state, segment, match.name);
            match.binding = *binding;
        }
    }
    g_ptr_array_set_size(names, (gint)kept);
    g_ptr_array_sort(names, compare_names);
    return names;
}

static void add_file(searching *state, const char *path, const path_binding *binding) {
    project_reader *reader = state->reader;
    path_search *search = state->search;
    if (!g_utf8_validate(path, -1, NULL)) {
        diagnose_error(reader->list, search->path->place,
                       "the name of '%s' is not UTF-8; rename it", path);
        return;
    }
    found_file *file = ARENA_NEW(reader->scratch, found_file);
    file->path = arena_text(reader->model->storage, path);
    for (uint32_t i = 0; i < search->pattern.switch_count; i++) {
        file->values[i] = binding->values[i]->value;
    }
    if (binding->first_star) {
        char *star = g_strndup(binding->first_star, binding->first_star_bytes);
        const GArray *tokens = search->pattern.tokens;
        const path_token *last = &g_array_index(tokens, path_token, tokens->len - 2);
        if (last->kind == TOKEN_STAR && last->index == 0 && strchr(star, '.')) {
            *strrchr(star, '.') = '\0';
        }
        file->star = arena_keep(reader->scratch, star);
    }
    g_ptr_array_add(search->files, file);
}

static void follow(searching *state, const folder_listing *folder, const path_token *segment,
                   const name_match *match) {
    const path_token *end = end_of(segment);
    bool is_file = is_last(state, end);
    g_autofree char *path = g_strconcat(folder->path, match->name->spelt, is_file ? "" : "/", NULL);
    if (!is_file) {
        search_folder(state, path, end + 1, &match->binding);
    } else if (folder_is_inner(state->reader, folder, match->name)) {
        state->search->met_folder = true;
    } else {
        add_file(state, path, &match->binding);
    }
}

/* Follows one name, or those that match exactly among several that differ only in case. */
static void follow_twins(searching *state, const folder_listing *folder, const path_token *segment,
                         const path_binding *binding, const file_name *const *twins, guint count) {
    const char *written = end_of(segment)->text.spelt;
    const file_name *as_written = NULL;
    for (guint i = 0; i < count; i++) {
        as_written = strcmp(twins[i]->spelt, written) == 0 ? twins[i] : as_written;
    }
    bool followed = false;
    for (guint i = 0; i < count; i++) {
        name_match match = {&state->search->pattern, twins[i], count > 1, *binding,
                            &state->steps_left};
        bool is_repeat = i > 0 && twins[i] == twins[i - 1];
        if (!is_repeat && (!as_written || as_written == twins[i]) &&
            pattern_match(&match, segment)) {
            follow(state, folder, segment, &match);
            followed = true;
        }
    }
    if (!followed && state->steps_left > 0) {
        diagnose_error(state->reader->list, state->search->path->place,
                       "'%s' could mean '%s%s' or '%s%s', which differ only in letter case",
                       state->search->path->text, folder->path, twins[0]->spelt, folder->path,
                       twins[count - 1]->spelt);
        state->faulty = true;
    }
}

static bool is_settled(const path_token *segment, const GPtrArray *matches) {
    return segment->kind == TOKEN_TEXT && end_of(segment) == segment + 1 && matches->len > 0;
}

static void note_open_folder(project_model *model, const folder_listing *folder) {
    if (!g_hash_table_contains(model->open_folders, folder->path)) {
        g_hash_table_add(model->open_folders, (void *)arena_text(model->storage, folder->path));
    }
}

static void search_folder(searching *state, const char *path, const path_token *segment,
                          const path_binding *binding) {
    path_search *search = state->search;
    folder_listing *folder = folder_list(state->reader, path);
    if (folder->fault) {
        diagnose_error(state->reader->list, search->path->place, "%s", folder->fault);
        state->faulty = true;
    }
    g_autoptr(GPtrArray) matches = matching_names(state, folder, segment, binding);
    if (!is_settled(segment, matches)) {
        note_open_folder(state->reader->model, folder);
    }
    if (matches->len == 0 && (!search->missed || end_of(segment) > search->missed)) {
        search->missed = end_of(segment);
        search->missed_in = folder;
    }
    const file_name *const *names = (const file_name *const *)matches->pdata;
    for (guint first = 0, next = 0; first < matches->len; first = next) {
        while (next < matches->len && strcmp(names[next]->folded, names[first]->folded) == 0) {
            next++;
        }
        guint count = names[first] == names[next - 1] ? 1 : next - first;
        follow_twins(state, folder, segment, binding, names + first, count);
    }
}

bool search_spend(project_reader *reader, const path_search *search) {
    bool is_pattern = search->pattern.star_count + search->pattern.switch_count > 0;
    for (guint i = 0; is_pattern && i < search->files->len; i++) {
        const found_file *file = search->files->pdata[i];
        reader->rematch_count += !g_hash_table_add(reader->matched, (void *)file->path);
    }
    if (reader->rematch_count > MAX_REMATCHES) {
        refuse_as_too_large(reader, search->path->place,
                            "patterns match the same files again more than 200,000 times; give the "
                            "files one event, and share it with `event:`");
    }
    return !reader->is_too_large;
}

static int compare_values(const void *left, const void *right) {
    const found_file *a = *(const found_file *const *)left;
    const found_file *b = *(const found_file *const *)right;
    for (size_t i = 0; i < MAX_PATH_SWITCHES; i++) {
        if (a->values[i] != b->values[i]) {
            return a->values[i] < b->values[i] ? -1 : 1;
        }
    }
    return 0;
}

path_search *search_path(project_reader *reader, const doc_value *path,
                         const char *const *extensions) {
    path_search *search = ARENA_NEW(reader->scratch, path_search);
    search->path = path;
    search->files = arena_list(reader->scratch);
    if (!pattern_parse(reader, path, &search->pattern)) {
        return NULL;
    }
    searching state = {reader, search, extensions, STEPS_PER_SEARCH, false};
    search_folder(&state, search->pattern.start,
                  &g_array_index(search->pattern.tokens, path_token, 0), &(path_binding){0});
    if (state.steps_left <= 0) {
        diagnose_error(reader->list, path->place,
                       "'%s' has too many ways to match a name; use fewer wildcards", path->text);
        reader->is_too_large = true;
        return NULL;
    }
    /* GLib's sort is stable, and so keeps the natural order within each case. */
    g_ptr_array_sort(search->files, compare_values);
    return state.faulty ? NULL : search;
}

const GPtrArray *search_with_star(project_reader *reader, path_search *search, const char *folded) {
    if (!search->by_star) {
        search->by_star = arena_table(reader->scratch);
        for (guint i = 0; i < search->files->len; i++) {
            found_file *file = search->files->pdata[i];
            const char *key = file_name_of(reader->scratch, file->star).folded;
            GPtrArray *files = g_hash_table_lookup(search->by_star, key);
            if (!files) {
                files = arena_list(reader->scratch);
                g_hash_table_insert(search->by_star, (void *)key, files);
            }
            g_ptr_array_add(files, file);
        }
    }
    return g_hash_table_lookup(search->by_star, folded);
}

const char *search_explain(project_reader *reader, const path_search *search) {
    const char *written = search->path->text;
    bool is_plain = search->pattern.star_count + search->pattern.switch_count == 0;
    GString *text = g_string_new(NULL);
    if (is_plain && search->met_folder) {
        g_string_printf(text, "'%s' is a folder; add /* for the files in it", written);
    } else {
        g_string_printf(text, is_plain ? "there is no file '%s'" : "no file matches '%s'", written);
    }
    const folder_listing *folder = search->missed_in;
    const char *nearest =
        folder ? diagnostics_nearest(reader->list, search->missed->text.spelt,
                                     (const char *const *)folder->spelt->pdata, folder->spelt->len)
               : NULL;
    if (nearest) {
        g_string_append_printf(text, "; did you mean '%s%s", folder->path, nearest);
        const GArray *tokens = search->pattern.tokens;
        const path_token *last = &g_array_index(tokens, path_token, tokens->len - 1);
        for (const path_token *end = search->missed; end != last;) {
            end = end_of(end + 1);
            g_string_append_printf(text, "/%s", end->text.spelt);
        }
        g_string_append(text, "'?");
    }
    return arena_keep(reader->scratch, g_string_free(text, FALSE));
}
