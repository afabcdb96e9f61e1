/* A project once it is read: names resolved, and paths with `*` and `{switch}` expanded into nodes.
 * It says nothing of what is inside the audio files, and nothing is inherited yet unless a comment
 * says so. Everything belongs to the model. */
#ifndef EAR_TOOLS_MODEL_H
#define EAR_TOOLS_MODEL_H

#include "project/model_mix.h"
#include "project/model_music.h"

typedef struct model_switch {
    const char *name;
    text_place place;
    uint32_t index;
    GPtrArray *values;      /* const char * */
    uint32_t default_value; /* in `values`, or EAR_NONE */
} model_switch;

typedef enum model_kind {
    MODEL_FILE,
    MODEL_SILENCE,
    MODEL_RANDOM,
    MODEL_SHUFFLE,
    MODEL_CYCLE,
    MODEL_SEQUENCE,
    MODEL_LAYERS,
    MODEL_SWITCH,
    MODEL_SCATTER,
    MODEL_DO,
    MODEL_SOURCE,
    MODEL_EVENT,
} model_kind;

/* A file's own, or handed down to it by the nearest container in its event that gives them. Times
 * count from the start of the file, trimmed or not. */
typedef struct model_file_options {
    model_time_range from;
    bool from_random;
    model_time_range trim;       /* START and END. With beats or bars, their order is not checked */
    model_time_range loop_start; /* likewise */
    model_time_range loop_end;
    model_time_range fade_end;
    model_time_range prefetch;
    model_choice stream;
    model_encoding encoding;
} model_file_options;

typedef struct model_child {
    const struct model_node *node; /* the cases of a language switch share their fallback's */
    double weight;
    uint32_t value; /* for a case: in the switch's `values`, or EAR_NONE for `other` */
} model_child;

/* A line of a `do`. A signal has become the play that it stands for, or has been left out. */
typedef struct model_command {
    text_place place;
    ear_command_data data; /* as parsed: its type, numbers, flags and `label` hold, but no name */
    bool on_global;
    const char *as_name; /* a play's, or NULL */

    /* What it names. The rest are NULL. */
    const struct model_event *event; /* NULL for a target that is only a label */
    const struct model_group *group; /* a load's, which then has no `event` */
    const model_switch *subject;
    uint32_t value;                   /* in the subject's `values`, or EAR_NONE */
    const model_parameter *parameter; /* its new value is data.number */
    const model_snapshot *snapshot;
    const model_bus *bus;
} model_command;

/* A path with `{switch}` makes several nodes. The outermost takes the properties, except that each
 * file, or each container of files, takes `length`, `pickup`, `timelines`, `every` and `radius_m`.
 * Each file takes `plays`, and so does each container if there is a transition. */
typedef struct model_node {
    model_kind kind;
    text_place place;
    text_place written; /* of its own map or path; line 0 for one that a pattern made */
    GArray *children;   /* model_child; NULL unless it is a container, and then never empty */
    bool weighted;      /* a child names a weight */

    const char *path; /* a file's, in the project, with forward slashes, spelt as on disk */
    model_file_options file;
    const model_switch *subject;     /* a switch's */
    uint32_t default_value;          /* a switch's: its own, else its subject's, else EAR_NONE */
    const struct model_event *event; /* for MODEL_EVENT */
    model_time_range silence;        /* a silence's length */
    model_time_range every;          /* a scatter's. With beats or bars, it may be too short */
    model_range radius_m;            /* a scatter's */
    GArray *commands;                /* a `do`'s: model_command; it may be empty */
    model_choice is_for_others;      /* a `do`'s */
    const char *source;              /* the name of a game's own */

    const struct model_node *needs; /* loaded with it and never played, or NULL */

    const model_bus *bus; /* NULL to inherit */
    uint32_t plays;       /* 1, more, or EAR_FOREVER */
    model_sound sound;
    model_time_range delay;
    model_time_range fade_in;
    model_time_range fade_out;
    ear_shape fade_shape; /* the default inherits */

    model_range tempo_bpm;
    model_meter meter;
    model_time_range length; /* `bars` or `length`; fixed, and above 0 */
    model_time_range pickup; /* fixed */
    GPtrArray *timelines;    /* const model_timeline *: NULL, one, or one for each language */
    const model_transition *transition; /* a switch's plain one, or NULL */
    GArray *transitions; /* a switch's: model_transition, the first match winning; or NULL */
} model_node;

typedef struct model_cone {
    bool given;
    double inside_degrees; /* whole angles */
    double outside_degrees;
    double volume_db;
    model_range lowpass_hz;
} model_cone;

typedef struct model_event {
    const char *name;
    text_place place;
    uint32_t index;
    const model_node *root;
    uint32_t number; /* its `id`, or EAR_NONE */
    bool on_reference;
    bool preload;
    double patience_s;
    double cooldown_s;
    uint32_t priority; /* or EAR_NONE */
    ear_sync sync;
    model_limit limit;
    double near_m;
    double far_m;    /* 0 unless it is 3D */
    GArray *rolloff; /* NULL, or one model_curve, which `event:` does not take */
    double doppler;
    model_cone cone;
} model_event;

typedef struct model_signal {
    const char *name; /* a pattern, if it holds `*` */
    text_place place;
    const model_event *event;
} model_signal;

typedef struct model_value {
    const model_switch *owner;
    uint32_t value;
} model_value;

typedef struct model_group {
    const char *name;
    text_place place;
    uint32_t index;
    GPtrArray *events; /* const model_event * */
    GArray *values;    /* model_value */
} model_group;

typedef struct model_settings {
    uint32_t voices;
    uint32_t instances;
    uint64_t memory_bytes;
    double keep_s;
    double occlusion_db;
    double occlusion_lowpass_hz;
} model_settings;

/* It is sound even if reading found errors: a faulty node has become a silence, so there is no
 * cycle and no dangling name, and the audio files can still be checked in the same run. */
typedef struct project_model {
    const char *folder;
    model_settings settings;
    GPtrArray *switches;   /* model_switch *; `language` is always first */
    GPtrArray *parameters; /* model_parameter *; `distance` is always first */
    GPtrArray *buses;      /* model_bus *; master first, and each after its parent and its sends */
    GPtrArray *snapshots;  /* model_snapshot * */
    GPtrArray *signals;    /* model_signal *: exact names, then patterns in the order to try them */
    GPtrArray *groups;     /* model_group * */
    GPtrArray *events;     /* model_event * */
    GPtrArray *timelines;  /* model_timeline *: each file once */
    GHashTable *texts; /* earshot.yaml and what it includes, as read, by the `file` of a place */
    GHashTable *open_folders; /* a set of those in which a new file might match a path */
    struct arena *storage;
} project_model;

/* Reads FOLDER/earshot.yaml and what it includes. The caller frees the model, which is NULL only if
 * that file cannot be read at all, or the project is too large. One thread at a time. */
project_model *project_read(const char *folder, diagnostics *list);

/* Likewise, but as if the file that places call `file` held `text`. */
project_model *project_read_draft(const char *folder, const char *file, const char *text,
                                  diagnostics *list);

void project_model_free(project_model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(project_model, project_model_free)

#endif
