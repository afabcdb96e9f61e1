/* Each of these reads a field's value into the parsed command, as text/reading.h describes. */
#ifndef EAR_TEXT_FIELDS_H
#define EAR_TEXT_FIELDS_H

#include "text/reading.h"

bool ear_field_name(ear_reading *reading);
bool ear_field_label(ear_reading *reading);
bool ear_field_target(ear_reading *reading);
bool ear_field_setting(ear_reading *reading);
bool ear_field_signal(ear_reading *reading);
bool ear_field_bus(ear_reading *reading);
bool ear_field_object(ear_reading *reading);
bool ear_field_file(ear_reading *reading);
bool ear_field_signed_time(ear_reading *reading);
bool ear_field_time(ear_reading *reading);
bool ear_field_fade(ear_reading *reading);
bool ear_field_volume(ear_reading *reading);
bool ear_field_pitch(ear_reading *reading);
bool ear_field_cue(ear_reading *reading);
bool ear_field_amount(ear_reading *reading);
bool ear_field_level(ear_reading *reading);
bool ear_field_state(ear_reading *reading);
bool ear_field_offset(ear_reading *reading);
bool ear_field_parts(ear_reading *reading);
bool ear_field_shape(ear_reading *reading);
bool ear_field_play_sync(ear_reading *reading);
bool ear_field_release_sync(ear_reading *reading);
bool ear_field_loop(ear_reading *reading);
bool ear_field_layer(ear_reading *reading);
bool ear_field_position(ear_reading *reading);
bool ear_field_forward(ear_reading *reading);
bool ear_field_up(ear_reading *reading);
bool ear_field_velocity(ear_reading *reading);
bool ear_field_distance(ear_reading *reading);

#endif
