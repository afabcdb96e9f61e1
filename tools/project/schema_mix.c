#include "project/schema_mix.h"

#define PARAMETER(key, value, member) FIELD(parameter_fields, key, value, member)
#define BUS(key, value, member) FIELD(bus_fields, key, value, member)
#define DUCK(key, value, member) FIELD(duck_fields, key, value, member)
#define LIMIT(key, value, member) FIELD(limit_fields, key, value, member)
#define CHANGE(key, value, member) FIELD(change_fields, key, value, member)
#define CONE(key, value, member) FIELD(cone_fields, key, value, member)
#define OCCLUSION(key, value, member) FIELD(occlusion_fields, key, value, member)

/* A gain that only turns down. */
#define FIELD_CUT FIELD_GAIN, .least = EAR_OFF_DB, .most = 0
#define FIELD_ANGLE .quantity = EAR_QUANTITY_DEGREES, .least = 0, .most = 360

const char *const SHAPE_WORDS[] = {
    [EAR_SHAPE_DEFAULT] = "",      [EAR_SHAPE_LINEAR] = "linear",     [EAR_SHAPE_POWER] = "power",
    [EAR_SHAPE_SMOOTH] = "smooth", [EAR_SHAPE_DECIBELS] = "decibels", NULL};

static const char *const PER_WORDS[] = {"global", "object", NULL};

static const char *const STEAL_WORDS[] = {[EAR_STEAL_NONE] = "none",
                                          [EAR_STEAL_OLDEST] = "oldest",
                                          [EAR_STEAL_QUIETEST] = "quietest",
                                          NULL};

static const field PARAMETER_KEYS[] = {
    {PARAMETER("range", VALUE_SPAN, range), .stands_alone = true,
     .description = "Its least and its most."},
    {PARAMETER("default", VALUE_AMOUNT, default_value),
     .description = "Its value while none is set."},
    {PARAMETER("glide", VALUE_AMOUNT, glide_s), FIELD_SECONDS,
     .description = "How long it takes to reach a new value."},
    {PARAMETER("when", VALUE_TEXT, when),
     .description = "SWITCH=VALUE: it is 1 while that is the global value, and else 0."},
};

static const field BUS_KEYS[] = {
    {BUS("parent", VALUE_NAME, parent),
     .description = "The bus that it feeds. `master` by default."},
    {BUS("volume", VALUE_BUS_SOUND, sound), FIELD_GAIN, .description = "Its gain."},
    {BUS("lowpass", VALUE_BUS_SOUND, sound), FIELD_LOWPASS,
     .description = "The frequency above which it is cut."},
    {BUS("highpass", VALUE_BUS_SOUND, sound), FIELD_HIGHPASS,
     .description = "The frequency below which it is cut."},
    {BUS("send", VALUE_MAP, sends), FIELD_HOLDS(.type = VALUE_AMOUNT, FIELD_GAIN),
     .description = "Other buses that it feeds, each with a gain."},
    {BUS("duck", VALUE_LIST, ducks), .keys = &DUCK_TABLE,
     .description = "How it turns down while other buses sound."},
    {BUS("effects", VALUE_EFFECTS, effects),
     .description = "What its sound goes through, in order."},
    {BUS("limit", VALUE_LIMIT, limit),
     .description = "How many plays may sound at once on it, and on the buses below it."},
    {BUS("encode", VALUE_ENCODING, encoding),
     .description = "How the bank stores what plays on it, or on a bus below it."},
};

static const field DUCK_KEYS[] = {
    {DUCK("by", VALUE_NAME, by), .is_required = true,
     .description = "The bus that it makes way for."},
    {DUCK("volume", VALUE_AMOUNT, volume_db), FIELD_CUT, .description = "How far it turns down."},
    {DUCK("attack", VALUE_AMOUNT, attack_s), FIELD_SECONDS,
     .description = "How long it takes to turn down."},
    {DUCK("release", VALUE_AMOUNT, release_s), FIELD_SECONDS,
     .description = "How long it takes to come back."},
};

static const field LIMIT_KEYS[] = {
    {LIMIT("count", VALUE_INTEGER, count), .is_required = true, .stands_alone = true,
     .description = "How many plays may sound at once.", .least = 1, .most = EAR_MAX_INSTANCES},
    {LIMIT("per", VALUE_WORD, is_per_object),
     .description = "Whether each object has its own count.", .words = PER_WORDS},
    {LIMIT("steal", VALUE_WORD, steal), .description = "Which play makes room for a new one.",
     .words = STEAL_WORDS},
    {LIMIT("queue", VALUE_AMOUNT, queue_s), FIELD_SECONDS,
     .description = "How long a play waits for its turn."},
};

static const field CHANGE_KEYS[] = {
    {CHANGE("volume", VALUE_AMOUNT, volume_db), FIELD_GAIN,
     .description = "A gain, added to the bus's own."},
    {CHANGE("lowpass", VALUE_AMOUNT, lowpass_hz), FIELD_LOWPASS,
     .description = "The frequency above which the bus is cut."},
    {CHANGE("highpass", VALUE_AMOUNT, highpass_hz), FIELD_HIGHPASS,
     .description = "The frequency below which the bus is cut."},
};

static const field CONE_KEYS[] = {
    {CONE("inside", VALUE_AMOUNT, inside_degrees), FIELD_ANGLE, .is_required = true,
     .description = "The whole angle within which it is unchanged."},
    {CONE("outside", VALUE_AMOUNT, outside_degrees), FIELD_ANGLE, .is_required = true,
     .description = "The whole angle beyond which it is dullest."},
    {CONE("volume", VALUE_AMOUNT, volume_db), FIELD_CUT, .description = "Its gain outside."},
    {CONE("lowpass", VALUE_AMOUNT, lowpass_hz), FIELD_LOWPASS,
     .description = "The frequency above which it is cut outside."},
};

static const field OCCLUSION_KEYS[] = {
    {OCCLUSION("volume", VALUE_AMOUNT, volume_db), FIELD_CUT, .description = "Its gain."},
    {OCCLUSION("lowpass", VALUE_AMOUNT, lowpass_hz), FIELD_LOWPASS,
     .description = "The frequency above which it is cut."},
};

const field_table PARAMETER_TABLE = {"key", PARAMETER_KEYS, EAR_COUNT_OF(PARAMETER_KEYS)};
const field_table BUS_TABLE = {"key", BUS_KEYS, EAR_COUNT_OF(BUS_KEYS)};
const field_table DUCK_TABLE = {"key", DUCK_KEYS, EAR_COUNT_OF(DUCK_KEYS)};
const field_table LIMIT_TABLE = {"key", LIMIT_KEYS, EAR_COUNT_OF(LIMIT_KEYS)};
const field_table CHANGE_TABLE = {"key", CHANGE_KEYS, EAR_COUNT_OF(CHANGE_KEYS)};
const field_table CONE_TABLE = {"key", CONE_KEYS, EAR_COUNT_OF(CONE_KEYS)};
const field_table OCCLUSION_TABLE = {"key", OCCLUSION_KEYS, EAR_COUNT_OF(OCCLUSION_KEYS)};
