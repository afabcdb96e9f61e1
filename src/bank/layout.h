/* The bank on disk: a header, tables, then media. Little-endian. Records hold indices into other
 * tables, never pointers, and have no hidden padding. Names are offsets into the text table. */
#ifndef EAR_BANK_LAYOUT_H
#define EAR_BANK_LAYOUT_H

#include "base/clock.h"
#include "base/maths.h"

#include <earshot/commands.h>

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

/* The first is always `distance`. */
typedef struct ear_bank_parameter {
    uint32_t name;
    float default_value;
    ear_range range;
    ear_ticks glide_ticks;
    uint32_t when; /* a value, or EAR_NONE. While that is the global one, this is 1 and else 0 */
    uint32_t reserved;
} ear_bank_parameter;

/* What a curve drives, and the unit of its points. */
typedef enum ear_curve_target {
    EAR_CURVE_VOLUME,   /* amplitude */
    EAR_CURVE_PITCH,    /* semitones */
    EAR_CURVE_LOWPASS,  /* octaves */
    EAR_CURVE_HIGHPASS, /* octaves */
    EAR_CURVE_PAN,
    EAR_CURVE_TARGET_COUNT
} ear_curve_target;

typedef struct ear_bank_curve {
    uint16_t target;
    uint16_t shape; /* an ear_shape; only a volume has `power` or `decibels` */
    uint32_t parameter;
    ear_span points; /* in rising order of x. None for a pitch that has `recorded` */
    float recorded;  /* above 0: the value at which the pitch is the file's own */
} ear_bank_curve;

typedef struct ear_bank_point {
    float x;
    float y;
} ear_bank_point;

typedef enum ear_steal {
    EAR_STEAL_NONE, /* also a queue's, unless it names another */
    EAR_STEAL_OLDEST,
    EAR_STEAL_QUIETEST,
} ear_steal;

typedef struct ear_bank_limit {
    uint32_t count; /* 0 for no limit */
    uint16_t is_per_object;
    uint16_t steal;
    ear_ticks queue_ticks; /* 0 for no queue */
} ear_bank_limit;

/* The first is `master`, whose parent is EAR_NONE. Any other comes after its parent, and after the
 * buses that it sends to. Its sound goes through its effects, then its filters and volume, and then
 * to its parent and its sends. */
typedef struct ear_bank_bus {
    uint32_t name;
    uint32_t parent;
    float volume_db;
    float lowpass_octaves;
    float highpass_octaves;
    uint32_t reserved;
    ear_span curves; /* of volume and filters, on global parameters */
    ear_span sends;
    ear_span ducks;
    ear_span effects;
    ear_bank_limit limit;
} ear_bank_bus;

typedef struct ear_bank_send {
    uint32_t bus;
    float volume_db;
} ear_bank_send;

typedef struct ear_bank_duck {
    uint32_t by_bus;
    float volume_db;
    ear_ticks attack_ticks;
    ear_ticks release_ticks;
} ear_bank_duck;

/* A built-in effect has every setting of its kind, in the order of dsp/effect_kinds.h. */
typedef struct ear_bank_effect {
    uint32_t kind; /* an ear_effect_kind, or EAR_NONE for one of the game's */
    uint32_t name;
    ear_span settings;
} ear_bank_effect;

typedef struct ear_bank_effect_setting {
    uint32_t name;
    float value;
} ear_bank_effect_setting;

typedef struct ear_bank_snapshot {
    uint32_t name;
    ear_span changes;
} ear_bank_snapshot;

typedef struct ear_bank_bus_change {
    uint32_t bus;
    float volume_db;
    float lowpass_octaves;
    float highpass_octaves;
} ear_bank_bus_change;

/* A signal with `*`. Those with the most other characters come first, and the first match wins. */
typedef struct ear_bank_pattern {
    uint32_t text;
    uint32_t event;
} ear_bank_pattern;

