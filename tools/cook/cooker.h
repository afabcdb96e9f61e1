/* What the passes of one cook share. Each pass reports its errors to `list` and carries on. */
#ifndef EAR_TOOLS_COOKER_H
#define EAR_TOOLS_COOKER_H

#include "cook/tables.h"
#include "project/model.h"
#include "source/media.h"

/* An audio file, and what its uses ask of it between them. */
typedef struct cook_file {
    const char *path;
    text_place place; /* of the first node that names it */
    uint32_t index;   /* in the bank */
    model_encoding encoding;
    model_choice stream;
    const cooked_media *media;
    GArray *head_runs; /* ear_span, in pages; in any order, and they may overlap */
} cook_file;

/* What holds for a node or for something below it, wherever it is used. */
typedef enum node_trait {
    TRAIT_SOUNDS = 1 << 0,       /* it is a file or a source */
    TRAIT_ACTS = 1 << 1,         /* it is a `do` */
    TRAIT_HAS_TEMPO = 1 << 2,    /* it names one, or has a tempo map */
    TRAIT_COUNTS_BEATS = 1 << 3, /* it may have a time in beats or bars */
    TRAIT_CAN_FOLLOW = 1 << 4,   /* it is a switch that takes a transition from above */
} node_trait;

/* The tempo and the meter that some nodes name. Each is 0 if none does. */
typedef struct named_pace {
    double bpm;
    model_meter meter;
    bool varies; /* they disagree, or one has a tempo map */
} named_pace;

/* A node of the model. There is one, however many parents share it. */
typedef struct cook_node {
    const model_node *model;
    model_encoding bus_encoding; /* the best that any bus above it asks for */
    cook_file *file;             /* for MODEL_FILE */
    uint32_t levels;             /* of the model, its own included */
    unsigned traits;
    bool is_lowered;
    named_pace below; /* what its descendants name */
    ear_span curves;  /* these two are in the bank */
    ear_span commands;
    const model_event *visitor; /* the last whose `played` was sought here */
} cook_node;

typedef struct cooker {
    const project_model *model;
    diagnostics *list;
    bank_tables tables;
    GPtrArray *nodes;       /* cook_node *, children before their parents */
    GHashTable *node_of;    /* model_node * to cook_node * */
    GHashTable *needs_of;   /* for a node of the bank, the one that it `needs`; both by index */
    GPtrArray *files;       /* cook_file *, sorted by path */
    GPtrArray *setups;      /* GBytes *: the bank's media begins with these */
    GPtrArray *stored_data; /* the cook_file * whose data follows, in order */
} cooker;

static inline cook_node *cooker_node(const cooker *cook, const model_node *model) {
    return g_hash_table_lookup(cook->node_of, model);
}

/* A value's index in the bank, from its index in its switch. EAR_NONE stays so. */
static inline uint32_t cooker_value(const cooker *cook, const model_switch *owner, uint32_t value) {
    uint32_t first =
        g_array_index(cook->tables.switches, ear_bank_switch, owner->index).values.first;
    return value == EAR_NONE ? EAR_NONE : first + value;
}

/* What a node `needs`, then what it can play: its children, the tree that it names, and each `via`.
 * NULL past the last. `next` starts at 0. */
const model_node *next_below(const model_node *node, uint32_t *next);

/* The passes, in their order. */

/* Fills in `nodes`, `node_of` and `files`. */
void survey_project(cooker *cook);
void cook_file_free(void *file);

/* Each node's `levels`, `traits` and `below`. */
void survey_traits(cooker *cook);

/* Settings, switches, parameters, groups and the patterns of signals. */
void cook_sections(cooker *cook);

/* Buses and snapshots. */
void cook_mix(cooker *cook);

/* Each node's `commands`. */
void cook_commands(cooker *cook);
void cook_names(cooker *cook);

/* Gives each file its `media`. */
void cook_sources(cooker *cook, media_store *store, media_progress progress, void *user);

/* Events, without their leaves and `played`, and all of their nodes. */
void cook_events(cooker *cook);

/* The rest need the passes above to have found no error. */
void cook_files(cooker *cook);
void cook_leaves(cooker *cook);
void cook_played(cooker *cook);
void warn_of_budget(const cooker *cook, const ear_bank *bank);

#endif
