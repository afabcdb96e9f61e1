#include "project/schema.h"

#define TRANSITION(key, value, member) FIELD(transition_fields, key, value, member)
#define TIMELINE(key, value, member) FIELD(timeline_fields, key, value, member)
#define TEMPO(key, value, member) FIELD(tempo_fields, key, value, member)
#define CUE(key, value, member) FIELD(cue_fields, key, value, member)

static const char *const SYNC_WORDS[] = {[EAR_SYNC_DEFAULT] = "",
                                         [EAR_SYNC_NOW] = "now",
                                         [EAR_SYNC_END] = "end",
                                         [EAR_SYNC_BEAT] = "beat",
                                         [EAR_SYNC_BAR] = "bar",
                                         [EAR_SYNC_ITEM] = "item",
                                         NULL};

static const char *const POSITION_WORDS[] = {
    [EAR_ENTRY_START] = "start", [EAR_ENTRY_SAME] = "same", [EAR_ENTRY_RESUME] = "resume", NULL};

static const field TRANSITION_KEYS[] = {
    {TRANSITION("from", VALUE_NAMES, from), .scope = SCOPE_RULE,
     .description = "The values that it leaves. Any, by default."},
    {TRANSITION("to", VALUE_NAMES, to), .scope = SCOPE_RULE,
     .description = "The values that it goes to. Any, by default."},
    {TRANSITION("sync", VALUE_WORD, sync), .description = "When the new case's downbeat lands.",
     .words = SYNC_WORDS},
    {TRANSITION("fade", VALUE_TIME, fade), .description = "Both fades."},
    {TRANSITION("fade_out", VALUE_TIME, fade_out), .description = "The old case's fade."},
    {TRANSITION("fade_in", VALUE_TIME, fade_in), .description = "The new case's fade."},
    {TRANSITION("shape", VALUE_WORD, shape),
     .description = "The shape of the fades. `power` by default.", .words = SHAPE_WORDS},
    {TRANSITION("via", VALUE_NODE, via), .description = "What plays between the two cases."},
    {TRANSITION("position", VALUE_WORD, entry), .description = "Where the new case starts.",
     .words = POSITION_WORDS},
};

static const field TIMELINE_KEYS[] = {
    {TIMELINE("tempo", VALUE_LIST, tempos), .keys = &TEMPO_TABLE,
     .description = "Changes of tempo and meter, which replace the node's."},
    {TIMELINE("lead", VALUE_TIME, lead),
     .description = "How long before each cue it is announced."},
    {TIMELINE("cues", VALUE_LIST, cues), .keys = &CUE_TABLE,
     .description = "Moments that the game is told of."},
};

static const field TEMPO_KEYS[] = {
    {TEMPO("at", VALUE_TIME, at), .description = "When it takes effect."},
    {TEMPO("bpm", VALUE_AMOUNT, bpm), .description = "Quarter notes a minute.",
     .least = MIN_TEMPO_BPM, .most = MAX_TEMPO_BPM},
    {TEMPO("meter", VALUE_METER, meter), .description = "The beats of a bar, such as 4/4."},
};

static const field CUE_KEYS[] = {
    {CUE("at", VALUE_TIME, at), .is_required = true, .description = "When it begins."},
    {CUE("length", VALUE_CUE_LENGTH, length),
     .description = "A time, or `open` until the game finishes it."},
    {CUE("key", VALUE_TEXT, key), .description = "Any text, for the game."},
    {CUE("data", VALUE_TEXT, data), .description = "More text, for the game."},
};

const field_table TRANSITION_TABLE = {"key", TRANSITION_KEYS, EAR_COUNT_OF(TRANSITION_KEYS)};
const field_table TIMELINE_TABLE = {"key", TIMELINE_KEYS, EAR_COUNT_OF(TIMELINE_KEYS)};
const field_table TEMPO_TABLE = {"key", TEMPO_KEYS, EAR_COUNT_OF(TEMPO_KEYS)};
const field_table CUE_TABLE = {"key", CUE_KEYS, EAR_COUNT_OF(CUE_KEYS)};
