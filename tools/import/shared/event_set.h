/* The events of an import as pieces of YAML. The project keeps a record of them, so that an import
 * of a part can carry the rest over. For one thread at a time. */
#ifndef EAR_TOOLS_IMPORT_EVENT_SET_H
#define EAR_TOOLS_IMPORT_EVENT_SET_H

#include "import/shared/destination.h"

typedef struct event_text {
    char *name;
    GString *yaml;     /* whole lines, indented to stand under `events:` */
    GPtrArray *events; /* the names of those that it plays */
    GPtrArray *files;  /* the paths of its audio */
} event_text;

/* event_text by name. Free it with g_hash_table_unref. */
typedef GHashTable event_set;

event_set *event_set_new(void);

/* A new, empty event, which the set owns. */
event_text *event_set_add(event_set *set, const char *name);

/* These append the path or the name to the event's YAML, and note that the event needs it. */
void event_append_file(event_text *event, const char *path);
void event_append_event(event_text *event, const char *name);

/* The events whose names start so, in natural order. The caller frees the array. */
GPtrArray *event_set_sorted(event_set *set, const char *prefix);

/* What the last import recorded, which may be nothing. NULL after an error of the project's. */
event_set *event_set_recall(destination *project);

/* Copies an event that `set` lacks from `earlier`, with all that it needs. */
void event_set_carry_over(event_set *set, event_set *earlier, const char *name,
                          destination *project);

/* Adds the events whose names start with `prefix` to the project as IMPORTER/FILE, after `heading`,
 * if there are any. */
void event_set_write(event_set *set, const char *prefix, const char *file, const char *heading,
                     destination *project);

/* Adds the record that event_set_recall reads. It comes before the YAML, which is never without it.
 */
void event_set_record(event_set *set, destination *project);

#endif
