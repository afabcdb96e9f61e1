/* The one table of commands: what each is called, and which fields of ear_command_data it reads. */
#ifndef EAR_COMMAND_TABLE_H
#define EAR_COMMAND_TABLE_H

#include <earshot/commands.h>

/* What `name`, and perhaps `value`, must be. */
typedef enum ear_subject {
    EAR_SUBJECT_NONE,
    EAR_SUBJECT_EVENT,
    EAR_SUBJECT_TARGET,
    EAR_SUBJECT_SWITCH,
    EAR_SUBJECT_VALUE,
    EAR_SUBJECT_REFERENCE,
} ear_subject;

enum {
    EAR_FIELD_OBJECT = 1 << 0,
    EAR_FIELD_TIME = 1 << 1,
    EAR_FIELD_FADE = 1 << 2,
    EAR_FIELD_SYNC = 1 << 3,
    EAR_FIELD_PLAY = 1 << 4, /* label, volume_db, pitch_st and loop */
};

typedef struct ear_command_kind {
    const char *word;
    ear_subject subject;
    unsigned fields;
} ear_command_kind;

/* Any thread. NULL for a type out of range. */
const ear_command_kind *ear_command_kind_of(ear_command_type type);

#endif
