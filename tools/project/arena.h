/* Memory that is freed all at once. For one thread at a time. Nothing here fails. */
#ifndef EAR_TOOLS_ARENA_H
#define EAR_TOOLS_ARENA_H

#include <glib.h>

typedef struct arena arena;

arena *arena_new(void);
void arena_free(arena *memory);

/* Hands over a block from g_malloc, and returns it. */
void *arena_keep(arena *memory, void *block);
#define ARENA_NEW(memory, type) ((type *)arena_keep((memory), g_new0(type, 1)))

const char *arena_text(arena *memory, const char *text);
GPtrArray *arena_list(arena *memory);
GArray *arena_array(arena *memory, size_t element_bytes);

/* Its keys are strings, which it does not own. */
GHashTable *arena_table(arena *memory);
GHashTable *arena_pointer_table(arena *memory);

#endif
