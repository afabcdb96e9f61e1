#include "text/fields.h"

#include "base/maths.h"

#include <earshot/earshot.h>
#include <float.h>

#define GLOBAL_OBJECT "global"
#define MAX_SLIDER_DB 12

bool ear_field_name(ear_reading *reading) {
    ear_parsed_command *parsed = reading->parsed;
    const ear_word *word = &reading->word;
    if (word->key.length == 0) {
        return ear_read_name(reading, word->value, &parsed->name, &parsed->data.name);
    }
    return ear_read_name(reading, word->key, &parsed->name, &parsed->data.name) &&
           ear_read_name(reading, word->value, &parsed->value, &parsed->data.value);
}

bool ear_field_label(ear_reading *reading) {
    ear_parsed_command *parsed = reading->parsed;
    return ear_read_name(reading, reading->word.value, &parsed->label, &parsed->data.label);
}

bool ear_field_target(ear_reading *reading) {
    return ear_field_name(reading) && ear_field_label(reading);
}

/* Only the bank knows whether the name is a switch or a parameter, so this reads it both ways. */
bool ear_field_setting(ear_reading *reading) {
    ear_command_data *data = &reading->parsed->data;
    double number = 0;
    ear_message ignored;
    data->has_number =
        ear_read_quantity(reading->word.value, EAR_QUANTITY_NUMBER, &number, &ignored);
    data->number = (float)ear_clamp(number, -FLT_MAX, FLT_MAX);
    return ear_field_name(reading);
}

bool ear_field_signal(ear_reading *reading) {
    reading->parsed->data.data = reading->word.value.start;
    reading->parsed->data.data_bytes = reading->word.value.length;
    return ear_field_name(reading);
}

bool ear_field_bus(ear_reading *reading) {
    ear_parsed_command *parsed = reading->parsed;
    return ear_read_name(reading, reading->word.value, &parsed->bus, &parsed->data.bus);
}

bool ear_field_object(ear_reading *reading) {
    ear_parsed_command *parsed = reading->parsed;
    ear_id unused = EAR_NO_ID;
    parsed->on_global = ear_slice_is(reading->word.value, GLOBAL_OBJECT);
    return parsed->on_global ||
           ear_read_name(reading, reading->word.value, &parsed->object, &unused);
}

/* An `=` in a path is part of it. */
bool ear_field_file(ear_reading *reading) {
    const ear_word *word = &reading->word;
    const char *start = word->key.length > 0 ? word->key.start : word->value.start;
    reading->parsed->file =
        (ear_slice){start, (size_t)(word->value.start - start) + word->value.length};
    return true;
}

bool ear_field_signed_time(ear_reading *reading) {
    return ear_read_amount(reading, EAR_QUANTITY_SECONDS, &reading->parsed->data.time_s);
}

bool ear_field_time(ear_reading *reading) {
    return ear_field_signed_time(reading) &&
           (reading->parsed->data.time_s >= 0 ||
            ear_fail(reading->why, "the time cannot be negative"));
}

bool ear_field_fade(ear_reading *reading) {
    double *fade_s = &reading->parsed->data.fade_s;
    return ear_read_amount(reading, EAR_QUANTITY_SECONDS, fade_s) &&
           (*fade_s >= 0 || ear_fail(reading->why, "a fade cannot be negative"));
}

static bool read_float(ear_reading *reading, ear_quantity quantity, float *into) {
    double amount = 0;
    bool is_read = ear_read_amount(reading, quantity, &amount);
    *into = (float)ear_clamp(amount, -FLT_MAX, FLT_MAX);
    return is_read;
}

bool ear_field_volume(ear_reading *reading) {
    return read_float(reading, EAR_QUANTITY_DECIBELS, &reading->parsed->data.volume_db);
}

bool ear_field_pitch(ear_reading *reading) {
    return read_float(reading, EAR_QUANTITY_SEMITONES, &reading->parsed->data.pitch_st);
}

bool ear_field_cue(ear_reading *reading) {
    double index = 0;
    if (!ear_read_amount(reading, EAR_QUANTITY_NUMBER, &index)) {
        return false;
    }
    reading->parsed->data.index = (uint32_t)ear_clamp(index, 0, EAR_NONE - 1);
    return reading->parsed->data.index == index ||
           ear_fail(reading->why, "a cue's index is a whole number, from 0");
}

bool ear_field_amount(ear_reading *reading) {
    float *amount = &reading->parsed->data.number;
    return read_float(reading, EAR_QUANTITY_NUMBER, amount) &&
           ((*amount >= 0 && *amount <= 1) ||
            ear_fail(reading->why, "the amount must be from 0 to 1"));
}

