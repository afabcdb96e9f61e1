#include "common/diagnostics.h"

#include "common/order.h"
#include "common/spelling.h"

#include <string.h>

/* Suggestions stop after this much work, so that a flood of errors in a large project stays quick.
 */
#define SPELLING_STEPS 30000000

/* Errors past these are only counted, so that a flood of them takes no memory. */
#define MAX_LISTED_ERRORS 10000

typedef struct diagnostic {
    text_place place;
    char *line;
    size_t message_offset; /* in `line` */
    bool is_error;
} diagnostic;

struct diagnostics {
    GPtrArray *entries; /* diagnostic * */
    GHashTable *lines;  /* the set of the entries' lines */
    GStringChunk *files;
    size_t error_count;
    size_t warning_count;
    int64_t spelling_steps_left;
};

static void diagnostic_free(void *data) {
    diagnostic *entry = data;
    g_free(entry->line);
    g_free(entry);
}

diagnostics *diagnostics_new(void) {
    diagnostics *list = g_new(diagnostics, 1);
    *list = (diagnostics){
        .entries = g_ptr_array_new_with_free_func(diagnostic_free),
        .lines = g_hash_table_new(g_str_hash, g_str_equal),
        .files = g_string_chunk_new(1024),
        .spelling_steps_left = SPELLING_STEPS,
    };
    return list;
}

void diagnostics_free(diagnostics *list) {
    if (!list) {
        return;
    }
    g_hash_table_unref(list->lines);
    g_ptr_array_unref(list->entries);
    g_string_chunk_free(list->files);
    g_free(list);
}

/* Characters that a terminal would act on, or that would break the line or turn it round. */
static bool is_unsafe(gunichar character) {
    return g_unichar_iscntrl(character) || (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

static void append_printable(GString *line, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (is_unsafe(character)) {
            g_string_append_printf(line, character < 0x80 ? "\\x%02X" : "\\u%04X", character);
        } else {
            g_string_append_unichar(line, character);
        }
    }
}

/* False for a repeat. */
static bool add(diagnostics *list, text_place place, bool is_error, const char *message) {
    place.file = g_string_chunk_insert_const(list->files, place.file ? place.file : "earshot");
    GString *line = g_string_new(NULL);
    append_printable(line, place.file);
    if (place.line > 0) {
        g_string_append_printf(line, ":%u:%u", place.line, MAX(place.column, 1));
    }
    g_string_append_printf(line, ": %s: ", is_error ? "error" : "warning");
    size_t message_offset = line->len;
    append_printable(line, message);
    if (g_hash_table_contains(list->lines, line->str)) {
        g_string_free(line, TRUE);
        return false;
    }
    diagnostic *entry = g_new(diagnostic, 1);
    *entry = (diagnostic){place, g_string_free(line, FALSE), message_offset, is_error};
    g_ptr_array_add(list->entries, entry);
    g_hash_table_add(list->lines, entry->line);
    return true;
}

void diagnose_error(diagnostics *list, text_place place, const char *format, ...) {
    if (list->error_count >= MAX_LISTED_ERRORS) {
        if (list->error_count++ == MAX_LISTED_ERRORS) {
            add(list, place, true, "there are more than 10,000 errors, and no more are listed");
        }
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (add(list, place, true, message)) {
        list->error_count++;
    }
}

void diagnose_warning(diagnostics *list, text_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    list->warning_count += add(list, place, false, message);
}

const char *diagnostics_nearest(diagnostics *list, const char *name, const char *const *known,
                                size_t known_count) {
    return spelling_nearest(name, known, known_count, &list->spelling_steps_left);
}

void diagnose_unknown(diagnostics *list, text_place place, const char *what, const char *name,
                      const char *const *known, size_t known_count) {
    const char *nearest = diagnostics_nearest(list, name, known, known_count);
    if (nearest) {
        diagnose_error(list, place, "unknown %s '%s'; did you mean '%s'?", what, name, nearest);
    } else {
        diagnose_error(list, place, "unknown %s '%s'", what, name);
    }
}

void diagnose_twice(diagnostics *list, const char *what, const char *name, text_place place,
                    text_place first) {
    diagnose_error(list, place, "%s '%s' is defined twice; the first is at %s:%u:%u", what, name,
                   first.file, first.line, first.column);
}

size_t diagnostics_error_count(const diagnostics *list) {
    return list->error_count;
}

bool diagnostics_are_full(const diagnostics *list) {
    return list->error_count > MAX_LISTED_ERRORS;
}

size_t diagnostics_warning_count(const diagnostics *list) {
    return list->warning_count;
}

static int compare_entries(const void *left, const void *right) {
    const text_place *a = &(*(const diagnostic *const *)left)->place;
    const text_place *b = &(*(const diagnostic *const *)right)->place;
    if (a->file != b->file) {
        return strcmp(a->file, b->file);
    }
    if (a->line != b->line) {
        return a->line < b->line ? -1 : 1;
    }
    return ORDER_OF(a->column, b->column);
}

static GPtrArray *sorted_entries(const diagnostics *list) {
    GPtrArray *sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, list->entries, NULL, NULL);
    g_ptr_array_sort(sorted, compare_entries);
    return sorted;
}

void diagnostics_visit(const diagnostics *list, diagnostic_visitor visit, void *user) {
    g_autoptr(GPtrArray) sorted = sorted_entries(list);
    for (guint i = 0; i < sorted->len; i++) {
        const diagnostic *entry = sorted->pdata[i];
        visit(user, entry->place, entry->is_error, entry->line + entry->message_offset);
    }
}

char *diagnostics_text(const diagnostics *list) {
    g_autoptr(GPtrArray) sorted = sorted_entries(list);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < sorted->len; i++) {
        const diagnostic *entry = sorted->pdata[i];
        g_string_append(text, entry->line);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}
