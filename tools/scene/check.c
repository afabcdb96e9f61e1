#include "scene/check.h"

#include "bank/reference.h"
#include "command/table.h"
#include "scene/names.h"
#include "text/quantity.h"

#include <earshot/music.h>
#include <math.h>

/* The count of what a `do` may load, which only the render can tell. No scene uses it up. */
#define UNKNOWN_LOADS (UINT32_MAX / 2)

static void check_name(const scene_names *names, scene_word word, ear_scope scope, const char *what,
                       unsigned kinds) {
    if (word.text && scene_find(names, scope, word) == EAR_NONE) {
        scene_reject(names, word, what, kinds);
    }
}

static void check_event(const scene_names *names, scene_word name) {
    if (scene_find(names, EAR_SCOPE_EVENT, name) != EAR_NONE) {
        return;
    }
    if (g_ascii_string_to_unsigned(name.text, 10, 0, G_MAXUINT64, NULL, NULL)) {
        diagnose_error(names->list, name.place, "unknown id %s: no event has it", name.text);
    } else {
        scene_reject(names, name, "event", EVENTS);
    }
}

static void check_target(const scene_names *names, scene_word name) {
    if (!name.text || scene_find(names, EAR_SCOPE_EVENT, name) != EAR_NONE ||
        scene_has_label(names, name)) {
        return;
    }
    if (scene_find(names, EAR_SCOPE_BUS, name) != EAR_NONE) {
        diagnose_error(names->list, name.place, "'%s' is a bus: write bus=%s", name.text,
                       name.text);
    } else {
        scene_reject(names, name, "event or 'as' name", EVENTS | LABELS);
    }
}

static void check_number(const scene_names *names, const scene_command *command) {
    double unused = 0;
    ear_message why;
    if (command->value.text &&
        !ear_read_quantity(ear_slice_of(command->value.text), EAR_QUANTITY_NUMBER, &unused, &why)) {
        diagnose_error(names->list, command->value.place, "'%s' is a parameter, and %s",
                       command->name.text, why.text);
    }
}

static void check_variable(const scene_names *names, const scene_command *command) {
    scene_word name = command->name;
    uint32_t owner = scene_find(names, EAR_SCOPE_SWITCH, name);
    if (scene_find(names, EAR_SCOPE_PARAMETER, name) != EAR_NONE) {
        check_number(names, command);
    } else if (owner == EAR_NONE && g_str_equal(name.text, "distance")) {
        diagnose_error(names->list, name.place,
                       "'distance' follows from where things are: write move OBJECT X Y Z");
    } else if (owner == EAR_NONE) {
        scene_reject(names, name, "switch or parameter", SWITCHES | PARAMETERS);
    } else if (owner == EAR_LANGUAGE_SWITCH && command->object.text) {
        diagnose_error(names->list, command->object.place,
                       "the language is the same for every object: leave out on=%s",
                       command->object.text);
    } else if (command->value.text) {
        scene_check_value(names, command, owner);
    }
}

/* These two give a reference, or EAR_NONE after an error. */
static uint32_t reference_to_value(const scene_names *names, const scene_command *command) {
    uint32_t owner = scene_find(names, EAR_SCOPE_SWITCH, command->name);
    uint32_t value = EAR_NONE;
    if (owner == EAR_NONE) {
        scene_reject(names, command->name, "switch", SWITCHES);
    } else if (owner == EAR_LANGUAGE_SWITCH) {
        diagnose_error(names->list, command->name.place,
                       "a language is not loaded or unloaded: write set language=%s",
                       command->value.text);
    } else {
        value = scene_check_value(names, command, owner);
    }
    return value == EAR_NONE ? EAR_NONE : ear_value_reference(names->bank, value);
}

static uint32_t reference_to_name(const scene_names *names, scene_word name) {
    uint32_t group = scene_find(names, EAR_SCOPE_GROUP, name);
    uint32_t event = scene_find(names, EAR_SCOPE_EVENT, name);
    if (group != EAR_NONE || event != EAR_NONE) {
        return group != EAR_NONE ? ear_group_reference(names->bank, group) : event;
    }
    if (scene_find(names, EAR_SCOPE_SWITCH, name) != EAR_NONE) {
        diagnose_error(names->list, name.place, "'%s' is a switch: write %s=VALUE", name.text,
                       name.text);
    } else {
        scene_reject(names, name, "event or group", EVENTS | GROUPS);
    }
    return EAR_NONE;
}

/* `loads` counts, for each reference, those that no unload has matched yet. */
static void check_reference(const scene_names *names, const scene_command *command,
                            uint32_t *loads) {
    const char *value = command->value.text;
    uint32_t reference =
        value ? reference_to_value(names, command) : reference_to_name(names, command->name);
    if (reference == EAR_NONE) {
        return;
    }
    if (command->data.type == EAR_COMMAND_LOAD) {
        loads[reference]++;
    } else if (loads[reference] > 0) {
        loads[reference]--;
    } else {
        diagnose_error(names->list, command->name.place,
                       "'%s%s%s' is not loaded at this time: each unload needs a load before it",
                       command->name.text, value ? "=" : "", value ? value : "");
    }
}

static void check_names(const scene_names *names, const scene_command *command, uint32_t *loads) {
    check_name(names, command->bus, EAR_SCOPE_BUS, "bus", BUSES);
    switch (ear_command_kind_of(command->data.type)->fields[0]) {
    case EAR_FIELD_EVENT:
        check_event(names, command->name);
        break;
    case EAR_FIELD_TARGET:
        check_target(names, command->name);
        break;
    case EAR_FIELD_SETTING:
    case EAR_FIELD_VARIABLE:
        check_variable(names, command);
        break;
    case EAR_FIELD_REFERENCE:
        check_reference(names, command, loads);
        break;
    case EAR_FIELD_SNAPSHOT:
        check_name(names, command->name, EAR_SCOPE_SNAPSHOT, "snapshot", SNAPSHOTS);
        break;
    default:
        break;
    }
}

static void check_times(const scene *script, const scene_command *command, diagnostics *list) {
    if (command->data.frame > script->end_frame) {
        diagnose_error(list, command->place, "this is later than the 'end' at line %u",
                       script->end_place.line);
    }
    if (command->data.type == EAR_COMMAND_CALIBRATE &&
        fabs(command->data.time_s) > EAR_MAX_OFFSET_S) {
        diagnose_error(list, command->place, "an offset is at most %d s either way",
                       (int)EAR_MAX_OFFSET_S);
    }
}

void scene_check(const scene *script, const ear_bank *bank, diagnostics *list) {
    for (guint i = 0; i < script->commands->len; i++) {
        check_times(script, scene_command_at(script, i), list);
    }
    if (!bank) {
        return;
    }
    g_autofree uint32_t *loads = g_new0(uint32_t, ear_reference_count(bank) + 1);
    for (uint32_t i = 0; i < bank->header->commands.count; i++) {
        if (bank->commands[i].type == EAR_COMMAND_LOAD) {
            loads[bank->commands[i].subject] = UNKNOWN_LOADS;
        }
    }
    scene_names names = {script, bank, list};
    for (guint i = 0; i < script->commands->len; i++) {
        check_names(&names, scene_command_at(script, i), loads);
    }
}
