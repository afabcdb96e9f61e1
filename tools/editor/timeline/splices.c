#include "editor/timeline/splices.h"

#include "common/order.h"

#include <string.h>

typedef struct text_splice {
    size_t start;
    size_t end;
    GString *text;
} text_splice;

splicer splicer_begin(const char *text) {
    const char *first = text + strcspn(text, "\r\n");
    const char *after_return = *first == '\r' && first[1] == '\n' ? "\r\n" : "\r";
    return (splicer){text, *first == '\r' ? after_return : "\n",
                     g_array_new(FALSE, FALSE, sizeof(text_splice))};
}

void splicer_put(splicer *patch, size_t start, size_t end, const char *format, ...) {
    text_splice added = {start, end, g_string_new(NULL)};
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(added.text, format, arguments);
    va_end(arguments);
    g_string_replace(added.text, "\n", patch->line_end, 0);
    g_array_append_val(patch->splices, added);
}

static int by_place(const void *a, const void *b) {
    const text_splice *left = a;
    const text_splice *right = b;
    return left->start != right->start ? ORDER_OF(left->start, right->start)
                                       : ORDER_OF(left->end, right->end);
}

char *splicer_finish(splicer *patch) {
    g_autoptr(GArray) splices = g_steal_pointer(&patch->splices);
    g_array_sort(splices, by_place);
    GString *result = g_string_new(NULL);
    size_t done = 0;
    for (guint i = 0; i < splices->len; i++) {
        text_splice next = g_array_index(splices, text_splice, i);
        g_string_append_len(result, patch->text + done, (gssize)(MAX(next.start, done) - done));
        g_string_append(result, next.text->str);
        g_string_free(next.text, TRUE);
        done = MAX(done, next.end);
    }
    return g_string_free(g_string_append(result, patch->text + done), FALSE);
}

size_t line_start_at(const splicer *patch, size_t offset) {
    while (offset > 0 && !strchr("\r\n", patch->text[offset - 1])) {
        offset--;
    }
    return offset;
}

size_t line_end_at(const splicer *patch, size_t offset) {
    return offset + strcspn(patch->text + offset, "\r\n");
}

size_t next_line_at(const splicer *patch, size_t offset) {
    offset = line_end_at(patch, offset);
    offset += patch->text[offset] == '\r';
    return offset + (patch->text[offset] == '\n');
}
