#include "engine/commands/numbers.h"

#include <earshot/earshot.h>
#include <float.h>
#include <math.h>

/* Written so that NaN fails. */
static bool within(double value, double low, double high) {
    return value >= low && value <= high;
}

static bool copy_float(float value, double low, double high, float *into) {
    *into = value;
    return within(value, low, high);
}

static bool copy_index(uint32_t index, uint32_t low, uint32_t high, ear_command_record *record) {
    record->value = index;
    return index >= low && index <= high;
}

static bool copy_flag(bool is_set, uint16_t flag, ear_command_record *record) {
    record->flags |= is_set ? flag : 0;
    return true;
}

static bool copy_time(double time_s, double earliest_s, ear_command_record *record) {
    if (!within(time_s, earliest_s, EAR_MAX_TIME_S)) {
        return false;
    }
    record->time_ticks = ear_ticks_of_seconds(time_s);
    return true;
}

static bool copy_fade(double fade_s, ear_command_record *record) {
    if (!within(fade_s, 0, EAR_MAX_TIME_S)) {
        return fade_s == EAR_DEFAULT_FADE;
    }
    record->fade_frames = ear_nearest_frame(ear_ticks_of_seconds(fade_s));
    return true;
}

static bool copy_distance(const ear_command_data *command, ear_command_record *record) {
    if (command->far_m == 0) {
        return within(command->near_m, 0, EAR_MAX_METRES);
    }
    record->near_m = command->near_m;
    record->far_m = command->far_m;
    return command->near_m > 0 && command->near_m < command->far_m &&
           command->far_m <= EAR_MAX_METRES;
}

static bool copy_vector(ear_vector vector, double most, ear_vector *into) {
    *into = vector;
    return within(vector.x, -most, most) && within(vector.y, -most, most) &&
           within(vector.z, -most, most);
}

/* The vectors share their room with the record's other numbers, so the first clears the rest. */
static bool copy_position(ear_vector position, ear_command_record *record) {
    record->forward = record->up = record->velocity = (ear_vector){0};
    record->position = position;
    return ear_is_in_world(position);
}

static bool copy_direction(ear_vector direction, ear_vector *into) {
    if (!copy_vector(direction, FLT_MAX, into)) {
        return false;
    }
    double x = direction.x;
    double y = direction.y;
    double z = direction.z;
    double length = sqrt(x * x + y * y + z * z);
    if (length > 0) {
        *into = (ear_vector){(float)(x / length), (float)(y / length), (float)(z / length)};
    }
    return true;
}

static bool copy_velocity(const ear_command_data *command, ear_command_record *record) {
    copy_flag(command->has_velocity, EAR_FLAG_VELOCITY, record);
    return !command->has_velocity ||
           copy_vector(command->velocity, EAR_MAX_METRES, &record->velocity);
}

bool ear_copy_numbers(ear_field field, const ear_command_data *command,
                      ear_command_record *record) {
    switch (field) {
    case EAR_FIELD_OBJECT:
    case EAR_FIELD_ON:
        record->object = command->object;
        return command->type != EAR_COMMAND_REMOVE || command->object.bits != 0;
    case EAR_FIELD_AS:
        record->label = command->label;
        return true;
    case EAR_FIELD_SETTING:
        return !command->has_number ||
               copy_float(command->number, -FLT_MAX, FLT_MAX, &record->number);
    case EAR_FIELD_SIGNAL:
        return command->data != NULL;
    case EAR_FIELD_TIME:
        return copy_time(command->time_s, 0, record);
    case EAR_FIELD_DELAY:
    case EAR_FIELD_FROM:
        return copy_time(command->time_s, -EAR_MAX_TIME_S, record);
    case EAR_FIELD_FADE:
        return copy_fade(command->fade_s, record);
    case EAR_FIELD_CUE:
        return copy_index(command->index, 0, EAR_NONE - 1, record);
    case EAR_FIELD_OFFSET:
        return copy_index(command->index, EAR_OFFSET_AUDIO, EAR_OFFSET_VIDEO, record);
    case EAR_FIELD_PARTS:
        return copy_index(command->index, EAR_SAVE_OPTIONS, EAR_SAVE_ALL, record);
    case EAR_FIELD_AMOUNT:
        return copy_float(command->number, 0, 1, &record->number);
    case EAR_FIELD_LEVEL:
        return copy_float(command->number, 0, EAR_MAX_SLIDER, &record->number);
    case EAR_FIELD_VOLUME:
        return copy_float(command->volume_db, -FLT_MAX, EAR_MAX_GAIN_DB, &record->volume_db);
    case EAR_FIELD_PITCH:
        return copy_float(command->pitch_st, -EAR_MAX_PITCH_ST, EAR_MAX_PITCH_ST,
                          &record->pitch_st);
    case EAR_FIELD_DISTANCE:
        return copy_distance(command, record);
    case EAR_FIELD_POSITION:
        return copy_position(command->position, record);
    case EAR_FIELD_FORWARD:
        return copy_direction(command->forward, &record->forward);
    case EAR_FIELD_UP:
        return copy_direction(command->up, &record->up);
    case EAR_FIELD_VELOCITY:
        return copy_velocity(command, record);
    case EAR_FIELD_STATE:
        return copy_flag(command->on, EAR_FLAG_ON, record);
    case EAR_FIELD_LOOP:
        return copy_flag(command->loop, EAR_FLAG_LOOP, record);
    case EAR_FIELD_LAYER:
        return copy_flag(command->layer, EAR_FLAG_LAYER, record);
    case EAR_FIELD_SHAPE:
        record->shape = (uint8_t)command->shape;
        return (unsigned)command->shape <= EAR_SHAPE_DECIBELS;
    case EAR_FIELD_PLAY_SYNC:
        record->sync = (uint8_t)command->sync;
        return (unsigned)command->sync <= EAR_SYNC_BAR && command->sync != EAR_SYNC_END;
    case EAR_FIELD_RELEASE_SYNC:
        record->sync = (uint8_t)command->sync;
        return (unsigned)command->sync <= EAR_SYNC_END;
    default:
        return true;
    }
}
