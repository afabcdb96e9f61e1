#include "project/schema.h"

#include "bank/layout.h"

#define KEY(owner, key, value, member)                                                             \
    .name = (key), .type = (value), .offset = offsetof(owner, member)
#define SECTION(key, value, member) KEY(section_fields, key, value, member)
#define SETTING(key, value, member) KEY(setting_fields, key, value, member)
#define SWITCH(key, value, member) KEY(switch_fields, key, value, member)
#define BUS(key, value, member) KEY(bus_fields, key, value, member)
#define ENCODING(key, value, member) KEY(encoding_fields, key, value, member)
#define NODE(key, value, member, where) KEY(node_fields, key, value, member), .scope = (where)

static const char *const LOADING_WORDS[] = {
    [LOADING_ALWAYS] = "always", [LOADING_ON_REFERENCE] = "on_reference", NULL};

static const field SECTIONS[] = {
    {SECTION("include", VALUE_SECTION, include),
     .description = "More files of this project. A path may hold *."},
    {SECTION("languages", VALUE_SECTION, languages),
     .description = "The languages, in order of fallback. The first is the default."},
    {SECTION("settings", VALUE_SECTION, settings), .description = "The engine's limits."},
    {SECTION("switches", VALUE_SECTION, switches),
     .description = "Choices that the game sets, each with its values."},
    {SECTION("buses", VALUE_SECTION, buses),
     .description = "Where sound is mixed. `master` always exists."},
    {SECTION("groups", VALUE_SECTION, groups),
     .description = "Events and switch values that load as one."},
    {SECTION("events", VALUE_SECTION, events), .description = "What the game plays."},
};

static const field SETTINGS[] = {
    {SETTING("voices", VALUE_INTEGER, voices), .description = "How many files are mixed at once.",
     .least = 1, .most = EAR_MAX_VOICES},
    {SETTING("instances", VALUE_INTEGER, instances), .description = "How many plays exist at once.",
     .least = 1, .most = EAR_MAX_INSTANCES},
    {SETTING("memory", VALUE_BYTES, memory_bytes),
     .description = "The budget for decoded samples and decoders.", .least = 1, .most = 1e12},
    {SETTING("keep", VALUE_TIME, keep_s),
     .description = "How long media that nothing references stays cached."},
};

static const field SWITCH_KEYS[] = {
    {SWITCH("values", VALUE_NAMES, values), .description = "What it can be set to."},
    {SWITCH("default", VALUE_NAME, default_value), .description = "Its value while none is set."},
};

static const field BUS_KEYS[] = {
    {BUS("parent", VALUE_NAME, parent),
     .description = "The bus that it feeds. `master` by default."},
    {BUS("volume", VALUE_GAIN, volume_db), .description = "Its gain."},
    {BUS("encode", VALUE_ENCODING, encoding),
     .description = "How the bank stores what plays on it, or on a bus below it."},
};

static const field ENCODING_KEYS[] = {
    {ENCODING("vorbis", VALUE_NUMBER, quality), .description = "The quality, from 0 to 10.",
     .least = 0, .most = 10},
};

