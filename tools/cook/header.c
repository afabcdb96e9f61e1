#include "cook/header.h"

#include "cook/csharp_names.h"
#include "cook/identifier.h"

#include <inttypes.h>
#include <string.h>

static int by_kind_and_identifier(const void *a, const void *b) {
    const named_constant *left = a;
    const named_constant *right = b;
    int order = g_strcmp0(left->prefix, right->prefix);
    return order ? order : strcmp(left->identifier, right->identifier);
}

/* Macros, because no other 64-bit constant can label a case in C. */
static void append_constant(GString *text, const named_constant *constant) {
    const char *equals = strchr(constant->name, '=');
    ear_id id = ear_id_of(equals ? equals + 1 : constant->name);
    g_autofree char *comment = name_in_comment(constant->name);
    g_string_append_printf(text, "#define %-39s UINT64_C(0x%016" PRIX64 ") /* %s */\n",
                           constant->identifier, id, comment);
}

static char *c_header_text(const ear_bank *bank, const char *header_name) {
    g_autoptr(GArray) constants = constants_of(bank);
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

char *header_text(const ear_bank *bank, const char *header_name) {
    const char *dot = strrchr(header_name, '.');
    bool is_csharp = dot && g_ascii_strcasecmp(dot, ".cs") == 0;
    return is_csharp ? csharp_names_text(bank, header_name) : c_header_text(bank, header_name);
}