/* A slider's square is the gain, so its position has half the decibels. */
bool ear_field_level(ear_reading *reading) {
    ear_take_unit(&reading->rest, EAR_QUANTITY_DECIBELS, &reading->word);
    ear_slice text = reading->word.value;
    float *slider = &reading->parsed->data.number;
    double amount = 0;
    reading->parsed->fault = text;
    if (ear_read_quantity(text, EAR_QUANTITY_NUMBER, &amount, reading->why)) {
        if (amount >= 0 && amount <= 1) {
            *slider = (float)amount;
            return true;
        }
    } else if (ear_read_quantity(text, EAR_QUANTITY_DECIBELS, &amount, reading->why) &&
               amount <= MAX_SLIDER_DB) {
        *slider = ear_gain_of_db(amount / 2);
        return true;
    }
    return ear_fail(reading->why,
                    "'%.*s' is not a level: write 0 to 1, such as 0.5, or off, or a gain up to "
                    "+12dB, such as -6dB",
                    EAR_QUOTE(text));
}

bool ear_field_state(ear_reading *reading) {
    static const char *const words[] = {"off", "on"};
    uint32_t place = 0;
    bool is_read = ear_read_choice(reading, words, EAR_COUNT_OF(words), "'on' or 'off'", &place);
    reading->parsed->data.on = place == 1;
    return is_read;
}

bool ear_field_offset(ear_reading *reading) {
    static const char *const words[] = {
        [EAR_OFFSET_AUDIO] = "audio", [EAR_OFFSET_INPUT] = "input", [EAR_OFFSET_VIDEO] = "video"};
    return ear_read_choice(reading, words, EAR_COUNT_OF(words), "'audio', 'input' or 'video'",
                           &reading->parsed->data.index);
}

bool ear_field_parts(ear_reading *reading) {
    static const char *const words[] = {[EAR_SAVE_OPTIONS] = "options", [EAR_SAVE_GAME] = "game"};
    return ear_read_choice(reading, words, EAR_COUNT_OF(words),
                           "a path with spaces in quotes, and after it 'options' or 'game'",
                           &reading->parsed->data.index);
}

bool ear_field_shape(ear_reading *reading) {
    static const char *const words[] = {[EAR_SHAPE_LINEAR] = "linear",
                                        [EAR_SHAPE_POWER] = "power",
                                        [EAR_SHAPE_SMOOTH] = "smooth",
                                        [EAR_SHAPE_DECIBELS] = "decibels"};
    uint32_t place = 0;
    bool is_read = ear_read_choice(reading, words, EAR_COUNT_OF(words),
                                   "'linear', 'power', 'smooth' or 'decibels'", &place);
    reading->parsed->data.shape = (ear_shape)place;
    return is_read;
}

static bool read_sync(ear_reading *reading, const char *const *words, size_t count,
                      const char *expected) {
    uint32_t place = 0;
    bool is_read = ear_read_choice(reading, words, count, expected, &place);
    reading->parsed->data.sync = (ear_sync)place;
    return is_read;
}

bool ear_field_play_sync(ear_reading *reading) {
    static const char *const words[] = {
        [EAR_SYNC_NOW] = "now", [EAR_SYNC_BEAT] = "beat", [EAR_SYNC_BAR] = "bar"};
    return read_sync(reading, words, EAR_COUNT_OF(words), "'now', 'beat' or 'bar'");
}

bool ear_field_release_sync(ear_reading *reading) {
    static const char *const words[] = {[EAR_SYNC_NOW] = "now", [EAR_SYNC_END] = "end"};
    return read_sync(reading, words, EAR_COUNT_OF(words), "'now' or 'end'");
}

static bool read_flag(ear_reading *reading, bool *flag) {
    *flag = true;
    return reading->word.key.length == 0 ||
           ear_fail(reading->why, "'%.*s' takes no value: write it or leave it out",
                    EAR_QUOTE(reading->word.key));
}

bool ear_field_loop(ear_reading *reading) {
    return read_flag(reading, &reading->parsed->data.loop);
}

bool ear_field_layer(ear_reading *reading) {
    return read_flag(reading, &reading->parsed->data.layer);
}

bool ear_field_position(ear_reading *reading) {
    return ear_read_coordinates(reading, &reading->parsed->data.position);
}

bool ear_field_forward(ear_reading *reading) {
    return ear_read_coordinates(reading, &reading->parsed->data.forward);
}

static bool read_vector(ear_reading *reading, ear_vector *vector) {
    float parts[3] = {0};
    bool is_read = ear_read_list(reading, EAR_QUANTITY_COORDINATE, "X,Y,Z", parts, 3);
    *vector = (ear_vector){parts[0], parts[1], parts[2]};
    return is_read;
}

bool ear_field_up(ear_reading *reading) {
    return read_vector(reading, &reading->parsed->data.up);
}

bool ear_field_velocity(ear_reading *reading) {
    reading->parsed->data.has_velocity = true;
    return read_vector(reading, &reading->parsed->data.velocity);
}

bool ear_field_distance(ear_reading *reading) {
    float metres[2] = {0};
    if (!ear_read_list(reading, EAR_QUANTITY_COORDINATE, "NEAR,FAR, such as 1m,30m", metres, 2)) {
        return false;
    }
    reading->parsed->data.near_m = metres[0];
    reading->parsed->data.far_m = metres[1];
    return (metres[0] > 0 && metres[0] < metres[1]) ||
           ear_fail(reading->why, "NEAR must be above 0, and less than FAR");
}
