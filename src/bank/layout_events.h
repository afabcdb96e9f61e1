/* A bank's records of events, their nodes and their commands. */
#ifndef EAR_BANK_LAYOUT_EVENTS_H
#define EAR_BANK_LAYOUT_EVENTS_H

#include "bank/layout_mix.h"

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

#endif
