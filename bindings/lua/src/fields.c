#include "fields.h"

#include "base/clock.h"
#include "base/maths.h"

#include <float.h>
#include <string.h>

#define LAST_FRAME ((EAR_NEVER >> EAR_TICK_BITS) - 1)

static const char *const SHAPES[] = {"", "linear", "power", "smooth", "decibels", NULL};
static const char *const PLAY_SYNCS[] = {"", "now", "", "beat", "bar", NULL};
static const char *const RELEASE_SYNCS[] = {"", "now", "end", NULL};
static const char *const TARGET_FIELDS[] = {"event", "as", "bus", "on", NULL};

typedef enum field_kind {
    KIND_ID,
    KIND_BOOLEAN,
    KIND_FLOAT,
    KIND_DOUBLE,
    KIND_VECTOR,
    KIND_OTHER
} field_kind;

typedef struct field {
    const char *name;
    field_kind kind;
    size_t offset_bytes;
    double low;
    double high;
    void (*read)(ear_lua_self self, ear_lua_input input, ear_command_data *command);
} field;

static void read_object(ear_lua_self self, ear_lua_input input, ear_command_data *command) {
    command->object.bits = ear_lua_to_handle(self, input, EAR_LUA_OBJECT);
}

static void read_target(ear_lua_self self, ear_lua_input input, ear_command_data *command) {
    int type = lua_type(self.lua, input.index);
    if (type == LUA_TSTRING || type == LUA_TNUMBER) {
        command->name = command->label = ear_lua_to_id(input);
    } else if (type == LUA_TTABLE) {
        ear_lua_read_options(self, TARGET_FIELDS, input, command);
        if (command->name == EAR_NO_ID && command->label == EAR_NO_ID &&
            command->bus == EAR_NO_ID && command->object.bits == 0) {
            ear_lua_refuse(input, "a target needs 'event', 'as', 'bus' or an object");
        }
    } else if (luaL_testudata(self.lua, input.index, EAR_LUA_OBJECT)) {
        read_object(self, input, command);
    } else {
        command->instance.bits = ear_lua_to_handle(self, input, EAR_LUA_PLAY);
    }
}

static void read_label(ear_lua_self self, ear_lua_input input, ear_command_data *command) {
    command->label = ear_lua_to_id(input);
    if (lua_type(self.lua, input.index) == LUA_TSTRING) {
        ear_lua_remember_label(self, input.index);
    }
}

static void read_setting(ear_lua_self self, ear_lua_input input, ear_command_data *command) {
    command->has_number = lua_type(self.lua, input.index) == LUA_TNUMBER;
    if (command->has_number) {
        command->number = (float)ear_lua_to_number(input, -FLT_MAX, FLT_MAX);
    } else {
        command->value = ear_lua_to_id(input);
    }
}

/* An event, a group, or SWITCH=VALUE, as `what` is in notices. */
static void read_reference(ear_lua_self self, ear_lua_input input, ear_command_data *command) {
    command->name = ear_lua_to_id(input);
    const char *text = lua_type(self.lua, input.index) == LUA_TSTRING ? ear_lua_to_text(input) : "";
    const char *equals = strchr(text, '=');
    if (equals) {
        command->name = ear_id_of(lua_pushlstring(self.lua, text, (size_t)(equals - text)));
        command->value = ear_id_of(equals + 1);
    }
}

static void read_bytes(ear_lua_self self, ear_lua_input input, ear_command_data *command) {
    ear_lua_expect(input, LUA_TSTRING);
    command->data = lua_tolstring(self.lua, input.index, &command->data_bytes);
}

static float read_metres(ear_lua_input pair, int place) {
    lua_geti(pair.lua, pair.index, place);
    pair.index = lua_gettop(pair.lua);
    return (float)ear_lua_to_number(pair, 0, EAR_MAX_METRES);
}

static void read_distance(ear_lua_self self, ear_lua_input input, ear_command_data *command) {
    (void)self;
    ear_lua_expect(input, LUA_TTABLE);
    command->near_m = read_metres(input, 1);
    command->far_m = read_metres(input, 2);
    if (command->near_m == 0 || command->near_m >= command->far_m) {
        ear_lua_refuse(input, "{near, far} with 0 < near < far expected");
    }
}

static void read_velocity(ear_lua_self self, ear_lua_input input, ear_command_data *command) {
    (void)self;
    command->velocity = ear_lua_to_vector(input);
    command->has_velocity = true;
}

static void read_frame(ear_lua_self self, ear_lua_input input, ear_command_data *command) {
    (void)self;
    command->frame = ear_lua_to_integer(input, 0, LAST_FRAME);
}

