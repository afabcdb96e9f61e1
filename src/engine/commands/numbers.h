/* The half of the door that needs no bank: ranges and units. */
#ifndef EAR_ENGINE_COMMANDS_NUMBERS_H
#define EAR_ENGINE_COMMANDS_NUMBERS_H

#include "command/record.h"
#include "command/table.h"

#include <earshot/space.h>
#include <math.h>

/* Copies a field's numbers into the record. False if one is not finite, or out of range. */
bool ear_copy_numbers(ear_field field, const ear_command_data *command, ear_command_record *record);

/* Written so that NaN fails. */
static inline bool ear_is_in_world(ear_vector position) {
    return fabsf(position.x) <= EAR_MAX_METRES && fabsf(position.y) <= EAR_MAX_METRES &&
           fabsf(position.z) <= EAR_MAX_METRES;
}

#endif
