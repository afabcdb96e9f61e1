#include "engine/resolve.h"

#include "bank/reference.h"
#include "command/table.h"

#include <float.h>

/* Written so that NaN fails. */
static bool within(double value, double low, double high) {
    return value >= low && value <= high;
}

static bool read_numbers(const ear_command_data *command, unsigned fields,
                         ear_command_record *record) {
    if (fields & EAR_FIELD_TIME) {
        double earliest_s = command->type == EAR_COMMAND_PLAY ? -EAR_MAX_TIME_S : 0;
        if (!within(command->time_s, earliest_s, EAR_MAX_TIME_S)) {
            return false;
        }
        record->time_ticks = ear_ticks_of_seconds(command->time_s);
    }
    if ((fields & EAR_FIELD_FADE) && command->fade_s != EAR_DEFAULT_FADE) {
        if (!within(command->fade_s, 0, EAR_MAX_TIME_S)) {
            return false;
        }
        record->fade_frames = ear_nearest_frame(ear_ticks_of_seconds(command->fade_s));
    }
    if (fields & EAR_FIELD_PLAY) {
        record->label = command->label;
        record->flags |= command->loop ? EAR_FLAG_LOOP : 0;
        record->volume_db = command->volume_db;
        record->pitch_st = command->pitch_st;
    }
    ear_sync sync = fields & EAR_FIELD_SYNC ? command->sync : EAR_SYNC_DEFAULT;
    record->sync = (uint8_t)sync;
    record->object = fields & EAR_FIELD_OBJECT ? command->object : EAR_GLOBAL;
    return command->frame >= EAR_NOW && command->frame < EAR_NEVER >> EAR_TICK_BITS &&
           (unsigned)sync <= EAR_SYNC_END && within(record->volume_db, -FLT_MAX, EAR_MAX_GAIN_DB) &&
           within(record->pitch_st, -EAR_MAX_PITCH_ST, EAR_MAX_PITCH_ST);
}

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
        !ear_handles_is_alive(&engine->plays, command->instance.bits)) {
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

ear_result ear_resolve(const ear_engine *engine, const ear_command_data *command,
                       ear_command_record *record) {
    *record = (ear_command_record){.type = (uint8_t)command->type,
                                   .frame = command->frame,
                                   .subject = EAR_NONE,
                                   .value = EAR_NONE,
                                   .bus = EAR_NONE,
                                   .label = EAR_NO_ID,
                                   .fade_frames = EAR_NO_FADE};
    const ear_command_kind *kind = ear_command_kind_of(command->type);
    if (!kind || !read_numbers(command, kind->fields, record) ||
        (command->type == EAR_COMMAND_REMOVE && record->object.bits == 0)) {
        return EAR_ERROR_ARGUMENT;
    }
    if (record->object.bits != 0 && !ear_handles_is_alive(&engine->objects, record->object.bits)) {
        return EAR_ERROR_STALE;
    }
    switch (kind->subject) {
    case EAR_SUBJECT_EVENT:
        record->subject = ear_bank_find(&engine->bank, EAR_SCOPE_EVENT, command->name);
        return found(record->subject);
    case EAR_SUBJECT_TARGET:
        return find_target(engine, command, record);
    case EAR_SUBJECT_SWITCH:
    case EAR_SUBJECT_VALUE:
        return find_switch(&engine->bank, command, kind->subject == EAR_SUBJECT_VALUE, record);
    case EAR_SUBJECT_REFERENCE:
        return find_reference(&engine->bank, command, record);
    default:
        return EAR_OK;
    }
}