static void read_shape(ear_lua_self self, ear_lua_input input, ear_command_data *command) {
    (void)self;
    command->shape = (ear_shape)ear_lua_to_choice(input, SHAPES);
}

static void read_sync(ear_lua_self self, ear_lua_input input, ear_command_data *command) {
    (void)self;
    bool is_play = command->type == EAR_COMMAND_PLAY;
    command->sync = (ear_sync)ear_lua_to_choice(input, is_play ? PLAY_SYNCS : RELEASE_SYNCS);
}

static void read_index(ear_lua_self self, ear_lua_input input, ear_command_data *command) {
    (void)self;
    if (command->type == EAR_COMMAND_FINISH) {
        command->index = (uint32_t)ear_lua_to_integer(input, 0, UINT32_MAX - 1);
    } else if (command->type == EAR_COMMAND_CALIBRATE) {
        command->index = (uint32_t)ear_lua_to_choice(input, ear_lua_offset_words);
    } else if (ear_lua_is_given(input)) {
        command->index = (uint32_t)ear_lua_to_choice(input, ear_lua_parts_words);
    }
}

#define AT(member) .offset_bytes = offsetof(ear_command_data, member)

static const field FIELDS[] = {
    {"event", KIND_ID, AT(name)},
    {"name", KIND_ID, AT(name)},
    {"bus", KIND_ID, AT(bus)},
    {"loop", KIND_BOOLEAN, AT(loop)},
    {"layer", KIND_BOOLEAN, AT(layer)},
    {"state", KIND_BOOLEAN, AT(on)},
    {"volume_db", KIND_FLOAT, AT(volume_db), -FLT_MAX, EAR_MAX_GAIN_DB},
    {"pitch_st", KIND_FLOAT, AT(pitch_st), -EAR_MAX_PITCH_ST, EAR_MAX_PITCH_ST},
    {"amount", KIND_FLOAT, AT(number), 0, 1},
    {"slider", KIND_FLOAT, AT(number), 0, EAR_MAX_SLIDER},
    {"fade_s", KIND_DOUBLE, AT(fade_s), 0, EAR_MAX_TIME_S},
    {"from_s", KIND_DOUBLE, AT(time_s), -EAR_MAX_TIME_S, EAR_MAX_TIME_S},
    {"time_s", KIND_DOUBLE, AT(time_s), 0, EAR_MAX_TIME_S},
    {"offset_s", KIND_DOUBLE, AT(time_s), -EAR_MAX_OFFSET_S, EAR_MAX_OFFSET_S},
    {"position", KIND_VECTOR, AT(position)},
    {"forward", KIND_VECTOR, AT(forward)},
    {"up", KIND_VECTOR, AT(up)},
    {"on", KIND_OTHER, .read = read_object},
    {"target", KIND_OTHER, .read = read_target},
    {"as", KIND_OTHER, .read = read_label},
    {"setting", KIND_OTHER, .read = read_setting},
    {"reference", KIND_OTHER, .read = read_reference},
    {"bytes", KIND_OTHER, .read = read_bytes},
    {"distance", KIND_OTHER, .read = read_distance},
    {"velocity", KIND_OTHER, .read = read_velocity},
    {"frame", KIND_OTHER, .read = read_frame},
    {"shape", KIND_OTHER, .read = read_shape},
    {"sync", KIND_OTHER, .read = read_sync},
    {"index", KIND_OTHER, .read = read_index},
};

void ear_lua_read_field(ear_lua_self self, const char *name, ear_lua_input input,
                        ear_command_data *command) {
    const field *found = FIELDS;
    while (strcmp(found->name, name) != 0) {
        found++;
    }
    void *into = (char *)command + found->offset_bytes;
    switch (found->kind) {
    case KIND_ID:
        *(ear_id *)into = ear_lua_to_id(input);
        break;
    case KIND_BOOLEAN:
        *(bool *)into = ear_lua_to_boolean(input);
        break;
    case KIND_FLOAT:
        *(float *)into = (float)ear_lua_to_number(input, found->low, found->high);
        break;
    case KIND_DOUBLE:
        *(double *)into = ear_lua_to_number(input, found->low, found->high);
        break;
    case KIND_VECTOR:
        *(ear_vector *)into = ear_lua_to_vector(input);
        break;
    case KIND_OTHER:
        found->read(self, input, command);
    }
}

void ear_lua_read_options(ear_lua_self self, const char *const *names, ear_lua_input table,
                          ear_command_data *command) {
    ear_lua_check_fields(table, names);
    for (; ear_lua_is_given(table) && *names; names++) {
        ear_lua_input option = ear_lua_field(table, *names);
        if (ear_lua_is_given(option)) {
            ear_lua_read_field(self, *names, option, command);
        }
        lua_settop(self.lua, option.index - 1);
    }
}
