/* What the table and the JSON both say, worked out once. For one thread at a time. */
#ifndef EAR_TOOLS_INSPECT_FACTS_H
#define EAR_TOOLS_INSPECT_FACTS_H

#include "cook/footprint.h"

/* What a game might have loaded. */
typedef struct reference_set {
    GArray *events; /* uint32_t */
    GArray *values; /* uint32_t */
} reference_set;

reference_set *references_new(void);
void references_free(reference_set *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reference_set, references_free)

void references_add_group(reference_set *set, const ear_bank *bank, uint32_t group);

/* Values alone hold nothing, so such a set is costed with every `on_reference` event. */
bool references_assume_events(const reference_set *set);

/* These replace what `cost` held. A set's cost includes the preloaded events. */
void cost_references(footprint *cost, const reference_set *set);
void cost_event_loaded(footprint *cost, uint32_t event);
void cost_event_whole(footprint *cost, uint32_t event);

/* An event's leaves that have the same values, whichever of them are gates. */
typedef struct merged_leaf {
    GArray *values; /* uint32_t, sorted */
    GArray *files;  /* likewise */
    uint64_t bytes;
} merged_leaf;

/* merged_leaf, sorted by their values. The caller frees the array. It overwrites `scratch`. */
GArray *merge_leaves(footprint *scratch, uint32_t event);

/* The files of a footprint, in order of path. The caller frees the array. */
GArray *sorted_files(const footprint *cost);

uint64_t file_bank_bytes(const ear_bank *bank, uint32_t file);
double file_seconds(const ear_bank_file *file);

/* Both give text that the caller frees. `asked` is NULL if there was no `--load`. */
char *inspect_as_json(const ear_bank *bank, const reference_set *asked);
char *inspect_as_table(const ear_bank *bank, const reference_set *asked);

#endif
