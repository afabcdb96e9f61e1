#include "scene/check.h"

/* The kinds of name that may stand in one place. */
enum {
    EVENTS = 1,
    GROUPS = 2,
    BUSES = 4,
    SWITCHES = 8,
    LABELS = 16
};

typedef struct checker {
    const scene *script;
    const ear_bank *bank;
    diagnostics *list;
    uint32_t *event_loads; /* for each in the bank: the loads that no unload has matched yet */
    uint32_t *group_loads;
    uint32_t *value_loads;
} checker;

static void add_name(GPtrArray *known, const ear_bank *bank, uint32_t offset) {
    g_ptr_array_add(known, (void *)ear_bank_text(bank, offset));
}

static GPtrArray *known_names(const checker *check, unsigned kinds) {
    const ear_bank *bank = check->bank;
    GPtrArray *known = g_ptr_array_new();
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
    GHashTableIter labels;
    g_hash_table_iter_init(&labels, check->script->labels);
    for (void *label = NULL; (kinds & LABELS) && g_hash_table_iter_next(&labels, &label, NULL);) {
        g_ptr_array_add(known, label);
    }
    return known;
}

static void reject(const checker *check, scene_word word, const char *what, unsigned kinds) {
    g_autoptr(GPtrArray) known = known_names(check, kinds);
    diagnose_unknown(check->list, word.place, what, word.text, (const char *const *)known->pdata,
                     known->len);
}

static uint32_t find(const checker *check, ear_scope scope, scene_word word) {
    return ear_bank_find(check->bank, scope, ear_id_of(word.text));
}

static void check_event(const checker *check, scene_word name) {
    if (find(check, EAR_SCOPE_EVENT, name) != EAR_NONE) {
        return;
    }
    if (g_ascii_string_to_unsigned(name.text, 10, 0, G_MAXUINT64, NULL, NULL)) {
        diagnose_error(check->list, name.place, "unknown id %s: no event has it", name.text);
    } else {
        reject(check, name, "event", EVENTS);
    }
}

static void check_target(const checker *check, const scene_command *command) {
    if (command->bus.text && find(check, EAR_SCOPE_BUS, command->bus) == EAR_NONE) {
        reject(check, command->bus, "bus", BUSES);
    }
    scene_word name = command->name;
    if (!name.text || g_hash_table_contains(check->script->labels, name.text) ||
        find(check, EAR_SCOPE_EVENT, name) != EAR_NONE) {
        return;
    }
    if (find(check, EAR_SCOPE_BUS, name) != EAR_NONE) {
        diagnose_error(check->list, name.place, "'%s' is a bus: write bus=%s", name.text,
                       name.text);
    } else {
        reject(check, name, "event or 'as' name", EVENTS | LABELS);
    }
}

/* These two give an index, or EAR_NONE after an error. */
static uint32_t check_switch(const checker *check, const scene_command *command) {
    uint32_t index = find(check, EAR_SCOPE_SWITCH, command->name);
    if (index == EAR_NONE) {
        reject(check, command->name, "switch", SWITCHES);
    } else if (index == EAR_LANGUAGE_SWITCH && command->object.text) {
        diagnose_error(check->list, command->object.place,
                       "the language is the same for every object: leave out on=%s",
                       command->object.text);
    }
    return index;
}

static uint32_t check_value(const checker *check, const scene_command *command, uint32_t owner) {
    if (owner == EAR_NONE) {
        return EAR_NONE;
    }
    uint32_t index = ear_bank_find_value(check->bank, owner, command->data.value);
    if (index == EAR_NONE) {
        ear_span values = check->bank->switches[owner].values;
        g_autofree const char **known = g_new(const char *, values.count + 1);
        for (uint32_t i = 0; i < values.count; i++) {
            known[i] = ear_bank_value_name(check->bank, values.first + i);
        }
        g_autofree char *what = g_strdup_printf("%s value", command->name.text);
        diagnose_unknown(check->list, command->value.place, what, command->value.text, known,
                         values.count);
    }
    return index;
}

/* These two give the count that a load or an unload changes, or NULL after an error. */
static uint32_t *loads_of_value(const checker *check, const scene_command *command) {
    uint32_t owner = check_switch(check, command);
    if (owner == EAR_LANGUAGE_SWITCH) {
        diagnose_error(check->list, command->name.place,
                       "a language is not loaded or unloaded: write set language=%s",
                       command->value.text);
        return NULL;
    }
    uint32_t value = check_value(check, command, owner);
    return value == EAR_NONE ? NULL : &check->value_loads[value];
}

static uint32_t *loads_of_name(const checker *check, scene_word name) {
    uint32_t group = find(check, EAR_SCOPE_GROUP, name);
    if (group != EAR_NONE) {
        return &check->group_loads[group];
    }
    uint32_t event = find(check, EAR_SCOPE_EVENT, name);
    if (event != EAR_NONE) {
        return &check->event_loads[event];
    }
    if (find(check, EAR_SCOPE_SWITCH, name) != EAR_NONE) {
        diagnose_error(check->list, name.place, "'%s' is a switch: write %s=VALUE", name.text,
                       name.text);
    } else {
        reject(check, name, "event or group", EVENTS | GROUPS);
    }
    return NULL;
}

static void check_reference(const checker *check, const scene_command *command) {
    const char *value = command->value.text;
    uint32_t *loads = value ? loads_of_value(check, command) : loads_of_name(check, command->name);
    if (!loads) {
        return;
    }
    if (command->data.type == EAR_COMMAND_LOAD) {
        ++*loads;
    } else if (*loads > 0) {
        --*loads;
    } else {
        diagnose_error(check->list, command->name.place,
                       "'%s%s%s' is not loaded at this time: each unload needs a load before it",
                       command->name.text, value ? "=" : "", value ? value : "");
    }
}

static void check_names(const checker *check, const scene_command *command) {
    switch (command->data.type) {
    case EAR_COMMAND_PLAY:
        check_event(check, command->name);
        break;
    case EAR_COMMAND_STOP:
    case EAR_COMMAND_PAUSE:
    case EAR_COMMAND_RESUME:
    case EAR_COMMAND_RELEASE:
    case EAR_COMMAND_SEEK:
        check_target(check, command);
        break;
    case EAR_COMMAND_SET:
        check_value(check, command, check_switch(check, command));
        break;
    case EAR_COMMAND_UNSET:
        check_switch(check, command);
        break;
    case EAR_COMMAND_LOAD:
    case EAR_COMMAND_UNLOAD:
        check_reference(check, command);
        break;
    default:
        break;
    }
}

void scene_check(const scene *script, const ear_bank *bank, diagnostics *list) {
    for (guint i = 0; i < script->commands->len; i++) {
        const scene_command *command = scene_command_at(script, i);
        if (command->data.frame > script->end_frame) {
            diagnose_error(list, command->place, "this is later than the 'end' at line %u",
                           script->end_place.line);
        }
    }
    if (!bank) {
        return;
    }
    g_autofree uint32_t *event_loads = g_new0(uint32_t, bank->header->events.count);
    g_autofree uint32_t *group_loads = g_new0(uint32_t, bank->header->groups.count);
    g_autofree uint32_t *value_loads = g_new0(uint32_t, bank->header->values.count);
    checker check = {script, bank, list, event_loads, group_loads, value_loads};
    for (guint i = 0; i < script->commands->len; i++) {
        check_names(&check, scene_command_at(script, i));
    }
}
