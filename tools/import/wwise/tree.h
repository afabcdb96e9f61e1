/* Earshot's nodes before they are written. A node may have several parents, and is then written
 * once. NULL is a tree that plays nothing. */
#ifndef EAR_TOOLS_WWISE_TREE_H
#define EAR_TOOLS_WWISE_TREE_H

#include "import/wwise/traits.h"

#define OTHER_LABEL "other"
/* Far more than an event may have once its traits are merged. It bounds the recursion. */
#define MAX_TREE_HEIGHT 500U

typedef enum tree_kind {
    TREE_FILE,
    TREE_SILENCE,
    TREE_DO,
    TREE_RANDOM,
    TREE_SHUFFLE,
    TREE_CYCLE,
    TREE_SEQUENCE,
    TREE_LAYERS,
    TREE_SCATTER,
    TREE_SWITCH,
    TREE_EVENT, /* another event, by its name */
    TREE_WRAP,  /* its one child, with traits */
} tree_kind;

/* What children inherit. Each is written on the highest node below which all agree. */
typedef enum heritage {
    HERITAGE_BUS,
    HERITAGE_TEMPO, /* with its meter, after a space */
    HERITAGE_STREAM,
    HERITAGE_COUNT
} heritage;

/* How a sound follows its object. */
typedef struct sound_space {
    const tone_curve *rolloff; /* or NULL */
    GPtrArray *filters;        /* tone_curve, or NULL */
    json_t *cone;              /* or NULL */
    bool is_panned;
    bool has_unpanned_part;
} sound_space;

typedef struct tree_link {
    struct tree_node *node; /* NULL only for a rule without a `via` */
    const char *label;      /* a case's value */
    double weight;          /* 0 for none */
    json_t *rule;           /* a transition, but for its `via` */
} tree_link;

typedef struct tree_node {
    tree_kind kind;
    const element *origin;
    json_t *content; /* a path, a time, commands or a switch's name; or NULL */
    json_t *details; /* the other keys of its kind, or NULL */
    GArray *links;   /* tree_link. Among the rules, one without `from` or `to` comes last */
    node_traits traits;
    const char *heritage[HERITAGE_COUNT]; /* NULL where any will do, "" where none is shared */
    const sound_space *space;             /* that its sounds share, or NULL if it has none */
    double duration_s;                    /* of a file that plays once, as trimmed; else 0 */
    uint32_t height;
    bool has_switch;
    bool has_medley;     /* somewhere in it, one segment leads to another */
    bool has_every_case; /* a switch's */
    bool is_accompanied; /* a switch in it that finds no case must not refuse the whole play */

    uint32_t use_count;
    struct written_tree *shared;
} tree_node;

tree_node *tree_new(conversion *job, tree_kind kind, const element *origin);

/* A silence of that length, or the bare word for none. */
tree_node *tree_silence(conversion *job, const element *origin, span length_s);

/* A file whose details may be changed without changing the first. */
tree_node *tree_copy_file(conversion *job, const tree_node *file);

/* These pass over a child that is NULL. */
void tree_add(tree_node *parent, tree_node *child);
void tree_link_to(tree_node *parent, tree_link link);

/* Comes after a container's last link. Returns what stands for it: NULL if it is empty, or its only
 * child if that means the same. */
tree_node *tree_close(conversion *job, tree_node *container);

/* The child itself, if that is NULL or the traits are none. */
tree_node *tree_wrap(conversion *job, tree_node *child, node_traits traits);

/* Puts the curves of the tree's space on it; the rolloff too, if `with_rolloff`. */
tree_node *tree_wrap_in_space(conversion *job, tree_node *tree, bool with_rolloff);

/* Comes once for each event's tree, before any is described. */
void tree_count_uses(tree_node *tree);

/* A new map for the top of an event. The trees that it shares with others become entries of the
 * project. One that is past the project's limits is a problem, and silent. `mention` is the event's
 * TREE_EVENT, which other trees can describe only after this. */
json_t *tree_describe(conversion *job, tree_node *tree, tree_node *mention);

/* Takes a node's map, and returns the path or the word if that says as much. */
json_t *tree_shorthand(json_t *map);

#endif
