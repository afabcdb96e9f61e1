#include "scene/names.h"

uint32_t scene_find(const scene_names *names, ear_scope scope, scene_word word) {
    return ear_bank_find(names->bank, scope, ear_id_of(word.text));
}

bool scene_has_label(const scene_names *names, scene_word word) {
    ear_id label = ear_id_of(word.text);
    bool is_found = g_hash_table_contains(names->script->labels, word.text);
    for (uint32_t i = 0; !is_found && i < names->bank->header->commands.count; i++) {
        const ear_bank_command *command = &names->bank->commands[i];
        is_found = command->type == EAR_COMMAND_PLAY && command->label == label;
    }
    return is_found;
}

static void add_name(GPtrArray *known, const ear_bank *bank, uint32_t offset) {
    g_ptr_array_add(known, (void *)ear_bank_text(bank, offset));
}

static void add_bank_names(GPtrArray *known, const ear_bank *bank, unsigned kinds) {
    for (uint32_t i = 0; (kinds & EVENTS) && i < bank->header->events.count; i++) {
        add_name(known, bank, bank->events[i].name);
    }
    for (uint32_t i = 0; (kinds & GROUPS) && i < bank->header->groups.count; i++) {
        add_name(known, bank, bank->groups[i].name);
    }
    for (uint32_t i = 0; (kinds & BUSES) && i < bank->header->buses.count; i++) {
        add_name(known, bank, bank->buses[i].name);
    }
    for (uint32_t i = 0; (kinds & SWITCHES) && i < bank->header->switches.count; i++) {
        add_name(known, bank, bank->switches[i].name);
    }
    for (uint32_t i = EAR_DISTANCE_PARAMETER + 1;
         (kinds & PARAMETERS) && i < bank->header->parameters.count; i++) {
        if (bank->parameters[i].when == EAR_NONE) {
            add_name(known, bank, bank->parameters[i].name);
        }
    }
    for (uint32_t i = 0; (kinds & SNAPSHOTS) && i < bank->header->snapshots.count; i++) {
        add_name(known, bank, bank->snapshots[i].name);
    }
}

void scene_reject(const scene_names *names, scene_word word, const char *what, unsigned kinds) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    add_bank_names(known, names->bank, kinds);
    GHashTableIter labels;
    g_hash_table_iter_init(&labels, names->script->labels);
    for (void *label = NULL; (kinds & LABELS) && g_hash_table_iter_next(&labels, &label, NULL);) {
        g_ptr_array_add(known, label);
    }
    diagnose_unknown(names->list, word.place, what, word.text, (const char *const *)known->pdata,
                     known->len);
}

uint32_t scene_check_value(const scene_names *names, const scene_command *command, uint32_t owner) {
    uint32_t index = ear_bank_find_value(names->bank, owner, command->data.value);
    if (index == EAR_NONE) {
        ear_span values = names->bank->switches[owner].values;
        g_autofree const char **known = g_new(const char *, values.count + 1);
        for (uint32_t i = 0; i < values.count; i++) {
            known[i] = ear_bank_value_name(names->bank, values.first + i);
        }
        g_autofree char *what = g_strdup_printf("%s value", command->name.text);
        diagnose_unknown(names->list, command->value.place, what, command->value.text, known,
                         values.count);
    }
    return index;
}
