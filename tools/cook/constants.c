#include "cook/constants.h"

#include <string.h>

static void clear_constant(void *constant) {
    g_free(((named_constant *)constant)->identifier);
}

GArray *constants_new(void) {
    GArray *constants = g_array_new(FALSE, FALSE, sizeof(named_constant));
    g_array_set_clear_func(constants, clear_constant);
    return constants;
}

static void add_constant(GArray *constants, const ear_bank *bank, constant_kind kind,
                         uint32_t name) {
    static const char *const prefixes[CONSTANT_PARAMETER + 1] = {[CONSTANT_EVENT] = "EVENT",
                                                                 [CONSTANT_GROUP] = "GROUP",
                                                                 [CONSTANT_BUS] = "BUS",
                                                                 [CONSTANT_SNAPSHOT] = "SNAPSHOT"};
    named_constant constant = {kind, prefixes[kind], ear_bank_text(bank, name), NULL};
    g_array_append_val(constants, constant);
}

GArray *constants_of(const ear_bank *bank) {
    GArray *constants = constants_new();
    for (uint32_t i = 0; i < bank->header->events.count; i++) {
        add_constant(constants, bank, CONSTANT_EVENT, bank->events[i].name);
    }
    for (uint32_t i = 0; i < bank->header->groups.count; i++) {
        add_constant(constants, bank, CONSTANT_GROUP, bank->groups[i].name);
    }
    for (uint32_t i = 0; i < bank->header->buses.count; i++) {
        add_constant(constants, bank, CONSTANT_BUS, bank->buses[i].name);
    }
    for (uint32_t i = 0; i < bank->header->switches.count; i++) {
        if (i != EAR_LANGUAGE_SWITCH || bank->switches[i].values.count > 0) {
            add_constant(constants, bank, CONSTANT_SWITCH, bank->switches[i].name);
        }
    }
    for (uint32_t i = 0; i < bank->header->values.count; i++) {
        add_constant(constants, bank, CONSTANT_VALUE, bank->values[i].name);
    }
    for (uint32_t i = EAR_DISTANCE_PARAMETER + 1; i < bank->header->parameters.count; i++) {
        if (bank->parameters[i].when == EAR_NONE) {
            add_constant(constants, bank, CONSTANT_PARAMETER, bank->parameters[i].name);
        }
    }
    for (uint32_t i = 0; i < bank->header->snapshots.count; i++) {
        add_constant(constants, bank, CONSTANT_SNAPSHOT, bank->snapshots[i].name);
    }
    return constants;
}

char *name_in_comment(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    GString *text = g_string_new(NULL);
    for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
        gunichar letter = g_utf8_get_char(next);
        if (strchr("*?\\", *next) || !g_unichar_isgraph(letter) || g_unichar_isspace(letter)) {
            g_string_append_printf(text, "<U+%04X>", letter);
        } else {
            g_string_append_unichar(text, letter);
        }
    }
    return g_string_free(text, FALSE);
}
