/* The bank on disk: a header, tables, then media. Little-endian. Records hold indices into other
 * tables, never pointers, and have no hidden padding. Names are offsets into the text table. */
#ifndef EAR_BANK_LAYOUT_H
#define EAR_BANK_LAYOUT_H

#include "bank/layout_events.h"
#include "bank/layout_media.h"
#include "bank/layout_mix.h"
#include "bank/layout_music.h"

#define EAR_BANK_MAGIC "EARSHOT\x1A"
#define EAR_BANK_VERSION 1

/* Media is stored, checked, decoded and streamed in pages of this many source frames. */
#define EAR_PAGE_FRAMES 8192U

/* What one open Vorbis decoder counts against the budget. */
#define EAR_DECODER_BYTES 200000U

#define EAR_MAX_TABLE_BYTES (UINT64_C(1) << 30)
#define EAR_MAX_CHUNK_BYTES (1U << 22)
#define EAR_MAX_FILE_FRAMES (1U << 30)
#define EAR_MIN_RATE_HZ 8000U
#define EAR_MAX_RATE_HZ 192000U
#define EAR_MAX_VOICES 65536U
#define EAR_MAX_INSTANCES 262144U
#define EAR_MAX_BUSES 1024U

/* Cooked levels: a loop and each {switch} in a path add one to those that the project shows. */
#define EAR_MAX_NODE_DEPTH 192U

#define EAR_MASTER_BUS 0U
#define EAR_LANGUAGE_SWITCH 0U
#define EAR_DISTANCE_PARAMETER 0U

/* Corner frequencies are kept as log2 of hertz. These two stand for no filter. */
#define EAR_OPEN_LOWPASS_OCTAVES 14.55F
#define EAR_OPEN_HIGHPASS_OCTAVES 0.0F

/* Each table, with the type of its records. */
#define EAR_BANK_TABLES(X)                                                                         \
    X(text, char)                                                                                  \
    X(indices, uint32_t)                                                                           \
    X(settings, ear_bank_settings)                                                                 \
    X(names, ear_bank_name)                                                                        \
    X(switches, ear_bank_switch)                                                                   \
    X(values, ear_bank_value)                                                                      \
    X(parameters, ear_bank_parameter)                                                              \
    X(curves, ear_bank_curve)                                                                      \
    X(points, ear_bank_point)                                                                      \
    X(buses, ear_bank_bus)                                                                         \
    X(sends, ear_bank_send)                                                                        \
    X(ducks, ear_bank_duck)                                                                        \
    X(effects, ear_bank_effect)                                                                    \
    X(effect_settings, ear_bank_effect_setting)                                                    \
    X(snapshots, ear_bank_snapshot)                                                                \
    X(bus_changes, ear_bank_bus_change)                                                            \
    X(patterns, ear_bank_pattern)                                                                  \
    X(commands, ear_bank_command)                                                                  \
    X(extras, ear_bank_extra)                                                                      \
    X(transitions, ear_bank_transition)                                                            \
    X(timelines, ear_bank_timeline)                                                                \
    X(tempos, ear_bank_tempo)                                                                      \
    X(cues, ear_bank_cue)                                                                          \
    X(groups, ear_bank_group)                                                                      \
    X(events, ear_bank_event)                                                                      \
    X(leaves, ear_bank_leaf)                                                                       \
    X(nodes, ear_bank_node)                                                                        \
    X(links, ear_bank_link)                                                                        \
    X(clips, ear_bank_clip)                                                                        \
    X(files, ear_bank_file)                                                                        \
    X(heads, ear_bank_head)                                                                        \
    X(pages, ear_bank_chunk)                                                                       \
    X(setups, ear_bank_chunk)

typedef struct ear_bank_table {
    uint32_t offset_bytes; /* from the start of the bank; a multiple of 8 */
    uint32_t count;
} ear_bank_table;

typedef struct ear_bank_header {
    char magic[8];
    uint64_t checksum; /* of everything from `version` to the end of the tables */
    uint32_t version;
    uint32_t table_bytes; /* the header included. Media follows at once */
    uint64_t media_bytes;
#define EAR_DECLARE_TABLE(name, type) ear_bank_table name;
    EAR_BANK_TABLES(EAR_DECLARE_TABLE)
#undef EAR_DECLARE_TABLE
} ear_bank_header;

/* There is exactly one. */
typedef struct ear_bank_settings {
    uint32_t voices;
    uint32_t instances;
    uint64_t memory_bytes;
    ear_ticks keep_ticks;
    float occlusion_db; /* what an occlusion of 1 does */
    float occlusion_lowpass_octaves;
} ear_bank_settings;

typedef enum ear_scope {
    EAR_SCOPE_EVENT, /* by name, and again by numeric id */
    EAR_SCOPE_GROUP,
    EAR_SCOPE_BUS,
    EAR_SCOPE_SWITCH,
    EAR_SCOPE_PARAMETER, /* all but `distance`, which cannot be set */
    EAR_SCOPE_SNAPSHOT,
    EAR_SCOPE_SIGNAL,     /* the exact names; the index is an event's */
    EAR_SCOPE_VALUES = 64 /* plus the index of their switch */
} ear_scope;

/* Sorted by scope, then by id. */
typedef struct ear_bank_name {
    ear_id id;
    uint32_t scope;
    uint32_t index; /* in the scope's table */
} ear_bank_name;

/* The first is always `language`. It has no values in a project without languages. */
typedef struct ear_bank_switch {
    uint32_t name;
    uint32_t default_value; /* or EAR_NONE */
    ear_span values;
} ear_bank_switch;

typedef struct ear_bank_value {
    uint32_t name; /* SWITCH=VALUE */
    uint32_t owner;
    ear_span leaves; /* in `indices`: each leaf that has this value among its gates */
} ear_bank_value;

#endif
