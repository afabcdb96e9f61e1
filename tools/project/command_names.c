#include "project/command_names.h"

#include "command/table.h"
#include "project/signals.h"
#include "project/switches.h"

typedef struct resolving {
    project_reader *reader;
    const command_line *line;
    GHashTable *labels;
    model_command *command;
    const char *name; /* these two are NULL where the line has none */
    const char *value;
    text_place name_place;
    text_place value_place;
} resolving;

text_place place_in_line(const command_line *line, ear_slice part) {
    return part.length > 0 ? doc_place_of(line->value, part.start) : line->value->place;
}

static char *text_of(ear_slice part) {
    return part.length > 0 ? g_strndup(part.start, part.length) : NULL;
}

static bool resolve_nothing(resolving *state) {
    (void)state;
    return true;
}

static bool resolve_event(resolving *state) {
    state->command->event = event_resolve(state->reader, state->name, state->name_place);
    return state->command->event != NULL;
}

static bool resolve_signal(resolving *state) {
    state->command->data = ear_default_command(EAR_COMMAND_PLAY);
    state->command->event = event_of_signal(state->reader, state->name);
    return state->command->event != NULL;
}

static bool resolve_bus(resolving *state) {
    ear_slice part = state->line->parsed.bus;
    g_autofree char *name = text_of(part);
    const definition *bus = name ? names_resolve(state->reader, &state->reader->buses, name,
                                                 place_in_line(state->line, part))
                                 : NULL;
    state->command->bus = bus ? bus->item : NULL;
    return bus || !name;
}

/* The game may give any `as` name, so one that the project lacks is at worst suspect. */
static void doubt_label(const resolving *state) {
    project_reader *reader = state->reader;
    const GPtrArray *events = reader->events.names;
    if (names_find(&reader->buses, state->name)) {
        diagnose_warning(reader->list, state->name_place,
                         "'%s' is taken for an `as` name; for the bus, write bus=%s", state->name,
                         state->name);
        return;
    }
    const char *nearest = diagnostics_nearest(reader->list, state->name,
                                              (const char *const *)events->pdata, events->len);
    if (nearest) {
        diagnose_warning(
            reader->list, state->name_place,
            "'%s' is no event, and no `do` gives it as an `as` name; did you mean '%s'?",
            state->name, nearest);
    }
}

static bool resolve_target(resolving *state) {
    bool has_bus = resolve_bus(state);
    if (!state->name) {
        return has_bus;
    }
    if (name_fault(state->name, false)) {
        return resolve_event(state) && has_bus;
    }
    state->command->event = event_find(state->reader, state->name);
    if (!state->command->event && !g_hash_table_contains(state->labels, state->name)) {
        doubt_label(state);
    }
    return has_bus;
}

static bool resolve_snapshot(resolving *state) {
    const definition *found =
        names_resolve(state->reader, &state->reader->snapshots, state->name, state->name_place);
    state->command->snapshot = found ? found->item : NULL;
    return found != NULL;
}

static bool reject(const resolving *state, const char *what, const name_table *first,
                   const name_table *second) {
    if (!g_hash_table_contains(state->reader->unread_words, state->name)) {
        g_autoptr(GPtrArray) known = g_ptr_array_new();
        g_ptr_array_extend(known, first->names, NULL, NULL);
        g_ptr_array_extend(known, second->names, NULL, NULL);
        diagnose_unknown(state->reader->list, state->name_place, what, state->name,
                         (const char *const *)known->pdata, known->len);
    }
    return false;
}

static bool resolve_switch(resolving *state) {
    const known_switch *subject = switch_resolve(state->reader, state->name, state->name_place);
    if (!subject) {
        return false;
    }
    state->command->subject = subject->model;
    if (!state->value) {
        return true;
    }
    const definition *value =
        names_resolve(state->reader, &subject->values, state->value, state->value_place);
    state->command->value = value ? value->index : EAR_NONE;
    return value != NULL;
}

