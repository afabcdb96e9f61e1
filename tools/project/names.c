#include "project/names.h"

#include "project/values.h"

#include <string.h>

#define MAX_NAME_BYTES 255
#define CYCLE_NAMES_SHOWN 12

name_table names_new(project_reader *reader, const char *noun) {
    arena *scratch = reader->scratch;
    return (name_table){noun, arena_list(scratch), arena_list(scratch), arena_table(scratch)};
}

definition *names_find(const name_table *table, const char *name) {
    return g_hash_table_lookup(table->by_name, name);
}

const char *name_fault(const char *name, bool may_be_digits) {
    if (!*name) {
        return "it is empty";
    }
    if (strlen(name) > MAX_NAME_BYTES) {
        return "it is longer than 255 bytes";
    }
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_isspace(character) || g_unichar_iscntrl(character)) {
            return "a name holds no spaces or control characters";
        }
        if (character == '=') {
            return "a name holds no '='";
        }
    }
    bool all_digits = name[strspn(name, "0123456789")] == '\0';
    return all_digits && !may_be_digits ? "it is all digits, as only an event's `id` is" : NULL;
}

const char *read_outside_name(project_reader *reader, const doc_value *value, const char *noun) {
    if (!expect_text(reader, value, "a name")) {
        return NULL;
    }
    const char *fault = name_fault(value->text, false);
    if (fault) {
        diagnose_error(reader->list, value->place, "bad %s name '%s': %s", noun, value->text,
                       fault);
        return NULL;
    }
    return arena_text(reader->model->storage, value->text);
}

definition *names_add(project_reader *reader, name_table *table, const char *name,
                      text_place place) {
    const definition *first = names_find(table, name);
    if (first) {
        diagnose_twice(reader->list, table->noun, name, place, first->place);
        return NULL;
    }
    definition *added = ARENA_NEW(reader->scratch, definition);
    added->name = arena_text(reader->model->storage, name);
    added->place = place;
    added->index = table->definitions->len;
    g_ptr_array_add(table->definitions, added);
    g_ptr_array_add(table->names, (void *)added->name);
    g_hash_table_insert(table->by_name, (void *)added->name, added);
    return added;
}

definition *names_define(project_reader *reader, name_table *table, doc_entry entry) {
    const char *fault = name_fault(entry.key->text, false);
    if (fault) {
        diagnose_error(reader->list, entry.key->place, "bad %s name '%s': %s", table->noun,
                       entry.key->text, fault);
    }
    definition *added = names_add(reader, table, entry.key->text, entry.key->place);
    if (added) {
        added->body = entry.value;
    }
    return added;
}

definition *names_resolve(project_reader *reader, const name_table *table, const char *name,
                          text_place place) {
    definition *found = names_find(table, name);
    if (!found && !g_hash_table_contains(reader->unread_words, name)) {
        diagnose_unknown(reader->list, place, table->noun, name,
                         (const char *const *)table->names->pdata, table->names->len);
    }
    return found;
}

definition *names_resolve_value(project_reader *reader, const name_table *table,
                                const doc_value *value) {
    return expect_text(reader, value, "a name")
               ? names_resolve(reader, table, value->text, value->place)
               : NULL;
}

void names_refer(project_reader *reader, definition *from, reference link) {
    if (!from->references) {
        from->references = arena_array(reader->scratch, sizeof(reference));
    }
    g_array_append_val(from->references, link);
}

/* A depth-first walk with a stack of its own, as a chain may be as long as the project. */
typedef struct visit {
    bool finished;
    guint height; /* of the stack once it was pushed; 0 before */
    guint next_reference;
} visit;

static void cut_cycle(project_reader *reader, const name_table *table, const GPtrArray *stack,
                      guint first, reference *link, const char *advice) {
    g_autoptr(GString) chain = g_string_new(NULL);
    guint shown_end = MIN(stack->len, first + CYCLE_NAMES_SHOWN);
    for (guint i = first; i < shown_end; i++) {
        g_string_append_printf(chain, "%s -> ", ((const definition *)stack->pdata[i])->name);
    }
    diagnose_error(reader->list, link->place, "%s '%s' is in a cycle: %s%s%s%s", table->noun,
                   link->target->name, chain->str, shown_end < stack->len ? "... -> " : "",
                   link->target->name, advice);
    link->target = NULL;
}

static void push(GPtrArray *stack, visit *visits, const definition *entered) {
    if (visits[entered->index].height == 0) {
        g_ptr_array_add(stack, (void *)entered);
        visits[entered->index].height = stack->len;
    }
}

GPtrArray *names_in_order(project_reader *reader, const name_table *table, const char *advice) {
    GPtrArray *order = arena_list(reader->scratch);
    g_autofree visit *visits = g_new0(visit, table->definitions->len);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    for (guint i = 0; i < table->definitions->len; i++) {
        push(stack, visits, names_at(table, i));
        while (stack->len > 0) {
            const definition *top = stack->pdata[stack->len - 1];
            visit *state = &visits[top->index];
            if (state->next_reference == reference_count(top)) {
                state->finished = true;
                g_ptr_array_add(order, g_ptr_array_remove_index(stack, stack->len - 1));
                continue;
            }
            reference *link = reference_at(top, state->next_reference++);
            if (!link->target) {
                continue;
            }
            const visit *target = &visits[link->target->index];
            if (target->height > 0 && !target->finished) {
                cut_cycle(reader, table, stack, target->height - 1, link, advice);
            } else {
                push(stack, visits, link->target);
            }
        }
    }
    return order;
}
