/* The half of the door that needs no bank: ranges and units. */
#ifndef EAR_ENGINE_NUMBERS_H
#define EAR_ENGINE_NUMBERS_H

#include "command/record.h"
#include "command/table.h"

/* Copies a field's numbers into the record. False if one is not finite, or out of range. */
bool ear_copy_numbers(ear_field field, const ear_command_data *command, ear_command_record *record);

#endif
