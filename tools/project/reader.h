/* What the parts of the project reader share. Every function in this folder is for the thread that
 * called project_read, reports bad input to `list`, and returns memory that an arena owns. */
#ifndef EAR_TOOLS_READER_H
#define EAR_TOOLS_READER_H

#include "base/maths.h"
#include "project/arena.h"
#include "project/bulk.h"
#include "project/model.h"

#define MAX_EVENT_LEVELS 64U
#define MAX_EVENT_NODES 100000U
#define MAX_PROJECT_NODES 1000000U
#define MAX_EVENT_COMMANDS 100000U

/* No number is larger, so that each fits a float. */
#define MAX_NUMBER 1e30

/* The most that `event:` may multiply into, and likewise groups within groups. */
#define MAX_EXPANSION 10000000U

/* The case that takes every value without one of its own. */
#define OTHER_CASE "other"

/* One kind of name, in the order of definition. */
typedef struct name_table {
    const char *noun;
    GPtrArray *definitions; /* definition * */
    GPtrArray *names;       /* const char * */
    GHashTable *by_name;
} name_table;

typedef struct project_reader {
    project_model *model;
    diagnostics *list;
    text_place start; /* of earshot.yaml */
    arena *scratch;   /* lasts until the reading is over */

    name_table switches;   /* of known_switch */
    name_table parameters; /* of model_parameter */
    name_table snapshots;  /* of model_snapshot */
    name_table signals;    /* of model_signal */
    name_table ids;        /* of model_event, by its `id` in digits */
    name_table buses;      /* of model_bus */
    name_table events;     /* of known_event */
    name_table groups;     /* of model_group */

    GHashTable *families; /* by a name with `*`: a GPtrArray of the model_events that it made */
    GHashTable *folders;  /* by path: each is listed once */
    GHashTable *searches; /* by the YAML value that holds the path: each is searched once */
    GHashTable *timeline_searches; /* likewise */
    GHashTable *timelines;         /* by path: each is read once */
    GHashTable *command_lists;     /* by the YAML value of a `do`: its GArray of model_command */
    GHashTable *faulty_nodes; /* YAML values whose errors are out, however many aliases they have */
    GHashTable *overfull_maps; /* likewise, those with more keys than their table has */
    GHashTable *unread_words;  /* of files with broken YAML, where they may be definitions */
    GHashTable *matched;       /* the set of paths that patterns have matched */

    yaml_bulk bulk;
    size_t node_count;
    size_t family_node_count; /* the least that the names with `*` will make */
    size_t merged_key_count;
    size_t rematch_count;
    bool is_too_large; /* it has passed a limit, so the rest is not read */
} project_reader;

/* The caller clears it. With a NULL model it can read YAML, and values that name nothing. */
project_reader reader_new(project_model *model, diagnostics *list);
void reader_clear(project_reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(project_reader, reader_clear)

/* Gives the error, unless another limit has been passed already, and ends the reading. */
void refuse_as_too_large(project_reader *reader, text_place place, const char *why);

/* Counts nodes, or other things that aliases can multiply, towards MAX_PROJECT_NODES. False once
 * the project is too large. */
bool spend_nodes(project_reader *reader, size_t count, text_place place);

/* Likewise for those that a name with `*` is going to make. */
bool foresee_nodes(project_reader *reader, size_t count, text_place place);

#endif
