#include "command/table.h"

#include <earshot/save.h>

static const ear_command_kind KINDS[EAR_COMMAND_TYPE_COUNT] = {
    [EAR_COMMAND_PLAY] = {"play",
                          {EAR_FIELD_EVENT, EAR_FIELD_ON, EAR_FIELD_AS, EAR_FIELD_VOLUME,
                           EAR_FIELD_PITCH, EAR_FIELD_FADE, EAR_FIELD_SHAPE, EAR_FIELD_FROM,
                           EAR_FIELD_PLAY_SYNC, EAR_FIELD_LOOP, EAR_FIELD_DISTANCE}},
    [EAR_COMMAND_STOP] = {"stop",
                          {EAR_FIELD_TARGET, EAR_FIELD_TARGET_BUS, EAR_FIELD_ON, EAR_FIELD_FADE,
                           EAR_FIELD_SHAPE}},
    [EAR_COMMAND_PAUSE] = {"pause", {EAR_FIELD_TARGET, EAR_FIELD_TARGET_BUS, EAR_FIELD_ON}},
    [EAR_COMMAND_RESUME] = {"resume", {EAR_FIELD_TARGET, EAR_FIELD_TARGET_BUS, EAR_FIELD_ON}},
    [EAR_COMMAND_RELEASE] = {"release",
                             {EAR_FIELD_TARGET, EAR_FIELD_TARGET_BUS, EAR_FIELD_ON,
                              EAR_FIELD_RELEASE_SYNC}},
    [EAR_COMMAND_SEEK] = {"seek",
                          {EAR_FIELD_TARGET, EAR_FIELD_TIME, EAR_FIELD_TARGET_BUS, EAR_FIELD_ON}},
    [EAR_COMMAND_SET] = {"set", {EAR_FIELD_SETTING, EAR_FIELD_ON}},
    [EAR_COMMAND_UNSET] = {"unset", {EAR_FIELD_VARIABLE, EAR_FIELD_ON}},
    [EAR_COMMAND_REMOVE] = {"remove", {EAR_FIELD_OBJECT}},
    [EAR_COMMAND_LOAD] = {"load", {EAR_FIELD_REFERENCE}},
    [EAR_COMMAND_UNLOAD] = {"unload", {EAR_FIELD_REFERENCE}},
    [EAR_COMMAND_REPORT] = {"report", {EAR_FIELD_NONE}},
    [EAR_COMMAND_MUSIC] = {"music",
                           {EAR_FIELD_EVENT, EAR_FIELD_FADE, EAR_FIELD_SHAPE, EAR_FIELD_LAYER}},
    [EAR_COMMAND_FINISH] = {"finish",
                            {EAR_FIELD_TARGET, EAR_FIELD_CUE, EAR_FIELD_TARGET_BUS, EAR_FIELD_ON}},
    [EAR_COMMAND_TUNE] = {"tune",
                          {EAR_FIELD_TARGET, EAR_FIELD_TARGET_BUS, EAR_FIELD_ON, EAR_FIELD_VOLUME,
                           EAR_FIELD_PITCH}},
    [EAR_COMMAND_MOVE] = {"move",
                          {EAR_FIELD_OBJECT, EAR_FIELD_POSITION, EAR_FIELD_FORWARD,
                           EAR_FIELD_VELOCITY}},
    [EAR_COMMAND_LISTENER] = {"listener",
                              {EAR_FIELD_POSITION, EAR_FIELD_FORWARD, EAR_FIELD_UP,
                               EAR_FIELD_VELOCITY}},
    [EAR_COMMAND_OCCLUDE] = {"occlude", {EAR_FIELD_OBJECT, EAR_FIELD_AMOUNT}},
    [EAR_COMMAND_VOLUME] = {"volume", {EAR_FIELD_BUS, EAR_FIELD_LEVEL}},
    [EAR_COMMAND_SNAPSHOT] = {"snapshot",
                              {EAR_FIELD_SNAPSHOT, EAR_FIELD_STATE, EAR_FIELD_FADE,
                               EAR_FIELD_SHAPE}},
    [EAR_COMMAND_MONO] = {"mono", {EAR_FIELD_STATE}},
    [EAR_COMMAND_SIGNAL] = {"signal", {EAR_FIELD_SIGNAL, EAR_FIELD_ON}},
    [EAR_COMMAND_CALIBRATE] = {"calibrate", {EAR_FIELD_OFFSET, EAR_FIELD_DELAY}},
    [EAR_COMMAND_SAVE] = {"save", {EAR_FIELD_FILE, EAR_FIELD_PARTS}},
    [EAR_COMMAND_RESTORE] = {"restore", {EAR_FIELD_FILE}},
};

const ear_command_kind *ear_command_kind_of(ear_command_type type) {
    return (unsigned)type < EAR_COMMAND_TYPE_COUNT ? &KINDS[type] : NULL;
}

ear_command_data ear_default_command(ear_command_type type) {
    return (ear_command_data){.type = type,
                              .frame = EAR_NOW,
                              .name = EAR_NO_ID,
                              .value = EAR_NO_ID,
                              .label = EAR_NO_ID,
                              .bus = EAR_NO_ID,
                              .fade_s = EAR_DEFAULT_FADE,
                              .index = type == EAR_COMMAND_SAVE ? EAR_SAVE_ALL : 0};
}
