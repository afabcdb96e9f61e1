/* A command that was resolved against one bank, for the next. */
#ifndef EAR_COMMAND_TRANSLATE_H
#define EAR_COMMAND_TRANSLATE_H

#include "bank/map.h"
#include "command/record.h"

/* One that names what has gone becomes EAR_RECORD_NOTHING, but a play stays one, with no subject,
 * so that it is refused. Any thread. */
void ear_translate_command(const ear_bank_map *map, ear_command_record *command);

/* Whether it is a load of what has gone, which is still owed its answer. */
static inline bool ear_is_lost_load(const ear_bank_map *map, const ear_command_record *command) {
    return command->type == EAR_COMMAND_LOAD && map->references[command->subject] == EAR_NONE;
}

/* That answer. The reference is the old bank's. */
static inline ear_notice_record ear_lost_load_notice(uint32_t reference) {
    ear_notice_record notice = ear_blank_notice(EAR_NOTICE_REFUSED, EAR_REASON_UNKNOWN);
    notice.reference = reference;
    return notice;
}

#endif
