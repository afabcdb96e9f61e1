#include "import/shared/problems.h"

#define MAX_SHOWN_REFERRERS 3

static const char *const KIND_WORDS[PROBLEM_KIND_COUNT] = {
    [PROBLEM_MISSING] = "missing",
    [PROBLEM_UNREADABLE] = "unreadable",
    [PROBLEM_OUTSIDE] = "outside",
    [PROBLEM_MALFORMED] = "malformed",
    [PROBLEM_DUPLICATE] = "duplicate",
    [PROBLEM_ADJUSTED] = "adjusted",
    [PROBLEM_CYCLE] = "cycle",
    [PROBLEM_LIMIT] = "limit",
    [PROBLEM_RECOVERED] = "recovered",
    [PROBLEM_UNPATCHED] = "unpatched",
    [PROBLEM_UNSUPPORTED] = "unsupported",
    [PROBLEM_UNUSED] = "unused",
};

typedef struct problem {
    problem_kind kind;
    char *file;
    uint32_t line;
    GString *message;
    size_t referrer_count;
} problem;

struct problem_list {
    GPtrArray *entries;
    GHashTable *by_text;
};

static void free_problem(void *item) {
    problem *entry = item;
    g_free(entry->file);
    g_string_free(entry->message, TRUE);
    g_free(entry);
}

problem_list *problems_new(void) {
    problem_list *list = g_new(problem_list, 1);
    list->entries = g_ptr_array_new_with_free_func(free_problem);
    list->by_text = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return list;
}

void problems_free(problem_list *list) {
    g_hash_table_unref(list->by_text);
    g_ptr_array_unref(list->entries);
    g_free(list);
}

static problem *find_or_add(problem_list *list, problem_kind kind, text_place place,
                            const char *message) {
    g_autofree char *key = g_strdup_printf("%s\n%u\n%s", place.file, place.line, message);
    problem *entry = g_hash_table_lookup(list->by_text, key);
    if (!entry) {
        entry = g_new(problem, 1);
        *entry = (problem){kind, g_utf8_make_valid(place.file, -1), place.line,
                           g_string_new(message), 0};
        g_ptr_array_add(list->entries, entry);
        g_hash_table_insert(list->by_text, g_steal_pointer(&key), entry);
    }
    return entry;
}

void problem_add(problem_list *list, problem_kind kind, text_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    find_or_add(list, kind, place, message);
}

void problem_add_named(problem_list *list, problem_kind kind, const char *file, text_place referrer,
                       const char *message) {
    problem *entry = find_or_add(list, kind, (text_place){file, 0, 0}, message);
    if (!referrer.file || ++entry->referrer_count > MAX_SHOWN_REFERRERS) {
        return;
    }
    g_string_append(entry->message, entry->referrer_count == 1 ? "; named by " : ", ");
    g_string_append(entry->message, referrer.file);
    if (referrer.line > 0) {
        g_string_append_printf(entry->message, ":%u", referrer.line);
    }
}

static char *whole_message(const problem *entry) {
    g_autofree char *valid = g_utf8_make_valid(entry->message->str, -1);
    if (entry->referrer_count <= MAX_SHOWN_REFERRERS) {
        return g_steal_pointer(&valid);
    }
    return g_strdup_printf("%s and %zu more", valid, entry->referrer_count - MAX_SHOWN_REFERRERS);
}

void problems_to_warnings(const problem_list *list, diagnostics *to) {
    for (guint i = 0; i < list->entries->len; i++) {
        const problem *entry = list->entries->pdata[i];
        g_autofree char *message = whole_message(entry);
        diagnose_warning(to, (text_place){entry->file, entry->line, 1}, "%s", message);
    }
}

json_t *problems_to_json(const problem_list *list) {
    json_t *array = json_array();
    for (guint i = 0; i < list->entries->len; i++) {
        const problem *entry = list->entries->pdata[i];
        g_autofree char *message = whole_message(entry);
        json_t *line = entry->line > 0 ? json_integer(entry->line) : NULL;
        json_array_append_new(array,
                              json_pack("{ss so* ss ss}", "file", entry->file, "line", line, "kind",
                                        KIND_WORDS[entry->kind], "message", message));
    }
    return array;
}

char *problems_summary(const problem_list *list) {
    guint total = list->entries->len;
    if (total == 0) {
        return g_strdup("No problems");
    }
    size_t counts[PROBLEM_KIND_COUNT] = {0};
    for (guint i = 0; i < total; i++) {
        counts[((const problem *)list->entries->pdata[i])->kind]++;
    }
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u problem%s", total, total == 1 ? "" : "s");
    const char *separator = ":";
    for (size_t kind = 0; kind < PROBLEM_KIND_COUNT; kind++) {
        if (counts[kind] > 0) {
            g_string_append_printf(text, "%s %zu %s", separator, counts[kind], KIND_WORDS[kind]);
            separator = ",";
        }
    }
    return g_string_free(text, FALSE);
}
