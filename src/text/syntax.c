#include "text/syntax.h"

#include "text/fields.h"

#include <stdio.h>
#include <string.h>

static const ear_syntax SYNTAX[EAR_FIELD_COUNT] = {
    [EAR_FIELD_EVENT] = {NULL, "EVENT", .read = ear_field_name},
    [EAR_FIELD_TARGET] = {NULL, "TARGET", .read = ear_field_target, .is_optional = true},
    [EAR_FIELD_SETTING] = {NULL, "NAME=VALUE", .read = ear_field_setting, .form = EAR_FORM_PAIR},
    [EAR_FIELD_VARIABLE] = {NULL, "NAME", .read = ear_field_name},
    [EAR_FIELD_REFERENCE] = {NULL, "EVENT|GROUP|SWITCH=VALUE", .read = ear_field_name,
                             .form = EAR_FORM_EITHER},
    [EAR_FIELD_SNAPSHOT] = {NULL, "NAME", .read = ear_field_name},
    [EAR_FIELD_SIGNAL] = {NULL, "NAME", .read = ear_field_signal},
    [EAR_FIELD_BUS] = {NULL, "BUS", .read = ear_field_bus},
    [EAR_FIELD_OBJECT] = {NULL, "OBJECT", .read = ear_field_object},
    [EAR_FIELD_TIME] = {NULL, "TIME", .read = ear_field_time},
    [EAR_FIELD_CUE] = {NULL, "INDEX", .read = ear_field_cue},
    [EAR_FIELD_POSITION] = {NULL, "X Y Z", .read = ear_field_position},
    [EAR_FIELD_FORWARD] = {NULL, "[FX FY FZ]", .read = ear_field_forward, .is_optional = true},
    [EAR_FIELD_AMOUNT] = {NULL, "AMOUNT", .read = ear_field_amount},
    [EAR_FIELD_LEVEL] = {NULL, "LEVEL", .read = ear_field_level},
    [EAR_FIELD_STATE] = {NULL, "on|off", .read = ear_field_state},
    [EAR_FIELD_OFFSET] = {NULL, "audio|input|video", .read = ear_field_offset},
    [EAR_FIELD_DELAY] = {NULL, "TIME", .read = ear_field_signed_time},
    [EAR_FIELD_FILE] = {NULL, "FILE", .read = ear_field_file, .form = EAR_FORM_EITHER},
    [EAR_FIELD_PARTS] = {NULL, "[options|game]", .read = ear_field_parts, .is_optional = true},

    [EAR_FIELD_ON] = {"on", "[on=OBJECT]", .read = ear_field_object},
    [EAR_FIELD_TARGET_BUS] = {"bus", NULL, .read = ear_field_bus},
    [EAR_FIELD_AS] = {"as", "[as=NAME]", .read = ear_field_label},
    [EAR_FIELD_VOLUME] = {"volume", "[volume=GAIN]", .read = ear_field_volume},
    [EAR_FIELD_PITCH] = {"pitch", "[pitch=PITCH]", .read = ear_field_pitch},
    [EAR_FIELD_FADE] = {"fade", "[fade=TIME]", .read = ear_field_fade},
    [EAR_FIELD_SHAPE] = {"shape", "[shape=SHAPE]", .read = ear_field_shape},
    [EAR_FIELD_FROM] = {"from", "[from=TIME]", .read = ear_field_signed_time},
    [EAR_FIELD_PLAY_SYNC] = {"sync", "[sync=now|beat|bar]", .read = ear_field_play_sync},
    [EAR_FIELD_RELEASE_SYNC] = {"sync", "[sync=now|end]", .read = ear_field_release_sync},
    [EAR_FIELD_LOOP] = {"loop", "[loop]", .read = ear_field_loop, .form = EAR_FORM_FLAG},
    [EAR_FIELD_LAYER] = {"layer", "[layer]", .read = ear_field_layer, .form = EAR_FORM_FLAG},
    [EAR_FIELD_DISTANCE] = {"distance", "[distance=NEAR,FAR]", .read = ear_field_distance},
    [EAR_FIELD_UP] = {"up", "[up=X,Y,Z]", .read = ear_field_up},
    [EAR_FIELD_VELOCITY] = {"velocity", "[velocity=X,Y,Z]", .read = ear_field_velocity},
};

const ear_syntax *ear_syntax_of(ear_field field) {
    return &SYNTAX[field];
}

ear_command_type ear_find_command(ear_slice word) {
    ear_command_type type = 0;
    while (type < EAR_COMMAND_TYPE_COUNT && !ear_slice_is(word, ear_command_kind_of(type)->word)) {
        type++;
    }
    return type;
}

ear_message ear_usage_of(ear_command_type type) {
    const ear_command_kind *kind = ear_command_kind_of(type);
    ear_message usage;
    snprintf(usage.text, sizeof usage.text, "%s", kind->word);
    for (const ear_field *field = kind->fields; *field != EAR_FIELD_NONE; field++) {
        size_t length = strlen(usage.text);
        if (SYNTAX[*field].usage) {
            snprintf(usage.text + length, sizeof usage.text - length, " %s", SYNTAX[*field].usage);
        }
    }
    return usage;
}
