#include "project/schema.h"

#define SECTION(key, value, member) FIELD(section_fields, key, value, member)
#define SETTING(key, value, member) FIELD(setting_fields, key, value, member)
#define SWITCH(key, value, member) FIELD(switch_fields, key, value, member)
#define ENCODING(key, value, member) FIELD(encoding_fields, key, value, member)

/* A section that maps names of the project's own to such values. */
#define NAMED(...) FIELD_HOLDS(.type = VALUE_MAP, FIELD_HOLDS(__VA_ARGS__))

const char *const ENCODING_WORDS[] = {"pcm", "vorbis", NULL};

static const field SECTIONS[] = {
    {SECTION("include", VALUE_SECTION, include),
     FIELD_HOLDS(.type = VALUE_LIST, FIELD_HOLDS(.type = VALUE_PATH)),
     .description = "More files of this project. A path may hold *."},
    {SECTION("languages", VALUE_SECTION, languages), FIELD_HOLDS(.type = VALUE_NAMES),
     .description = "The languages, in order of fallback. The first is the default."},
    {SECTION("settings", VALUE_SECTION, settings), .keys = &SETTING_TABLE,
     .description = "The engine's limits."},
    {SECTION("switches", VALUE_SECTION, switches), NAMED(.type = VALUE_MAP, .keys = &SWITCH_TABLE),
     .description = "Choices that the game sets, each with its values."},
    {SECTION("parameters", VALUE_SECTION, parameters),
     NAMED(.type = VALUE_MAP, .keys = &PARAMETER_TABLE),
     .description = "Numbers that the game sets, for curves to follow."},
    {SECTION("buses", VALUE_SECTION, buses), NAMED(.type = VALUE_MAP, .keys = &BUS_TABLE),
     .description = "Where sound is mixed. `master` always exists."},
    {SECTION("snapshots", VALUE_SECTION, snapshots),
     NAMED(.type = VALUE_MAP, FIELD_HOLDS(.type = VALUE_MAP, .keys = &CHANGE_TABLE)),
     .description = "Changes to buses that the game turns on and off."},
    {SECTION("signals", VALUE_SECTION, signals), NAMED(.type = VALUE_NAME),
     .description = "The event that each of the game's own messages plays."},
    {SECTION("groups", VALUE_SECTION, groups),
     NAMED(.type = VALUE_LIST, FIELD_HOLDS(.type = VALUE_TEXT)),
     .description = "Events and switch values that load as one."},
    {SECTION("events", VALUE_SECTION, events),
     NAMED(.type = VALUE_NODE, .inner_scopes = SCOPE_EVENT), .description = "What the game plays."},
};

static const field SETTINGS[] = {
    {SETTING("voices", VALUE_INTEGER, voices), .description = "How many files are mixed at once.",
     .least = 1, .most = EAR_MAX_VOICES},
    {SETTING("instances", VALUE_INTEGER, instances), .description = "How many plays exist at once.",
     .least = 1, .most = EAR_MAX_INSTANCES},
    {SETTING("memory", VALUE_AMOUNT, memory_bytes), .quantity = EAR_QUANTITY_BYTES,
     .description = "The budget for decoded samples and decoders.", .least = 1, .most = 1e12},
    {SETTING("keep", VALUE_AMOUNT, keep_s), FIELD_SECONDS,
     .description = "How long media that nothing references stays cached."},
    {SETTING("occlusion", VALUE_MAP, occlusion), .keys = &OCCLUSION_TABLE,
     .description = "What an occlusion of 1 does to a 3D event."},
};

static const field SWITCH_KEYS[] = {
    {SWITCH("values", VALUE_NAMES, values), .is_required = true, .stands_alone = true,
     .description = "What it can be set to."},
    {SWITCH("default", VALUE_NAME, default_value), .description = "Its value while none is set."},
};

static const field ENCODING_KEYS[] = {
    {ENCODING("vorbis", VALUE_AMOUNT, quality), .description = "The quality, from 0 to 10.",
     .least = 0, .most = 10},
};

const field_table SECTION_TABLE = {"section", SECTIONS, EAR_COUNT_OF(SECTIONS)};
const field_table SETTING_TABLE = {"setting", SETTINGS, EAR_COUNT_OF(SETTINGS)};
const field_table SWITCH_TABLE = {"key", SWITCH_KEYS, EAR_COUNT_OF(SWITCH_KEYS)};
const field_table ENCODING_TABLE = {"encoding", ENCODING_KEYS, EAR_COUNT_OF(ENCODING_KEYS)};

section_fields schema_new_sections(arena *memory) {
    section_fields sections = {0};
    for (size_t i = 0; i < EAR_COUNT_OF(SECTIONS); i++) {
        void *section = (char *)&sections + SECTIONS[i].offset;
        *(GPtrArray **)section = arena_list(memory);
    }
    return sections;
}
