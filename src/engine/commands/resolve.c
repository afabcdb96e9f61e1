#include "engine/commands/resolve.h"

#include "bank/reference.h"
#include "base/hash.h"
#include "base/pattern.h"
#include "engine/commands/numbers.h"

#include <string.h>

static ear_result found(uint32_t index) {
    return index != EAR_NONE ? EAR_OK : EAR_ERROR_UNKNOWN;
}

static ear_result find_target(const ear_engine *engine, const ear_command_data *command,
                              ear_command_record *record) {
    record->instance = command->instance;
    record->label = command->label;
    record->subject = ear_bank_find(&engine->bank, EAR_SCOPE_EVENT, command->name);
    record->bus = ear_bank_find(&engine->bank, EAR_SCOPE_BUS, command->bus);
    bool is_named = command->name != EAR_NO_ID || command->label != EAR_NO_ID;
    /* The handle of a play that failed is 0. With nothing else given, it must not mean "all". */
    bool needs_instance = !is_named && command->bus == EAR_NO_ID && command->object.bits == 0;
    if ((command->instance.bits != 0 || needs_instance) &&
        !ear_engine_is_playing(engine, command->instance)) {
        return EAR_ERROR_STALE;
    }
    if (is_named && command->label == EAR_NO_ID && record->subject == EAR_NONE) {
        return EAR_ERROR_UNKNOWN;
    }
    return command->bus != EAR_NO_ID ? found(record->bus) : EAR_OK;
}

static ear_result find_switch(const ear_bank *bank, const ear_command_data *command, bool has_value,
                              ear_command_record *record) {
    record->subject = ear_bank_find(bank, EAR_SCOPE_SWITCH, command->name);
    if (record->subject == EAR_LANGUAGE_SWITCH && record->object.bits != 0) {
        return EAR_ERROR_ARGUMENT;
    }
    if (record->subject == EAR_NONE || !has_value) {
        return found(record->subject);
    }
    record->value = ear_bank_find_value(bank, record->subject, command->value);
    return found(record->value);
}

static ear_result find_variable(const ear_bank *bank, const ear_command_data *command,
                                bool has_value, ear_command_record *record) {
    record->subject = ear_bank_find(bank, EAR_SCOPE_PARAMETER, command->name);
    if (record->subject == EAR_NONE) {
        return find_switch(bank, command, has_value, record);
    }
    ear_range range = bank->parameters[record->subject].range;
    record->flags |= EAR_FLAG_PARAMETER;
    record->number = (float)ear_clamp(record->number, range.low, range.high);
    return !has_value || command->has_number ? EAR_OK : EAR_ERROR_ARGUMENT;
}

static ear_result find_reference(const ear_bank *bank, const ear_command_data *command,
                                 ear_command_record *record) {
    if (command->value == EAR_NO_ID) {
        uint32_t group = ear_bank_find(bank, EAR_SCOPE_GROUP, command->name);
        record->subject = group != EAR_NONE ? ear_group_reference(bank, group)
                                            : ear_bank_find(bank, EAR_SCOPE_EVENT, command->name);
        return found(record->subject);
    }
    ear_result result = find_switch(bank, command, true, record);
    if (result == EAR_OK && record->subject == EAR_LANGUAGE_SWITCH) {
        return EAR_ERROR_ARGUMENT; /* only the language that is set is ever needed */
    }
    record->subject = ear_value_reference(bank, record->value);
    return result;
}

/* The event that a signal plays, or EAR_NONE. */
static uint32_t find_signal(const ear_bank *bank, const ear_command_data *command) {
    const char *name = command->data;
    size_t length = command->data_bytes > 0 ? command->data_bytes : strlen(name);
    uint32_t event = ear_bank_find(bank, EAR_SCOPE_SIGNAL, ear_id_of_bytes(name, length));
    for (uint32_t i = 0; event == EAR_NONE && i < bank->header->patterns.count; i++) {
        if (ear_pattern_matches(ear_bank_text(bank, bank->patterns[i].text), name, length)) {
            event = bank->patterns[i].event;
        }
    }
    return event;
}

/* Only a command's first field names anything in the bank. */
static ear_result find_names(const ear_engine *engine, ear_field field,
                             const ear_command_data *command, ear_command_record *record) {
    const ear_bank *bank = &engine->bank;
    switch (field) {
    case EAR_FIELD_EVENT:
        record->subject = ear_bank_find(bank, EAR_SCOPE_EVENT, command->name);
        return found(record->subject);
    case EAR_FIELD_SNAPSHOT:
        record->subject = ear_bank_find(bank, EAR_SCOPE_SNAPSHOT, command->name);
        return found(record->subject);
    case EAR_FIELD_BUS:
        record->bus = ear_bank_find(bank, EAR_SCOPE_BUS, command->bus);
        return found(record->bus);
    case EAR_FIELD_SIGNAL:
        record->subject = find_signal(bank, command);
        return EAR_OK;
    case EAR_FIELD_TARGET:
        return find_target(engine, command, record);
    case EAR_FIELD_SETTING:
    case EAR_FIELD_VARIABLE:
        return find_variable(bank, command, field == EAR_FIELD_SETTING, record);
    case EAR_FIELD_REFERENCE:
        return find_reference(bank, command, record);
    default:
        return EAR_OK;
    }
}

ear_result ear_resolve(const ear_engine *engine, const ear_command_data *command,
                       ear_command_record *record) {
    *record = ear_blank_command(command->type);
    record->frame = command->frame;
    const ear_command_kind *kind = ear_command_kind_of(command->type);
    if (!kind || command->frame < EAR_NOW || command->frame >= EAR_NEVER >> EAR_TICK_BITS) {
        return EAR_ERROR_ARGUMENT;
    }
    for (const ear_field *field = kind->fields; *field != EAR_FIELD_NONE; field++) {
        if (!ear_copy_numbers(*field, command, record)) {
            return EAR_ERROR_ARGUMENT;
        }
    }
    if (record->object.bits != 0 && !ear_handles_is_alive(&engine->objects, record->object.bits)) {
        return EAR_ERROR_STALE;
    }
    return find_names(engine, kind->fields[0], command, record);
}