static const field NODE_KEYS[] = {
    [MODEL_FILE] = {NODE("file", VALUE_PATH, content, SCOPE_ANYWHERE),
                    .description = "Plays an audio file."},
    [MODEL_SILENCE] = {NODE("silence", VALUE_TIME_RANGE, node.length_s, SCOPE_ANYWHERE),
                       .description = "Plays nothing for this long."},
    [MODEL_RANDOM] = {NODE("random", VALUE_NODES, content, SCOPE_ANYWHERE),
                      .description = "Plays one child, by chance."},
    [MODEL_SHUFFLE] = {NODE("shuffle", VALUE_NODES, content, SCOPE_ANYWHERE),
                       .description = "Plays one child, and all before any repeats."},
    [MODEL_CYCLE] = {NODE("cycle", VALUE_NODES, content, SCOPE_ANYWHERE),
                     .description = "Plays one child, the next at each play."},
    [MODEL_SEQUENCE] = {NODE("sequence", VALUE_NODES, content, SCOPE_ANYWHERE),
                        .description = "Plays its children one after another."},
    [MODEL_LAYERS] = {NODE("layers", VALUE_NODES, content, SCOPE_ANYWHERE),
                      .description = "Plays its children together."},
    [MODEL_SWITCH] = {NODE("switch", VALUE_NAME, content, SCOPE_ANYWHERE),
                      .description = "Plays the case for this switch's value."},
    [MODEL_EVENT] = {NODE("event", VALUE_NAME, content, SCOPE_ANYWHERE),
                     .description = "Plays another event's tree."},
    {NODE("cases", VALUE_CASES, cases, SCOPE_SWITCH),
     .description = "A node for each value, or for `other`."},
    {NODE("default", VALUE_NAME, default_value, SCOPE_SWITCH_OR_PATH),
     .description = "The value to take while none is set."},
    {NODE("weight", VALUE_NUMBER, weight, SCOPE_CHILD_OF_RANDOM),
     .description = "Its chance, against its siblings' weights.", .least = 0, .most = 1e9},
    {NODE("volume", VALUE_GAIN_RANGE, node.volume_db, SCOPE_ANYWHERE),
     .description = "A gain, added to its parent's."},
    {NODE("pitch", VALUE_PITCH_RANGE, node.pitch_st, SCOPE_ANYWHERE),
     .description = "Semitones, added to its parent's."},
    {NODE("bus", VALUE_BUS, node.bus, SCOPE_ANYWHERE),
     .description = "Where it and its children play."},
    {NODE("delay", VALUE_TIME_RANGE, node.delay_s, SCOPE_ANYWHERE),
     .description = "A wait before it starts."},
    {NODE("fade_in", VALUE_TIME_RANGE, node.fade_in_s, SCOPE_ANYWHERE),
     .description = "A fade at its start."},
    {NODE("fade_out", VALUE_TIME_RANGE, node.fade_out_s, SCOPE_ANYWHERE),
     .description = "The fade of a stop that names none."},
    {NODE("loop", VALUE_LOOP, node.plays, SCOPE_ANYWHERE),
     .description = "`true`, or how many times it plays in all."},
    {NODE("from", VALUE_START, node.file, SCOPE_FILES),
     .description = "Where in the file it starts: a time, or `random`."},
    {NODE("trim", VALUE_TIME_SPAN, node.file.trim_s, SCOPE_FILES),
     .description = "The part of the file to play."},
    {NODE("loop_start", VALUE_TIME, node.file.loop_start_s, SCOPE_FILES),
     .description = "Where the file's loop starts."},
    {NODE("loop_end", VALUE_TIME, node.file.loop_end_s, SCOPE_FILES),
     .description = "Where the file's loop ends, exclusive."},
    {NODE("stream", VALUE_BOOLEAN, node.file.stream, SCOPE_FILES),
     .description = "Whether the file is read as it plays."},
    {NODE("prefetch", VALUE_TIME, node.file.prefetch_s, SCOPE_FILES),
     .description = "How much of a stream is kept in memory."},
    {NODE("encode", VALUE_ENCODING, node.file.encoding, SCOPE_FILES),
     .description = "How the bank stores the file."},
    {NODE("id", VALUE_INTEGER, id, SCOPE_EVENT),
     .description = "A number that plays it, as its name does.", .least = 0, .most = EAR_NONE - 1},
    {NODE("loading", VALUE_WORD, loading, SCOPE_EVENT),
     .description = "Whether a load takes all files, or those of referenced values.",
     .words = LOADING_WORDS},
    {NODE("preload", VALUE_BOOLEAN, preload, SCOPE_EVENT),
     .description = "Whether it is loaded with the bank, for good."},
    {NODE("patience", VALUE_TIME, patience_s, SCOPE_EVENT),
     .description = "How long a one-shot waits for late media."},
};

const field_table SECTION_TABLE = {"section", SECTIONS, EAR_COUNT_OF(SECTIONS)};
const field_table SETTING_TABLE = {"setting", SETTINGS, EAR_COUNT_OF(SETTINGS)};
const field_table SWITCH_TABLE = {"key", SWITCH_KEYS, EAR_COUNT_OF(SWITCH_KEYS)};
const field_table BUS_TABLE = {"key", BUS_KEYS, EAR_COUNT_OF(BUS_KEYS)};
const field_table ENCODING_TABLE = {"encoding", ENCODING_KEYS, EAR_COUNT_OF(ENCODING_KEYS)};
const field_table NODE_TABLE = {"key", NODE_KEYS, EAR_COUNT_OF(NODE_KEYS)};

static const struct {
    const field_table *table;
    const char *const *names;
} RESERVED[] = {
    {&SECTION_TABLE, (const char *const[]){"parameters", "snapshots", "signals", NULL}},
    {&BUS_TABLE,
     (const char *const[]){"duck", "send", "effects", "limit", "lowpass", "highpass", NULL}},
    {&NODE_TABLE,
     (const char *const[]){"do",          "scatter", "every",  "radius",   "lowpass",
                           "highpass",    "pan",     "send",   "tempo",    "meter",
                           "bars",        "length",  "pickup", "timeline", "transition",
                           "transitions", "limit",   "sync",   "priority", "cooldown",
                           "distance",    NULL}},
};

section_fields schema_new_sections(arena *memory) {
    section_fields sections = {0};
    for (size_t i = 0; i < EAR_COUNT_OF(SECTIONS); i++) {
        void *section = (char *)&sections + SECTIONS[i].offset;
        *(GPtrArray **)section = arena_list(memory);
    }
    return sections;
}

bool schema_is_reserved(const field_table *table, const char *name) {
    for (size_t i = 0; i < EAR_COUNT_OF(RESERVED); i++) {
        if (RESERVED[i].table == table) {
            return g_strv_contains(RESERVED[i].names, name);
        }
    }
    return false;
}
