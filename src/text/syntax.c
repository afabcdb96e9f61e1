#include "text/syntax.h"

#include "base/hash.h"
#include "base/maths.h"

#define GLOBAL_OBJECT "global"

static bool store_id(ear_slice name, ear_slice *text, ear_id *id, ear_message *why) {
    for (size_t at = 0; at < name.length; at++) {
        if (name.start[at] == '=' || ear_blank_length(ear_slice_after(name, at)) > 0) {
            return ear_fail(why, "'%.*s' is not a name: a name has no space and no '='",
                            EAR_QUOTE(name));
        }
    }
    *text = name;
    *id = ear_id_of_bytes(name.start, name.length);
    return true;
}

static bool store_name(const ear_word *word, ear_parsed_command *parsed, ear_message *why) {
    if (word->key.length == 0) {
        return store_id(word->value, &parsed->name, &parsed->data.name, why);
    }
    return store_id(word->key, &parsed->name, &parsed->data.name, why) &&
           store_id(word->value, &parsed->value, &parsed->data.value, why);
}

static bool store_label(const ear_word *word, ear_parsed_command *parsed, ear_message *why) {
    return store_id(word->value, &parsed->label, &parsed->data.label, why);
}

static bool store_target(const ear_word *word, ear_parsed_command *parsed, ear_message *why) {
    return store_name(word, parsed, why) && store_label(word, parsed, why);
}

static bool store_bus(const ear_word *word, ear_parsed_command *parsed, ear_message *why) {
    return store_id(word->value, &parsed->bus, &parsed->data.bus, why);
}

static bool store_object(const ear_word *word, ear_parsed_command *parsed, ear_message *why) {
    ear_id unused = EAR_NO_ID;
    parsed->on_global = ear_slice_is(word->value, GLOBAL_OBJECT);
    return parsed->on_global || store_id(word->value, &parsed->object, &unused, why);
}

static bool store_loop(const ear_word *word, ear_parsed_command *parsed, ear_message *why) {
    parsed->data.loop = true;
    return word->key.length == 0 ||
           ear_fail(why, "'loop' takes no value: write it or leave it out");
}

static bool store_release_sync(const ear_word *word, ear_parsed_command *parsed, ear_message *why) {
    bool now = ear_slice_is(word->value, "now");
    parsed->data.sync = now ? EAR_SYNC_NOW : EAR_SYNC_END;
    return now || ear_slice_is(word->value, "end") ||
           ear_fail(why, "sync is 'now' or 'end', not '%.*s'", EAR_QUOTE(word->value));
}

static bool store_volume(double db, ear_parsed_command *parsed, ear_message *why) {
    (void)why;
    parsed->data.volume_db = (float)db;
    return true;
}

static bool store_pitch(double semitones, ear_parsed_command *parsed, ear_message *why) {
    (void)why;
    parsed->data.pitch_st = (float)semitones;
    return true;
}

static bool store_fade(double seconds, ear_parsed_command *parsed, ear_message *why) {
    parsed->data.fade_s = seconds;
    return seconds >= 0 || ear_fail(why, "a fade cannot be negative");
}

static bool store_time(double seconds, ear_parsed_command *parsed, ear_message *why) {
    parsed->data.time_s = seconds;
    return seconds >= 0 || parsed->data.type == EAR_COMMAND_PLAY ||
           ear_fail(why, "the time cannot be negative");
}

static bool check_target(const ear_parsed_command *parsed, ear_message *why) {
    if (parsed->name.length > 0 && parsed->bus.length > 0) {
        return ear_fail(why, "the target is a name or bus=BUS, not both");
    }
    return parsed->name.length > 0 || parsed->bus.length > 0 || parsed->object.length > 0 ||
           ear_fail(why, "TARGET is missing: give an event, an 'as' name, bus=BUS or on=OBJECT "
                         "(bus=master means everything)");
}

static bool check_removal(const ear_parsed_command *parsed, ear_message *why) {
    return !parsed->on_global || ear_fail(why, "the global object cannot be removed");
}

