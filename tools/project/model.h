/* A project once it is read: names resolved, and paths with `*` and `{switch}` expanded into nodes.
 * It says nothing of what is inside the audio files. Everything belongs to the model. */
#ifndef EAR_TOOLS_MODEL_H
#define EAR_TOOLS_MODEL_H

#include "common/diagnostics.h"

/* A fixed value has low == high. */
typedef struct model_range {
    bool given;
    text_place place;
    double low;
    double high;
} model_range;

typedef enum model_choice {
    MODEL_UNSAID,
    MODEL_NO,
    MODEL_YES
} model_choice;

/* `encode: pcm`, `encode: vorbis` or `encode: {vorbis: QUALITY}`. */
typedef struct model_encoding {
    model_choice vorbis;
    double quality; /* 0 to 10, as in oggenc */
} model_encoding;

typedef struct model_switch {
    const char *name;
    text_place place;
    uint32_t index;
    GPtrArray *values;      /* const char * */
    uint32_t default_value; /* in `values`, or EAR_NONE */
} model_switch;

typedef struct model_bus {
    const char *name;
    text_place place;
    uint32_t index;
    const struct model_bus *parent; /* NULL for master */
    double volume_db;
    model_encoding encoding; /* also for the buses below it */
} model_bus;

typedef enum model_kind {
    MODEL_FILE,
    MODEL_SILENCE,
    MODEL_RANDOM,
    MODEL_SHUFFLE,
    MODEL_CYCLE,
    MODEL_SEQUENCE,
    MODEL_LAYERS,
    MODEL_SWITCH,
    MODEL_EVENT,
} model_kind;

/* A file's own, or handed down to it by the nearest container in its event that gives them. Times
 * count from the start of the file, trimmed or not. */
typedef struct model_file_options {
    model_range from_s;
    bool from_random;
    model_range trim_s; /* START and END */
    model_range loop_start_s;
    model_range loop_end_s;
    model_range prefetch_s;
    model_choice stream;
    model_encoding encoding;
} model_file_options;

typedef struct model_child {
    const struct model_node *node; /* the cases of a language switch share their fallback's */
    double weight;
    uint32_t value; /* for a case: in the switch's `values`, or EAR_NONE for `other` */
} model_child;

typedef struct model_node {
    model_kind kind;
    text_place place;
    GArray *children; /* model_child; NULL unless it is a container, and then never empty */
    bool weighted;    /* a child names a weight */

    const char *path; /* a file's, in the project, with forward slashes, spelt as on disk */
    model_file_options file;
    const model_switch *subject;     /* a switch's */
    uint32_t default_value;          /* a switch's: its own, else its subject's, else EAR_NONE */
    const struct model_event *event; /* for MODEL_EVENT */
    model_range length_s;            /* a silence's */

    const model_bus *bus; /* NULL to inherit */
    uint32_t plays;       /* 1, more, or EAR_FOREVER. `file: "{a}.wav"` hands it to each file */
    model_range volume_db;
    model_range pitch_st;
    model_range delay_s;
    model_range fade_in_s;
    model_range fade_out_s;
} model_node;

typedef struct model_event {
    const char *name;
    text_place place;
    uint32_t index;
    const model_node *root;
    uint32_t number; /* its `id`, or EAR_NONE */
    bool on_reference;
    bool preload;
    double patience_s;
} model_event;

typedef struct model_value {
    const model_switch *owner;
    uint32_t value;
} model_value;

typedef struct model_group {
    const char *name;
    text_place place;
    GPtrArray *events; /* const model_event * */
    GArray *values;    /* model_value */
} model_group;

typedef struct model_settings {
    uint32_t voices;
    uint32_t instances;
    uint64_t memory_bytes;
    double keep_s;
} model_settings;

/* It is sound even if reading found errors: a faulty node has become a silence, so there is no
 * cycle and no dangling name, and the audio files can still be checked in the same run. */
typedef struct project_model {
    const char *folder;
    model_settings settings;
    GPtrArray *switches; /* model_switch *; `language` is always first */
    GPtrArray *buses;    /* model_bus *; master first, and parents before their children */
    GPtrArray *groups;   /* model_group * */
    GPtrArray *events;   /* model_event * */
    struct arena *storage;
} project_model;

/* Reads FOLDER/earshot.yaml and what it includes. The caller frees the model, which is NULL only if
 * that file cannot be read at all. One thread at a time. */
project_model *project_read(const char *folder, diagnostics *list);
void project_model_free(project_model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(project_model, project_model_free)

#endif