/* Of a command, in the bank and between threads. */
enum {
    EAR_FLAG_LOOP = 1 << 0,
    EAR_FLAG_LAYER = 1 << 1,
    EAR_FLAG_ON = 1 << 2,
    EAR_FLAG_PARAMETER = 1 << 3, /* the subject of a set or an unset is one */
    EAR_FLAG_GLOBAL = 1 << 4,    /* in a `do`, it does not act on the play's object */
    EAR_BANK_FLAGS = (1 << 5) - 1,
};

#define EAR_NO_FADE (-1)

/* A line of a `do`: play, music, stop, pause, resume, release, finish, seek, tune, set, unset,
 * load, unload, volume, snapshot, mono or report. A signal has become the play that it stands for.
 */
typedef struct ear_bank_command {
    uint16_t type;
    uint16_t flags;
    uint16_t sync;
    uint16_t shape;
    uint32_t subject; /* an event, switch, parameter, snapshot or reference; or EAR_NONE */
    uint32_t value;   /* a switch's, the cue of a `finish`, a play's `as` text; or EAR_NONE */
    uint32_t bus;     /* or EAR_NONE */
    float number;
    ear_id label; /* or EAR_NO_ID */
    ear_ticks time_ticks;
    int64_t fade_frames; /* or EAR_NO_FADE */
    float volume_db;
    float pitch_st;
    float near_m;
    float far_m;
} ear_bank_command;

/* Times are from the start of its node's audio, at the node's own speed. The first is bar 1,
 * beat 1. A change of meter begins a new bar; a change of tempo alone may come anywhere. */
typedef struct ear_bank_tempo {
    ear_ticks at_ticks;
    double beat_frames; /* one of the meter's lower number */
    double beat;        /* how many have passed at `at_ticks` */
    uint32_t beats_per_bar;
    uint32_t bar;      /* from 0: the bar that this meter began with */
    uint32_t bar_beat; /* from 0: the beat that it began on */
    uint32_t beat_unit;
} ear_bank_tempo;

#define EAR_OPEN_CUE (-1)

/* Sorted by time, then by index. */
typedef struct ear_bank_cue {
    ear_ticks at_ticks;
    ear_ticks length_ticks; /* 0 for none, or EAR_OPEN_CUE */
    ear_ticks
        reach_ticks; /* the latest end of it and those before it; EAR_NEVER once one is open */
    uint32_t index;  /* in the file */
    uint32_t key;
    uint32_t data;
    uint32_t reserved;
} ear_bank_cue;

/* A node with a tempo and no timeline file has one all the same, with its first beat at the end of
 * its pickup. Only the node that keeps the beat has tempos, so that no beat is given twice. */
typedef struct ear_bank_timeline {
    uint32_t path; /* of its file, or EAR_NONE */
    uint32_t reserved;
    ear_span tempos;
    ear_span cues;
    ear_span ends; /* in `indices`: the places within `cues` of those with a length, by their end */
    ear_ticks lead_ticks; /* 0 for no `cue_soon` */
} ear_bank_timeline;

typedef enum ear_entry {
    EAR_ENTRY_START,
    EAR_ENTRY_SAME,
    EAR_ENTRY_RESUME,
} ear_entry;

/* For `from` and `to`: any value that the `other` case takes. */
#define EAR_OTHER_VALUE (EAR_NONE - 1)

/* Only a transition has it: the end of the item that is playing. */
#define EAR_SYNC_ITEM ((ear_sync)(EAR_SYNC_BAR + 1))

typedef struct ear_bank_transition {
    uint32_t from; /* a value, EAR_OTHER_VALUE, or EAR_NONE for any */
    uint32_t to;
    uint32_t via; /* a node that comes before the switch's own, or EAR_NONE */
    uint8_t sync; /* an ear_sync or EAR_SYNC_ITEM, never EAR_SYNC_DEFAULT */
    uint8_t entry;
    uint16_t shape; /* an ear_shape */
    ear_ticks fade_out_ticks;
    ear_ticks fade_in_ticks;
} ear_bank_transition;

/* A group that has the name of an event includes that event, so that `load` means both. */
typedef struct ear_bank_group {
    uint32_t name;
    ear_span events; /* in `indices` */
    ear_span values; /* in `indices` */
} ear_bank_group;

