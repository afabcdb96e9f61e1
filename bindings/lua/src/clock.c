/* Time, a play's position and timeline, and calibration. */
#include "inputs.h"
#include "outputs.h"

#include "base/clock.h"

#include <float.h>

static const char *const TIME_WORDS[] = {"mixed", "heard", "draw", NULL};
static const char *const STATUS_WORDS[] = {"gone",    "waiting", "playing",
                                           "virtual", "paused",  "stopping"};
static const char *const CUE_OPTIONS[] = {"key", "data", "length_s", "is_open", NULL};

static ear_time_kind time_kind_argument(lua_State *lua) {
    ear_lua_input input = ear_lua_argument(lua, 2);
    return ear_lua_is_given(input) ? (ear_time_kind)ear_lua_to_choice(input, TIME_WORDS)
                                   : EAR_TIME_HEARD;
}

static double to_finite(ear_lua_input input) {
    return ear_lua_to_number(input, -DBL_MAX / 2, DBL_MAX / 2);
}

static const char *text_or_null(ear_lua_input input) {
    return ear_lua_is_given(input) ? ear_lua_to_text(input) : NULL;
}

static int now(lua_State *lua) {
    lua_pushnumber(lua, ear_now(ear_lua_check_engine(lua, 1)));
    return 1;
}

static int get_time(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    ear_time_kind kind = time_kind_argument(lua);
    lua_pushnumber(lua, ear_get_time(ear_lua_live(self), kind));
    return 1;
}

static int get_offset(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    int offset = ear_lua_to_choice(ear_lua_argument(lua, 2), ear_lua_offset_words);
    lua_pushnumber(lua, ear_get_offset(ear_lua_live(self), (ear_offset)offset));
    return 1;
}

static int get_position(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_PLAY);
    ear_time_kind kind = time_kind_argument(lua);
    ear_position position = ear_get_position(ear_lua_live(self), self.play, kind);
    lua_createtable(lua, 0, 9);
    ear_lua_put_word(lua, "status", STATUS_WORDS[position.status]);
    ear_lua_put_number(lua, "play_s", position.play_s);
    ear_lua_put_number(lua, "song_s", position.song_s);
    ear_lua_put_number(lua, "speed", position.speed);
    ear_lua_put_number(lua, "bpm", position.bpm);
    ear_lua_put_number(lua, "beats", position.beats);
    ear_lua_put_integer(lua, "bar", position.bar);
    ear_lua_put_integer(lua, "beat", position.beat);
    ear_lua_put_integer(lua, "beats_per_bar", position.beats_per_bar);
    return 1;
}

static int song_time_of_input(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_PLAY);
    double timestamp_s = to_finite(ear_lua_argument(lua, 2));
    double song_s = 0;
    ear_result result = ear_song_time_of_input(ear_lua_live(self), self.play, timestamp_s, &song_s);
    if (result != EAR_OK) {
        return ear_lua_answer(lua, result, NULL);
    }
    lua_pushnumber(lua, song_s);
    return 1;
}

static int fail_on_timeline(lua_State *lua, ear_result result, const char *if_unknown) {
    return ear_lua_fail(lua, result,
                        result == EAR_ERROR_UNKNOWN ? if_unknown : ear_result_text(result));
}

static int nearest_cue(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_PLAY);
    double song_s = to_finite(ear_lua_argument(lua, 2));
    const char *key = text_or_null(ear_lua_argument(lua, 3));
    ear_cue_match match;
    ear_result result = ear_nearest_cue(ear_lua_live(self), self.play, key, song_s, &match);
    if (result != EAR_OK) {
        return fail_on_timeline(lua, result, "the play has no such cue");
    }
    bool is_open = match.length_s == EAR_OPEN_LENGTH;
    lua_createtable(lua, 0, 7);
    ear_lua_put_integer(lua, "index", match.index);
    ear_lua_put_text(self, "key", match.key);
    ear_lua_put_text(self, "data", match.data);
    ear_lua_put_number(lua, "at_s", match.at_s);
    ear_lua_put_number(lua, "length_s", is_open ? 0 : match.length_s);
    ear_lua_put_boolean(lua, "is_open", is_open);
    ear_lua_put_number(lua, "error_s", match.error_s);
    return 1;
}

