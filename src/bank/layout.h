/* The bank on disk: a header, tables, then media. Little-endian. Records hold indices into other
 * tables, never pointers, and have no hidden padding. Names are offsets into the text table. */
#ifndef EAR_BANK_LAYOUT_H
#define EAR_BANK_LAYOUT_H

#include "base/clock.h"
#include "base/maths.h"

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

/* Each table, with the type of its records. */
#define EAR_BANK_TABLES(X)                                                                         \
    X(text, char)                                                                                  \
    X(indices, uint32_t)                                                                           \
    X(settings, ear_bank_settings)                                                                 \
    X(names, ear_bank_name)                                                                        \
    X(switches, ear_bank_switch)                                                                   \
    X(values, ear_bank_value)                                                                      \
    X(buses, ear_bank_bus)                                                                         \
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

typedef struct ear_span {
    uint32_t first;
    uint32_t count;
} ear_span;

/* A value is drawn between the two. A fixed one has them equal. */
typedef struct ear_range {
    float low;
    float high;
} ear_range;

typedef struct ear_time_range {
    ear_ticks low;
    ear_ticks high;
} ear_time_range;

/* There is exactly one. */
typedef struct ear_bank_settings {
    uint32_t voices;
    uint32_t instances;
    uint64_t memory_bytes;
    ear_ticks keep_ticks;
} ear_bank_settings;

typedef enum ear_scope {
    EAR_SCOPE_EVENT, /* by name, and again by numeric id */
    EAR_SCOPE_GROUP,
    EAR_SCOPE_BUS,
    EAR_SCOPE_SWITCH,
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

/* The first is `master`, whose parent is EAR_NONE. Any other comes after its parent. */
typedef struct ear_bank_bus {
    uint32_t name;
    uint32_t parent;
    float volume_db;
} ear_bank_bus;

/* A group that has the name of an event includes that event, so that `load` means both. */
typedef struct ear_bank_group {
    uint32_t name;
    ear_span events; /* in `indices` */
    ear_span values; /* in `indices` */
} ear_bank_group;

enum {
    EAR_EVENT_PRELOAD = 1,
    EAR_EVENT_ON_REFERENCE = 2
};

typedef struct ear_bank_event {
    uint32_t name;
    uint32_t flags;
    uint32_t root;   /* a node */
    uint32_t number; /* its `id`, or EAR_NONE */
    ear_span leaves;
    ear_ticks patience_ticks;
} ear_bank_event;

/* Its files are needed while its event is loaded and all of its gates are referenced. The gates are
 * its language and, with `on_reference`, the values on its path that are not their node's default.
 */
typedef struct ear_bank_leaf {
    uint32_t event;
    uint32_t gate_count;
    ear_span values; /* in `indices`: its path, the gates first */
    ear_span files;  /* in `indices`, without repeats */
} ear_bank_leaf;

typedef enum ear_node_kind {
    EAR_NODE_FILE,
    EAR_NODE_SILENCE,
    EAR_NODE_RANDOM,
    EAR_NODE_SHUFFLE,
    EAR_NODE_CYCLE,
    EAR_NODE_SEQUENCE, /* `event:` is a sequence of one */
    EAR_NODE_LAYERS,
    EAR_NODE_SWITCH,
    EAR_NODE_LOOP, /* plays its one child again and again: `loop` on anything but a file */
    EAR_NODE_KIND_COUNT
} ear_node_kind;

enum {
    EAR_NODE_WEIGHTED = 1,     /* a child of this `random` names a weight */
    EAR_NODE_MAY_NOT_END = 2,  /* it, or something below it, loops until stopped */
    EAR_NODE_HAS_FADE_IN = 4,  /* even one of 0 s, which asks for no ramp */
    EAR_NODE_HAS_FADE_OUT = 8, /* otherwise it inherits its parent's */
};

#define EAR_FOREVER 0U

/* Children come before their parents, so there is no cycle. Several parents may share a child. */
typedef struct ear_bank_node {
    uint16_t kind;
    uint16_t flags;
    uint32_t bus;           /* or EAR_NONE for its parent's */
    ear_span children;      /* in `links`; at least one for a container */
    uint32_t subject;       /* a file's clip, or a switch's switch */
    uint32_t default_value; /* a switch's: the node's own, else the switch's, else EAR_NONE */
    uint32_t plays;         /* a file's or a loop's, in all, or EAR_FOREVER. 1 for the others */
    uint32_t reserved;
    ear_range volume_db;
    ear_range pitch_st;
    ear_time_range delay;
    ear_time_range fade_in;
    ear_time_range fade_out;
    ear_time_range length; /* of a silence */
} ear_bank_node;

/* A switch's links are sorted by value. `other` has EAR_NONE, and so comes last. A switch on
 * `language` has a link for every language, with the fallback already applied. */
typedef struct ear_bank_link {
    uint32_t node;
    uint32_t value;
    float weight;
} ear_bank_link;

enum {
    EAR_CLIP_FROM_RANDOM = 1
};

/* The part of a file that a node plays, in source frames, with exclusive ends:
 *   start <= loop_start < loop_end <= end   and   start <= from_low <= from_high < end.
 * The loop is filled in even if the node plays once, for `play EVENT loop`. */
typedef struct ear_bank_clip {
    uint32_t file;
    uint32_t flags;
    uint32_t start;
    uint32_t end;
    uint32_t loop_start;
    uint32_t loop_end;
    uint32_t from_low;
    uint32_t from_high;
} ear_bank_clip;

enum {
    EAR_FILE_STREAMS = 1
};

/* Sorted by path, bytewise. Each has pages of its own, in order, but equal files share the bytes.
 */
typedef struct ear_bank_file {
    uint32_t path;
    uint32_t flags;
    uint32_t rate_hz;
    uint32_t channels; /* 1 or 2 */
    uint32_t frames;
    uint32_t setup;      /* for Vorbis; EAR_NONE for PCM */
    uint32_t first_page; /* the next file's follow its last */
    float gain;          /* a sample's level is int16 * gain / 32768 */
    ear_span heads;
} ear_bank_file;

/* A run of pages that is in memory while its file is resident. A file has at least one, in order
 * and not touching. One that does not stream has one that covers it. */
typedef struct ear_bank_head {
    uint32_t first_frame;   /* on a page's edge */
    uint32_t frames;        /* to a page's edge, or to the end of the file */
    uint32_t frames_before; /* the sum over the file's earlier heads */
} ear_bank_head;

/* A piece of media that can be read, checked and decoded by itself.
 *
 * A PCM page is int16, one channel after the other. A Vorbis page is packets, each after its length
 * as a uint32. A restarted decoder that is given them yields `skip_frames`, then at least the page,
 * so neighbouring pages overlap by a packet or two. Decoded floats become int16 as
 * round(x * 32768 / gain), clamped. A setup is the three Vorbis headers, stored as packets are. */
typedef struct ear_bank_chunk {
    uint64_t offset_bytes; /* from the start of the media */
    uint64_t checksum;
    uint32_t bytes;
    uint32_t skip_frames;
} ear_bank_chunk;

#endif