static const ear_field EVENT = {"EVENT", .store_word = store_name};
static const ear_field NAME = {"NAME", .store_word = store_name};
static const ear_field SETTING = {"NAME=VALUE", EAR_FORM_PAIR, .store_word = store_name};
static const ear_field WHAT = {"WHAT", EAR_FORM_EITHER, .store_word = store_name};
static const ear_field TARGET = {"TARGET", .optional = true, .store_word = store_target};
static const ear_field OBJECT = {"OBJECT", .store_word = store_object};
static const ear_field TIME = {"TIME", .quantity = EAR_QUANTITY_SECONDS,
                               .store_amount = store_time};

static const ear_field ON = {"on", .store_word = store_object};
static const ear_field AS = {"as", .store_word = store_label};
static const ear_field BUS = {"bus", .store_word = store_bus};
static const ear_field LOOP = {"loop", EAR_FORM_FLAG, .store_word = store_loop};
static const ear_field RELEASE_SYNC = {"sync", .store_word = store_release_sync};
static const ear_field PLAY_SYNC = {.key = "sync"};
static const ear_field DISTANCE = {.key = "distance"};
static const ear_field VOLUME = {"volume", .quantity = EAR_QUANTITY_DECIBELS,
                                 .store_amount = store_volume};
static const ear_field PITCH = {"pitch", .quantity = EAR_QUANTITY_SEMITONES,
                                .store_amount = store_pitch};
static const ear_field FADE = {"fade", .quantity = EAR_QUANTITY_SECONDS,
                               .store_amount = store_fade};
static const ear_field FROM = {"from", .quantity = EAR_QUANTITY_SECONDS,
                               .store_amount = store_time};

/* clang-format off */
static const ear_syntax COMMANDS[] = {
    {"play", EAR_COMMAND_PLAY,
     "play EVENT [on=OBJECT] [as=NAME] [volume=GAIN] [pitch=PITCH] [fade=TIME] [from=TIME] [loop]",
     {&EVENT}, {&ON, &AS, &VOLUME, &PITCH, &FADE, &FROM, &LOOP, &PLAY_SYNC, &DISTANCE}, NULL},
    {"stop", EAR_COMMAND_STOP, "stop TARGET [on=OBJECT] [fade=TIME]",
     {&TARGET}, {&BUS, &ON, &FADE}, check_target},
    {"pause", EAR_COMMAND_PAUSE, "pause TARGET [on=OBJECT]",
     {&TARGET}, {&BUS, &ON}, check_target},
    {"resume", EAR_COMMAND_RESUME, "resume TARGET [on=OBJECT]",
     {&TARGET}, {&BUS, &ON}, check_target},
    {"release", EAR_COMMAND_RELEASE, "release TARGET [on=OBJECT] [sync=now|end]",
     {&TARGET}, {&BUS, &ON, &RELEASE_SYNC}, check_target},
    {"seek", EAR_COMMAND_SEEK, "seek TARGET TIME [on=OBJECT]",
     {&TARGET, &TIME}, {&BUS, &ON}, check_target},
    {"set", EAR_COMMAND_SET, "set NAME=VALUE [on=OBJECT]", {&SETTING}, {&ON}, NULL},
    {"unset", EAR_COMMAND_UNSET, "unset NAME [on=OBJECT]", {&NAME}, {&ON}, NULL},
    {"remove", EAR_COMMAND_REMOVE, "remove OBJECT", {&OBJECT}, {NULL}, check_removal},
    {"load", EAR_COMMAND_LOAD, "load EVENT|GROUP|SWITCH=VALUE", {&WHAT}, {NULL}, NULL},
    {"unload", EAR_COMMAND_UNLOAD, "unload EVENT|GROUP|SWITCH=VALUE", {&WHAT}, {NULL}, NULL},
    {"report", EAR_COMMAND_REPORT, "report", {NULL}, {NULL}, NULL},
    {.word = "music"},
    {.word = "finish"},
    {.word = "move"},
    {.word = "listener"},
    {.word = "volume"},
    {.word = "snapshot"},
    {.word = "signal"},
    {.word = "calibrate"},
    {.word = "save"},
    {.word = "restore"},
};
/* clang-format on */

const ear_syntax *ear_syntax_at(size_t index) {
    return index < EAR_COUNT_OF(COMMANDS) ? &COMMANDS[index] : NULL;
}

const ear_syntax *ear_find_syntax(ear_slice word) {
    for (size_t i = 0; i < EAR_COUNT_OF(COMMANDS); i++) {
        if (ear_slice_is(word, COMMANDS[i].word)) {
            return &COMMANDS[i];
        }
    }
    return NULL;
}
