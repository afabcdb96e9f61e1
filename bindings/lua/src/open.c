/* earshot.open: from a table of options to an engine. */
#include "inputs.h"
#include "outputs.h"

#include "base/clock.h"

#include <string.h>

enum {
    MOST_SLOTS = 1 << 22
};

static const char *const OPTIONS[] = {"bank",    "bank_data",  "output",   "pull_rate_hz",
                                      "simd",    "objects",    "commands", "memory_bytes",
                                      "seed",    "io_delay_s", "device",   "watches_bank",
                                      "capture", NULL};
static const char *const OUTPUTS[] = {"device", "pull", "offline", NULL};

/* The loader thread calls this. It touches no Lua, only bytes that Lua never moves. */
static bool read_string(void *user, uint64_t offset_bytes, void *into, size_t bytes) {
    const ear_lua_engine *box = user;
    if (offset_bytes > box->bank_bytes || bytes > box->bank_bytes - offset_bytes) {
        return false;
    }
    memcpy(into, box->bank + offset_bytes, bytes);
    return true;
}

static void read_bank(ear_lua_self self, ear_lua_input options, ear_config *config) {
    ear_lua_input path = ear_lua_field(options, "bank");
    ear_lua_input data = ear_lua_field(options, "bank_data");
    if (!ear_lua_is_given(data)) {
        config->bank_path = ear_lua_to_text(path);
        return;
    }
    if (ear_lua_is_given(path)) {
        ear_lua_refuse(data, "give this or 'bank', not both");
    }
    ear_lua_expect(data, LUA_TSTRING);
    self.box->bank = lua_tolstring(self.lua, data.index, &self.box->bank_bytes);
    lua_setiuservalue(self.lua, self.index, EAR_LUA_BANK);
    config->reader = (ear_reader){self.box, read_string};
}

static uint64_t integer_or(ear_lua_input options, const char *name, lua_Integer low,
                           lua_Integer high, uint64_t otherwise) {
    ear_lua_input input = ear_lua_field(options, name);
    return ear_lua_is_given(input) ? (uint64_t)ear_lua_to_integer(input, low, high) : otherwise;
}

static int choice_or(ear_lua_input options, const char *name, const char *const *words,
                     int otherwise) {
    ear_lua_input input = ear_lua_field(options, name);
    return ear_lua_is_given(input) ? ear_lua_to_choice(input, words) : otherwise;
}

static void read_settings(ear_lua_input options, ear_config *config) {
    config->output = (ear_output)choice_or(options, "output", OUTPUTS, (int)config->output);
    config->simd = (ear_simd)choice_or(options, "simd", ear_lua_simd_words, (int)config->simd);
    config->pull_rate_hz =
        (uint32_t)integer_or(options, "pull_rate_hz", 8000, 384000, config->pull_rate_hz);
    config->objects = (uint32_t)integer_or(options, "objects", 0, MOST_SLOTS, config->objects);
    config->commands = (uint32_t)integer_or(options, "commands", 1, MOST_SLOTS, config->commands);
    config->memory_bytes =
        integer_or(options, "memory_bytes", 0, LUA_MAXINTEGER, config->memory_bytes);
    config->seed = integer_or(options, "seed", LUA_MININTEGER, LUA_MAXINTEGER, config->seed);
    ear_lua_input delay = ear_lua_field(options, "io_delay_s");
    if (ear_lua_is_given(delay)) {
        config->io_delay_s = ear_lua_to_number(delay, 0, EAR_MAX_TIME_S);
    }
    ear_lua_input device = ear_lua_field(options, "device");
    if (ear_lua_is_given(device)) {
        config->device_id = ear_lua_to_text(device);
    }
}

static void read_development_settings(ear_lua_input options, ear_config *config) {
    ear_lua_input watches = ear_lua_field(options, "watches_bank");
    config->watches_bank = ear_lua_is_given(watches) && ear_lua_to_boolean(watches);
    ear_lua_input capture = ear_lua_field(options, "capture");
    if (ear_lua_is_given(capture)) {
        config->capture_path = ear_lua_to_text(capture);
    }
}

int ear_lua_open(lua_State *lua) {
    ear_lua_input options = ear_lua_argument(lua, 1);
    ear_lua_expect(options, LUA_TTABLE);
    ear_lua_check_fields(options, OPTIONS);
    ear_lua_self self = ear_lua_new_engine(lua);
    ear_config config = ear_default_config();
    read_bank(self, options, &config);
    read_settings(options, &config);
    read_development_settings(options, &config);
    self.box->is_owned = true;
    ear_result result = ear_create(&config, &self.box->engine);
    if (result == EAR_ERROR_ARGUMENT) {
        ear_lua_refuse(options, "'io_delay_s' needs the output 'offline', 'watches_bank' needs "
                                "another output and 'bank', or 'device' is too long");
    }
    if (result != EAR_OK) {
        return ear_lua_answer(lua, result,
                              result == EAR_ERROR_WRITE ? config.capture_path : config.bank_path);
    }
    lua_settop(lua, self.index);
    return 1;
}
