/* A command that was resolved against one bank, for the next. */
#ifndef EAR_COMMAND_TRANSLATE_H
#define EAR_COMMAND_TRANSLATE_H

#include "bank/map.h"
#include "command/record.h"

/* One that names what has gone becomes EAR_RECORD_NOTHING, but a play stays one, with no subject,
 * so that it is refused. Any thread. */
void ear_translate_command(const ear_bank_map *map, ear_command_record *command);

#endif
