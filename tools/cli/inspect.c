#include "cli/inspect.h"

#include "cli/inspect_facts.h"

#include <string.h>

/* Suggests from all that can be loaded, so that a value without its switch is also caught. */
static void refuse_name(const ear_bank *bank, const char *name, diagnostics *list) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (uint32_t i = 0; i < bank->header->events.count; i++) {
        g_ptr_array_add(known, (void *)ear_bank_text(bank, bank->events[i].name));
    }
    for (uint32_t i = 0; i < bank->header->groups.count; i++) {
        g_ptr_array_add(known, (void *)ear_bank_text(bank, bank->groups[i].name));
    }
    for (uint32_t i = 0; i < bank->header->values.count; i++) {
        const char *whole = ear_bank_text(bank, bank->values[i].name);
        if (strcmp(ear_bank_value_name(bank, i), name) == 0) {
            diagnose_error(list, (text_place){0}, "unknown event or group '%s'; did you mean '%s'?",
                           name, whole);
            return;
        }
        g_ptr_array_add(known, (void *)whole);
    }
    diagnose_unknown(list, (text_place){0}, strchr(name, '=') ? "switch value" : "event or group",
                     name, (const char *const *)known->pdata, known->len);
}

static bool add_value(reference_set *set, const ear_bank *bank, const char *text) {
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    uint32_t owner = ear_bank_find(bank, EAR_SCOPE_SWITCH, ear_id_of(parts[0]));
    uint32_t value =
        owner == EAR_NONE ? EAR_NONE : ear_bank_find_value(bank, owner, ear_id_of(parts[1]));
    if (value != EAR_NONE) {
        g_array_append_val(set->values, value);
    }
    return value != EAR_NONE;
}

static bool add_event_or_group(reference_set *set, const ear_bank *bank, const char *name) {
    uint32_t group = ear_bank_find(bank, EAR_SCOPE_GROUP, ear_id_of(name));
    uint32_t event = ear_bank_find(bank, EAR_SCOPE_EVENT, ear_id_of(name));
    if (group != EAR_NONE) {
        references_add_group(set, bank, group);
    } else if (event != EAR_NONE) {
        g_array_append_val(set->events, event);
    }
    return group != EAR_NONE || event != EAR_NONE;
}

static reference_set *resolve(const ear_bank *bank, const char *const *names, diagnostics *list) {
    g_autoptr(reference_set) set = references_new();
    bool all_known = true;
    for (; *names; names++) {
        bool known = strchr(*names, '=') ? add_value(set, bank, *names)
                                         : add_event_or_group(set, bank, *names);
        if (!known) {
            refuse_name(bank, *names, list);
            all_known = false;
        }
    }
    return all_known ? g_steal_pointer(&set) : NULL;
}

char *inspect_text(const ear_bank *bank, const inspect_options *options, diagnostics *list) {
    g_autoptr(reference_set) asked = NULL;
    if (options->load && options->load[0]) {
        asked = resolve(bank, options->load, list);
        if (!asked) {
            return NULL;
        }
    }
    return options->json ? inspect_as_json(bank, asked) : inspect_as_table(bank, asked);
}