enum {
    EAR_EVENT_PRELOAD = 1,
    EAR_EVENT_ON_REFERENCE = 2,
    EAR_EVENT_IS_MUSIC = 4,  /* something in it has a tempo */
    EAR_EVENT_ONLY_ACTS = 8, /* it has a `do`, and no file or source */
};

/* The cosines are of half the angles. Without a cone, both are -1. */
typedef struct ear_bank_cone {
    float inside_cosine;
    float outside_cosine;
    float volume_db;
    float lowpass_octaves;
} ear_bank_cone;

typedef struct ear_bank_event {
    uint32_t name;
    uint32_t flags;
    uint32_t root;   /* a node */
    uint32_t number; /* its `id`, or EAR_NONE */
    ear_span leaves;
    ear_span played;   /* in `indices`: the other events that its `do` plays, however indirectly */
    uint32_t priority; /* or EAR_NONE if it names none */
    uint32_t sync;     /* an ear_sync: the default, now, beat or bar */
    float near_m;
    float far_m;   /* 0 unless it is 3D */
    float doppler; /* 0 for none, 1 for nature's */
    uint32_t reserved;
    ear_bank_cone cone;
    ear_bank_limit limit;
    ear_ticks patience_ticks;
    ear_ticks cooldown_ticks;
    ear_ticks foresight_ticks; /* the longest pickup in it, plus the longest `lead` */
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
    EAR_NODE_SCATTER,
    EAR_NODE_DO,
    EAR_NODE_SOURCE,
    /* Gives its one child a length, a pickup or a timeline. It takes the node's properties, and a
     * loop goes round it. Only a file with neither length nor pickup holds a timeline by itself. */
    EAR_NODE_ITEM,
    EAR_NODE_KIND_COUNT
} ear_node_kind;

enum {
    EAR_NODE_WEIGHTED = 1,     /* a child of this `random` names a weight */
    EAR_NODE_MAY_NOT_END = 2,  /* it, or something below it, may go on until stopped */
    EAR_NODE_HAS_FADE_IN = 4,  /* even one of 0 s, which asks for no ramp */
    EAR_NODE_HAS_FADE_OUT = 8, /* otherwise it inherits its parent's */
    EAR_NODE_HAS_LENGTH = 16,  /* an item's; otherwise it ends with its child */
    EAR_NODE_BY_LANGUAGE = 32, /* it has a timeline for each language, one after another */
    EAR_NODE_FOR_OTHERS = 64,  /* a `do` whose commands spare its own play, and hold no bus */
};

#define EAR_FOREVER 0U

/* What few nodes have. The first is that of a node with none of it. */
typedef struct ear_bank_extra {
    ear_range lowpass_octaves;
    ear_range highpass_octaves;
    ear_range pan;
    ear_range radius_m; /* a scatter's */
    ear_span curves;
    ear_span commands;    /* a `do`'s */
    ear_span transitions; /* a switch that has any follows its value. The last matches all */
    uint32_t timeline;    /* an item's or a file's, or EAR_NONE */
    uint32_t fade_shape;  /* an ear_shape; the default inherits */
    ear_ticks
        pickup_ticks; /* an item's own; for any other, the most that may come before its turn */
    ear_ticks fade_end_ticks; /* of a file that plays once */
} ear_bank_extra;

/* Children come before their parents, so there is no cycle. Several parents may share a child. */
typedef struct ear_bank_node {
    uint16_t kind;
    uint16_t flags;
    uint32_t bus;           /* or EAR_NONE for its parent's */
    ear_span children;      /* in `links`; at least one for a container */
    uint32_t subject;       /* a file's clip, a switch's switch, or a source's name */
    uint32_t default_value; /* a switch's: the node's own, else the switch's, else EAR_NONE */
    uint32_t plays;         /* a file's or a loop's, in all, or EAR_FOREVER. 1 for the others */
    uint32_t extra;
    ear_range volume_db;
    ear_range pitch_st;
    ear_time_range delay;
    ear_time_range fade_in;
    ear_time_range fade_out;
    ear_time_range length; /* a silence's; an item's, from its downbeat; a scatter's `every` */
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
