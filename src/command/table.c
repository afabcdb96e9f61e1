#include "command/table.h"

const ear_command_kind *ear_command_kind_of(ear_command_type type) {
    static const ear_command_kind kinds[EAR_COMMAND_TYPE_COUNT] = {
        [EAR_COMMAND_PLAY] = {"play", EAR_SUBJECT_EVENT,
                              EAR_FIELD_OBJECT | EAR_FIELD_PLAY | EAR_FIELD_TIME | EAR_FIELD_FADE},
        [EAR_COMMAND_STOP] = {"stop", EAR_SUBJECT_TARGET, EAR_FIELD_OBJECT | EAR_FIELD_FADE},
        [EAR_COMMAND_PAUSE] = {"pause", EAR_SUBJECT_TARGET, EAR_FIELD_OBJECT},
        [EAR_COMMAND_RESUME] = {"resume", EAR_SUBJECT_TARGET, EAR_FIELD_OBJECT},
        [EAR_COMMAND_RELEASE] = {"release", EAR_SUBJECT_TARGET, EAR_FIELD_OBJECT | EAR_FIELD_SYNC},
        [EAR_COMMAND_SEEK] = {"seek", EAR_SUBJECT_TARGET, EAR_FIELD_OBJECT | EAR_FIELD_TIME},
        [EAR_COMMAND_SET] = {"set", EAR_SUBJECT_VALUE, EAR_FIELD_OBJECT},
        [EAR_COMMAND_UNSET] = {"unset", EAR_SUBJECT_SWITCH, EAR_FIELD_OBJECT},
        [EAR_COMMAND_REMOVE] = {"remove", EAR_SUBJECT_NONE, EAR_FIELD_OBJECT},
        [EAR_COMMAND_LOAD] = {"load", EAR_SUBJECT_REFERENCE, 0},
        [EAR_COMMAND_UNLOAD] = {"unload", EAR_SUBJECT_REFERENCE, 0},
        [EAR_COMMAND_REPORT] = {"report", EAR_SUBJECT_NONE, 0},
    };
    return (unsigned)type < EAR_COMMAND_TYPE_COUNT ? &kinds[type] : NULL;
}

ear_command_data ear_default_command(ear_command_type type) {
    return (ear_command_data){.type = type,
                              .frame = EAR_NOW,
                              .name = EAR_NO_ID,
                              .value = EAR_NO_ID,
                              .label = EAR_NO_ID,
                              .bus = EAR_NO_ID,
                              .fade_s = EAR_DEFAULT_FADE};
}
