/* The lines of `do` nodes, which playback obeys without the checks that a game's commands get. */
#include "bank/checks.h"
#include "bank/reference.h"

static bool has_target(const ear_bank *bank, const ear_bank_command *command) {
    return optional(command->subject, COUNT(events));
}

static bool setting_ok(const ear_bank *bank, const ear_bank_command *command) {
    if (command->flags & EAR_FLAG_PARAMETER) {
        return command->subject != EAR_DISTANCE_PARAMETER && command->subject < COUNT(parameters);
    }
    return command->subject < COUNT(switches) &&
           (command->type == EAR_COMMAND_UNSET ||
            is_value_of(bank, command->value, command->subject));
}

static bool operands_ok(const ear_bank *bank, const ear_bank_command *command) {
    switch (command->type) {
    case EAR_COMMAND_PLAY:
    case EAR_COMMAND_MUSIC:
        return command->subject < COUNT(events) && play_sync_ok(command->sync) &&
               optional(command->value, COUNT(text));
    case EAR_COMMAND_STOP:
    case EAR_COMMAND_PAUSE:
    case EAR_COMMAND_RESUME:
    case EAR_COMMAND_TUNE:
        return has_target(bank, command);
    case EAR_COMMAND_RELEASE:
        return has_target(bank, command) && command->sync <= EAR_SYNC_END;
    case EAR_COMMAND_SEEK:
        return has_target(bank, command) && command->time_ticks >= 0;
    case EAR_COMMAND_FINISH:
        return has_target(bank, command) && command->value != EAR_NONE;
    case EAR_COMMAND_SET:
    case EAR_COMMAND_UNSET:
        return setting_ok(bank, command);
    case EAR_COMMAND_LOAD:
    case EAR_COMMAND_UNLOAD:
        return command->subject < ear_reference_count(bank);
    case EAR_COMMAND_VOLUME:
        return command->bus != EAR_NONE &&
               between(command->number, 0, ear_gain_of_db(EAR_MAX_GAIN_DB / 2));
    case EAR_COMMAND_SNAPSHOT:
        return command->subject < COUNT(snapshots);
    default:
        return command->type == EAR_COMMAND_MONO || command->type == EAR_COMMAND_REPORT;
    }
}

static bool times_of_command_ok(const ear_bank_command *command) {
    ear_ticks most_ticks = ear_ticks_of_seconds(EAR_MAX_TIME_S);
    return command->time_ticks >= -most_ticks && command->time_ticks <= most_ticks &&
           command->fade_frames >= EAR_NO_FADE &&
           command->fade_frames <= ear_nearest_frame(most_ticks);
}

static bool command_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_command *command = &bank->commands[index];
    return command->flags <= EAR_BANK_FLAGS && command->sync <= EAR_SYNC_BAR &&
           shape_ok(command->shape) && optional(command->bus, COUNT(buses)) &&
           between(command->number, -FLT_MAX, FLT_MAX) && times_of_command_ok(command) &&
           gain_ok(command->volume_db) &&
           between(command->pitch_st, -EAR_MAX_PITCH_ST, EAR_MAX_PITCH_ST) &&
           distance_ok(command->near_m, command->far_m) && operands_ok(bank, command);
}

bool ear_check_commands(const ear_bank *bank) {
    return all_ok(bank, COUNT(commands), command_ok);
}
