/* The one table of commands. A row lists a command's fields, and everything else follows from it:
 * the text form and its usage (text/syntax.h), and what ear_send reads and checks. */
#ifndef EAR_COMMAND_TABLE_H
#define EAR_COMMAND_TABLE_H

#include <earshot/commands.h>

/* Each stands for the members of ear_command_data beside it. */
typedef enum ear_field {
    EAR_FIELD_NONE,

    /* Arguments, which text gives in order. */
    EAR_FIELD_EVENT,     /* name */
    EAR_FIELD_TARGET,    /* name, label, instance */
    EAR_FIELD_SETTING,   /* name, and value or number */
    EAR_FIELD_VARIABLE,  /* name: a switch or a parameter */
    EAR_FIELD_REFERENCE, /* name, value */
    EAR_FIELD_SNAPSHOT,  /* name */
    EAR_FIELD_SIGNAL,    /* data */
    EAR_FIELD_BUS,       /* bus */
    EAR_FIELD_OBJECT,    /* object */
    EAR_FIELD_TIME,      /* time_s, not negative */
    EAR_FIELD_CUE,       /* index */
    EAR_FIELD_POSITION,  /* position */
    EAR_FIELD_FORWARD,   /* forward */
    EAR_FIELD_AMOUNT,    /* number, 0 to 1 */
    EAR_FIELD_LEVEL,     /* number, a slider's */
    EAR_FIELD_STATE,     /* on */
    EAR_FIELD_OFFSET,    /* index */
    EAR_FIELD_DELAY,     /* time_s */
    EAR_FIELD_FILE,      /* nothing: only text has files */
    EAR_FIELD_PARTS,     /* index */

    /* Options, which text gives by key. */
    EAR_FIELD_ON,           /* object */
    EAR_FIELD_TARGET_BUS,   /* bus */
    EAR_FIELD_AS,           /* label */
    EAR_FIELD_VOLUME,       /* volume_db */
    EAR_FIELD_PITCH,        /* pitch_st */
    EAR_FIELD_FADE,         /* fade_s */
    EAR_FIELD_SHAPE,        /* shape */
    EAR_FIELD_FROM,         /* time_s */
    EAR_FIELD_PLAY_SYNC,    /* sync */
    EAR_FIELD_RELEASE_SYNC, /* sync */
    EAR_FIELD_LOOP,         /* loop */
    EAR_FIELD_LAYER,        /* layer */
    EAR_FIELD_DISTANCE,     /* near_m, far_m */
    EAR_FIELD_UP,           /* up */
    EAR_FIELD_VELOCITY,     /* velocity, has_velocity */
    EAR_FIELD_COUNT
} ear_field;

#define EAR_MAX_FIELDS 11

static inline bool ear_is_argument(ear_field field) {
    return field != EAR_FIELD_NONE && field < EAR_FIELD_ON;
}

typedef struct ear_command_kind {
    const char *word;
    ear_field fields[EAR_MAX_FIELDS + 1]; /* the arguments first, up to EAR_FIELD_NONE */
} ear_command_kind;

/* Any thread. NULL for a type out of range. */
const ear_command_kind *ear_command_kind_of(ear_command_type type);

#endif