static double read_cue_length(ear_lua_input options, double song_s) {
    ear_lua_input length = ear_lua_field(options, "length_s");
    ear_lua_input is_open = ear_lua_field(options, "is_open");
    double length_s =
        ear_lua_is_given(length) ? ear_lua_to_number(length, 0, EAR_MAX_TIME_S - song_s) : 0;
    if (!ear_lua_is_given(is_open) || !ear_lua_to_boolean(is_open)) {
        return length_s;
    }
    if (length_s > 0) {
        ear_lua_refuse(length, "an open cue has no length");
    }
    return EAR_OPEN_LENGTH;
}

static int add_cue(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_PLAY);
    double song_s = ear_lua_to_number(ear_lua_argument(lua, 2), 0, EAR_MAX_TIME_S);
    ear_lua_input options = ear_lua_argument(lua, 3);
    ear_lua_check_fields(options, CUE_OPTIONS);
    double length_s = read_cue_length(options, song_s);
    const char *key = text_or_null(ear_lua_field(options, "key"));
    const char *data = text_or_null(ear_lua_field(options, "data"));
    uint32_t index = 0;
    ear_result result =
        ear_add_cue(ear_lua_live(self), self.play, song_s, length_s, key, data, &index);
    if (result == EAR_ERROR_ARGUMENT) {
        ear_lua_refuse(options, "'key' and 'data' must be UTF-8");
    }
    if (result != EAR_OK) {
        return fail_on_timeline(lua, result, "the play has no timeline");
    }
    lua_pushinteger(lua, index);
    return 1;
}

static int get_timeline_text(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_PLAY);
    for (size_t capacity = 1, bytes = 0;; capacity = bytes) {
        char *text = ear_lua_scratch(lua, capacity);
        ear_result result =
            ear_get_timeline_text(ear_lua_live(self), self.play, text, capacity, &bytes);
        if (result == EAR_OK) {
            lua_pushstring(lua, text);
            return 1;
        }
        if (result != EAR_ERROR_FULL) {
            return fail_on_timeline(lua, result, "the play has no timeline");
        }
        lua_pop(lua, 1);
    }
}

int ear_lua_estimate_offset(lua_State *lua) {
    ear_lua_input taps = ear_lua_argument(lua, 1);
    ear_lua_expect(taps, LUA_TTABLE);
    double period_s = ear_lua_to_number(ear_lua_argument(lua, 2), 0, EAR_MAX_TIME_S);
    lua_Integer count = luaL_len(lua, 1);
    if (count < 1 || count > EAR_MAX_TAPS) {
        ear_lua_refuse(taps, lua_pushfstring(lua, "from 1 to %d taps expected", EAR_MAX_TAPS));
    }
    double taps_s[EAR_MAX_TAPS];
    for (lua_Integer i = 0; i < count; i++) {
        lua_geti(lua, 1, i + 1);
        taps_s[i] = to_finite((ear_lua_input){lua, lua_gettop(lua), 1, NULL});
        lua_pop(lua, 1);
    }
    ear_tap_estimate estimate;
    if (ear_estimate_offset(taps_s, (size_t)count, period_s, &estimate) != EAR_OK) {
        return luaL_argerror(lua, 2, "the period is too short");
    }
    lua_createtable(lua, 0, 5);
    ear_lua_put_number(lua, "offset_s", estimate.offset_s);
    ear_lua_put_number(lua, "uncertainty_s", estimate.uncertainty_s);
    ear_lua_put_number(lua, "spread_s", estimate.spread_s);
    ear_lua_put_integer(lua, "taps_used", estimate.taps_used);
    ear_lua_put_boolean(lua, "is_reliable", estimate.is_reliable);
    return 1;
}

const luaL_Reg ear_lua_engine_clock[] = {
    {"now", now},
    {"get_time", get_time},
    {"get_offset", get_offset},
    {NULL, NULL},
};

const luaL_Reg ear_lua_play_clock[] = {
    {"get_position", get_position},
    {"song_time_of_input", song_time_of_input},
    {"nearest_cue", nearest_cue},
    {"add_cue", add_cue},
    {"get_timeline_text", get_timeline_text},
    {NULL, NULL},
};