static bool resolve_parameter(resolving *state, const model_parameter *parameter) {
    diagnostics *list = state->reader->list;
    if (parameter->index == EAR_DISTANCE_PARAMETER) {
        diagnose_error(list, state->name_place, "'distance' follows the object, and cannot be set");
        return false;
    }
    if (parameter->when_switch) {
        diagnose_error(list, state->name_place, "'%s' follows the switch '%s', and cannot be set",
                       state->name, parameter->when_switch->name);
        return false;
    }
    if (state->value && !state->command->data.has_number) {
        diagnose_error(list, state->value_place, "the parameter '%s' takes a number, not '%s'",
                       state->name, state->value);
        return false;
    }
    state->command->parameter = parameter;
    return true;
}

static bool resolve_setting(resolving *state) {
    project_reader *reader = state->reader;
    const definition *parameter = names_find(&reader->parameters, state->name);
    if (parameter) {
        return resolve_parameter(state, parameter->item);
    }
    if (!names_find(&reader->switches, state->name)) {
        return reject(state, "switch or parameter", &reader->switches, &reader->parameters);
    }
    if (!resolve_switch(state)) {
        return false;
    }
    /* No object has a language of its own. */
    state->command->on_global |= switch_is_language(state->command->subject);
    return true;
}

static bool resolve_reference(resolving *state) {
    project_reader *reader = state->reader;
    model_command *command = state->command;
    if (!state->value) {
        const definition *group = names_find(&reader->groups, state->name);
        command->group = group ? group->item : NULL;
        command->event = group ? NULL : event_find(reader, state->name);
        return group || command->event ||
               reject(state, "event or group", &reader->events, &reader->groups);
    }
    if (!resolve_switch(state)) {
        return false;
    }
    if (switch_is_language(command->subject)) {
        diagnose_error(reader->list, state->name_place,
                       "a language is not loaded or unloaded: write set language=%s", state->value);
    }
    return !switch_is_language(command->subject);
}

/* A command that is not here has no place in a `do`. */
static bool (*const RESOLVERS[EAR_COMMAND_TYPE_COUNT])(resolving *) = {
    [EAR_COMMAND_PLAY] = resolve_event,     [EAR_COMMAND_MUSIC] = resolve_event,
    [EAR_COMMAND_SIGNAL] = resolve_signal,  [EAR_COMMAND_STOP] = resolve_target,
    [EAR_COMMAND_PAUSE] = resolve_target,   [EAR_COMMAND_RESUME] = resolve_target,
    [EAR_COMMAND_RELEASE] = resolve_target, [EAR_COMMAND_FINISH] = resolve_target,
    [EAR_COMMAND_SEEK] = resolve_target,    [EAR_COMMAND_TUNE] = resolve_target,
    [EAR_COMMAND_SET] = resolve_setting,    [EAR_COMMAND_UNSET] = resolve_setting,
    [EAR_COMMAND_LOAD] = resolve_reference, [EAR_COMMAND_UNLOAD] = resolve_reference,
    [EAR_COMMAND_VOLUME] = resolve_bus,     [EAR_COMMAND_SNAPSHOT] = resolve_snapshot,
    [EAR_COMMAND_MONO] = resolve_nothing,   [EAR_COMMAND_REPORT] = resolve_nothing,
};

bool resolve_command(project_reader *reader, const command_line *line, GHashTable *labels,
                     model_command *command) {
    const ear_parsed_command *parsed = &line->parsed;
    if (!RESOLVERS[parsed->data.type]) {
        diagnose_error(reader->list, line->value->place,
                       "'%s' is for the game to give, and cannot be in a `do`",
                       ear_command_kind_of(parsed->data.type)->word);
        return false;
    }
    if (parsed->object.length > 0) {
        diagnose_error(reader->list, place_in_line(line, parsed->object),
                       "a `do` acts on the object that plays it, so on= can only be `global`");
        return false;
    }
    *command = (model_command){.place = line->value->place,
                               .data = parsed->data,
                               .on_global = parsed->on_global,
                               .value = EAR_NONE};
    g_autofree char *name = text_of(parsed->name);
    g_autofree char *value = text_of(parsed->value);
    resolving state = {reader,
                       line,
                       labels,
                       command,
                       name,
                       value,
                       place_in_line(line, parsed->name),
                       place_in_line(line, parsed->value)};
    return RESOLVERS[parsed->data.type](&state);
}
