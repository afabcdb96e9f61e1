/* What the steps from Wwise's objects to a project's YAML share. All that a conversion hands out
 * belongs to it, and all that takes one is for one thread at a time. Nothing fails: what cannot
 * come in is a problem. */
#ifndef EAR_TOOLS_WWISE_CONVERSION_H
#define EAR_TOOLS_WWISE_CONVERSION_H

#include "import/shared/audio_copies.h"
#include "import/wwise/authoring.h"
#include "import/wwise/yaml_values.h"
#include "project/arena.h"

#define IMPORTER_FOLDER "wwise"

/* In the order in which a file lists them. Switches and parameters share their names. */
typedef enum section {
    SECTION_SWITCHES,
    SECTION_PARAMETERS,
    SECTION_BUSES,
    SECTION_SNAPSHOTS,
    SECTION_GROUPS,
    SECTION_EVENTS,
    SECTION_COUNT
} section;

/* One name in one section of the file that stands for its origin's work unit. */
typedef struct project_entry {
    section place;
    const element *origin;
    const char *name;
    json_t *body;
    const char *remark; /* a comment above it, or NULL */
    bool is_shared_tree;
} project_entry;

typedef struct conversion {
    const authoring *source;
    problem_list *problems;
    audio_copies *audio;
    bool is_rehearsal; /* no audio has been read yet, and this run only finds out which is wanted */
    arena *storage;
    json_t *kept;

    GPtrArray *entries;   /* project_entry */
    json_t *timelines;    /* by path */
    GPtrArray *languages; /* as Wwise spells them, the default first */
    json_t *language_names;

    GHashTable *taken[SECTION_COUNT]; /* names */
    GHashTable *files;                /* the folded paths of YAML files */
    GHashTable *names;                /* for an element */
    GHashTable *trees;                /* for an element that has been converted: its tree_node */
    GHashTable *made; /* what is made once on demand, by a key that begins with its kind */
    uint32_t depth;   /* of the objects that are being converted */
    size_t bus_count;
    size_t steps;      /* of the work that can grow faster than the input */
    size_t step_limit; /* lower while one music switch is at work, so that it cannot take all */
    size_t command_count;
    size_t node_count; /* as the project's limits count them: as written, and through `event:` */
    size_t expanded_count;
    size_t key_count;
} conversion;

conversion *conversion_new(const authoring *source, audio_copies *audio, bool is_rehearsal,
                           problem_list *problems);
void conversion_free(conversion *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(conversion, conversion_free)

/* These hand a value or a text over to the conversion, and return it. */
json_t *keep_value(conversion *job, json_t *value);
const char *keep_text(conversion *job, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A string's text. It takes the reference. */
const char *text_of_value(conversion *job, json_t *value);

/* It takes the reference to `body`, which may still be changed. */
project_entry *add_project_entry(conversion *job, section place, const element *origin,
                                 const char *name, json_t *body);

/* Adds an item to the list that a table has for that key, unless it is the last there already. */
void add_to_list(conversion *job, GHashTable *lists, const void *key, const void *item);

/* The object that a reference names or holds. NULL if there is no reference, if the object is not
 * included, or after a problem. */
const element *follow(conversion *job, const element *link);

/* Likewise, but it is a problem if the object's tag is not among `tags`. */
const element *follow_to(conversion *job, const element *link, const char *const *tags);

/* These are false, after a problem, for what would take the project past a limit. */
bool spend_commands(conversion *job, size_t count, const element *spender);
bool spend_steps(conversion *job, size_t count, const element *spender);

/* The nearest to `wanted` that a project allows and that is not in `taken`, to which it is added.
 */
const char *claim_name(conversion *job, GHashTable *taken, const char *wanted);

/* Gives each its name. Those that can keep theirs choose first, and any other is a problem. */
void name_objects(conversion *job, GHashTable *taken, const GPtrArray *objects);

/* NULL for an object that is not in the project. */
const char *name_of(const conversion *job, const element *object);

/* The path of a new YAML file in a folder of the importer's, as near to those names as any system
 * allows. */
const char *claim_file(conversion *job, const char *folder, const char *stem);

/* A name as a word of a command. */
const char *command_word(conversion *job, const char *name);

#define LEAVE_OUT(job, item, ...)                                                                  \
    problem_about((job)->problems, PROBLEM_UNSUPPORTED, (item), __VA_ARGS__)
#define APPROXIMATE(job, item, ...)                                                                \
    problem_about((job)->problems, PROBLEM_ADJUSTED, (item), __VA_ARGS__)

#endif
