/* Spreads work over the processor's cores. */
#ifndef EAR_TOOLS_SOURCE_PARALLEL_H
#define EAR_TOOLS_SOURCE_PARALLEL_H

#include <glib.h>

typedef struct parallel_work {
    const GPtrArray *items;
    void (*work)(void *user, void *item); /* on any thread, once for each item */
    /* Or NULL. On the caller's thread, before each item that this thread takes. */
    void (*report)(void *user, size_t done, void *item);
    void *user;
} parallel_work;

/* Returns when every item is done. */
void parallel_run(const parallel_work *plan);

#endif
