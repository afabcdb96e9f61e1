#include "replay/sound_inputs.h"

#include "bank/reference.h"

#include <earshot/earshot.h>
#include <math.h>

static bool within(double value, double most) {
    return fabs(value) <= most;
}

static bool vector_within(ear_vector vector, double most) {
    return within(vector.x, most) && within(vector.y, most) && within(vector.z, most);
}

static bool optional(uint32_t index, uint32_t count) {
    return index == EAR_NONE || index < count;
}

static bool value_is_sound(const ear_bank *bank, const ear_command_record *command) {
    if (command->flags & EAR_FLAG_PARAMETER) {
        return command->subject < bank->header->parameters.count;
    }
    return command->subject < bank->header->switches.count &&
           (command->type == EAR_COMMAND_UNSET ||
            (command->value < bank->header->values.count &&
             bank->values[command->value].owner == command->subject));
}

static bool subject_is_sound(const ear_bank *bank, const ear_command_record *command) {
    const ear_bank_header *header = bank->header;
    switch (command->type) {
    case EAR_COMMAND_SET:
    case EAR_COMMAND_UNSET:
        return value_is_sound(bank, command);
    case EAR_COMMAND_LOAD:
    case EAR_COMMAND_UNLOAD:
        return command->subject < ear_reference_count(bank);
    case EAR_COMMAND_SNAPSHOT:
        return command->subject < header->snapshots.count;
    case EAR_COMMAND_VOLUME:
        return command->bus != EAR_NONE && command->number >= 0 &&
               command->number <= EAR_MAX_SLIDER;
    case EAR_COMMAND_REMOVE:
        return ear_slot_of(command->object.bits) != 0;
    case EAR_RECORD_CUES:
        return command->subject < header->timelines.count && command->value < EAR_CUE_LIST_SLOTS;
    default:
        return optional(command->subject, header->events.count);
    }
}

static bool numbers_are_sound(const ear_command_record *command) {
    if (command->type == EAR_COMMAND_MOVE || command->type == EAR_COMMAND_LISTENER) {
        return vector_within(command->position, EAR_MAX_METRES) &&
               vector_within(command->forward, 2) && vector_within(command->up, 2) &&
               vector_within(command->velocity, EAR_MAX_METRES);
    }
    ear_ticks longest = ear_ticks_of_seconds(EAR_MAX_TIME_S);
    return command->time_ticks >= -longest && command->time_ticks <= longest &&
           command->fade_frames >= EAR_NO_FADE &&
           command->fade_frames <= ear_nearest_frame(longest) && isfinite(command->volume_db) &&
           within(command->pitch_st, EAR_MAX_PITCH_ST) && isfinite(command->near_m) &&
           isfinite(command->far_m) && isfinite(command->number);
}

bool command_is_sound(const ear_bank *bank, const ear_mailbox *mailbox,
                      const ear_command_record *command) {
    return command->type < EAR_RECORD_TYPE_COUNT && command->sync <= EAR_SYNC_BAR &&
           command->shape <= EAR_SHAPE_DECIBELS &&
           optional(command->bus, bank->header->buses.count) &&
           ear_slot_of(command->object.bits) < mailbox->object_slots &&
           (command->object.bits == 0 || ear_slot_of(command->object.bits) != 0) &&
           numbers_are_sound(command) && subject_is_sound(bank, command);
}

bool read_cue_list(const void *block, size_t length, ear_cue_list *list) {
    const uint32_t *counts = block;
    if (length < 2 * sizeof *counts || length != (2 + (uint64_t)counts[1]) * sizeof *counts +
                                                     (uint64_t)counts[0] * sizeof *list->cues) {
        return false;
    }
    const ear_bank_cue *cues = (const void *)(counts + 2);
    *list = (ear_cue_list){cues, (const void *)(cues + counts[0]), counts[0], counts[1]};
    ear_ticks longest = ear_ticks_of_seconds(EAR_MAX_TIME_S);
    bool is_sound = true;
    for (uint32_t i = 0; i < list->count; i++) {
        is_sound = is_sound && cues[i].at_ticks >= (i > 0 ? cues[i - 1].at_ticks : 0) &&
                   cues[i].at_ticks <= longest && cues[i].length_ticks >= EAR_OPEN_CUE &&
                   cues[i].length_ticks <= longest;
    }
    for (uint32_t i = 0; i < list->end_count; i++) {
        is_sound = is_sound && list->ends[i] < list->count;
    }
    return is_sound;
}
