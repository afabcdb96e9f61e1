#include "cook/header.h"

#include "cook/identifier.h"

#include <inttypes.h>
#include <string.h>

static void add_constant(GArray *constants, const ear_bank *bank, const char *prefix,
                         uint32_t name) {
    named_constant constant = {.prefix = prefix, .name = ear_bank_text(bank, name)};
    g_array_append_val(constants, constant);
}

static void clear_constant(void *constant) {
    g_free(((named_constant *)constant)->identifier);
}

static GArray *gather_constants(const ear_bank *bank) {
    GArray *constants = g_array_new(FALSE, FALSE, sizeof(named_constant));
    g_array_set_clear_func(constants, clear_constant);
    for (uint32_t i = 0; i < bank->header->events.count; i++) {
        add_constant(constants, bank, "EVENT", bank->events[i].name);
    }
    for (uint32_t i = 0; i < bank->header->groups.count; i++) {
        add_constant(constants, bank, "GROUP", bank->groups[i].name);
    }
    for (uint32_t i = 0; i < bank->header->buses.count; i++) {
        add_constant(constants, bank, "BUS", bank->buses[i].name);
    }
    for (uint32_t i = 0; i < bank->header->switches.count; i++) {
        if (i != EAR_LANGUAGE_SWITCH || bank->switches[i].values.count > 0) {
            add_constant(constants, bank, NULL, bank->switches[i].name);
        }
    }
    for (uint32_t i = 0; i < bank->header->values.count; i++) {
        add_constant(constants, bank, NULL, bank->values[i].name);
    }
    for (uint32_t i = EAR_DISTANCE_PARAMETER + 1; i < bank->header->parameters.count; i++) {
        named_constant constant = {.name = ear_bank_text(bank, bank->parameters[i].name),
                                   .is_parameter = true};
        g_array_append_val(constants, constant);
    }
    for (uint32_t i = 0; i < bank->header->snapshots.count; i++) {
        add_constant(constants, bank, "SNAPSHOT", bank->snapshots[i].name);
    }
    return constants;
}

static int by_kind_and_identifier(const void *a, const void *b) {
    const named_constant *left = a;
    const named_constant *right = b;
    int order = g_strcmp0(left->prefix, right->prefix);
    return order ? order : strcmp(left->identifier, right->identifier);
}

/* Spells out what could end the comment, make a trigraph, join lines or reorder the text. */
static void append_in_comment(GString *text, const char *name) {
    for (const char *next = name; *next; next = g_utf8_next_char(next)) {
        gunichar letter = g_utf8_get_char(next);
        if (strchr("*?\\", *next) || !g_unichar_isgraph(letter) || g_unichar_isspace(letter)) {
            g_string_append_printf(text, "<U+%04X>", letter);
        } else {
            g_string_append_unichar(text, letter);
        }
    }
}

/* Macros, because no other 64-bit constant can label a case in C. */
static void append_constant(GString *text, const named_constant *constant) {
    const char *equals = strchr(constant->name, '=');
    ear_id id = ear_id_of(equals ? equals + 1 : constant->name);
    g_string_append_printf(text, "#define %-39s UINT64_C(0x%016" PRIX64 ") /* ",
                           constant->identifier, id);
    g_autofree char *name = g_utf8_make_valid(constant->name, -1);
    append_in_comment(text, name);
    g_string_append(text, " */\n");
}

char *header_text(const ear_bank *bank, const char *header_name) {
    g_autoptr(GArray) constants = gather_constants(bank);
    named_constant *all = (void *)constants->data;
    identifiers_assign(all, constants->len);
    g_array_sort(constants, by_kind_and_identifier);

    g_autofree char *file_name = g_path_get_basename(header_name);
    g_autofree char *guard = identifier_words(file_name);
    GString *text = g_string_new(
        "/* The ear_id of each name in the project. `earshot build` writes this file.\n"
        " * A name that is not ASCII, or that reads like another, ends in a hash of itself. */\n");
    g_string_append_printf(text, "#ifndef EARSHOT_NAMES_%s\n#define EARSHOT_NAMES_%s\n\n", guard,
                           guard);
    g_string_append(text, "#include <stdint.h>\n");
    for (uint32_t i = 0; i < constants->len; i++) {
        if (i == 0 || g_strcmp0(all[i].prefix, all[i - 1].prefix) != 0) {
            g_string_append_c(text, '\n');
        }
        append_constant(text, &all[i]);
    }
    g_string_append(text, "\n#endif\n");
    return g_string_free(text, FALSE);
}
