/* Lines of text from the session to each open page. Any thread may call these. */
#ifndef EAR_TOOLS_EDITOR_BROADCAST_H
#define EAR_TOOLS_EDITOR_BROADCAST_H

#include <glib.h>
#include <stdint.h>

#define BROADCAST_MAX_LISTENERS 8

typedef struct broadcast broadcast;
typedef struct listener listener;

broadcast *broadcast_new(void);

/* Every listener must have left. */
void broadcast_free(broadcast *all);

/* It never waits: a listener that has fallen far behind is cut off instead. */
void broadcast_send(broadcast *all, const char *line);

/* Cuts every listener off, and lets no more join. */
void broadcast_end(broadcast *all);

/* NULL if there is no room. */
listener *broadcast_join(broadcast *all);
void broadcast_leave(broadcast *all, listener *one);

/* The lines that have come, or "" after `timeout_us`. NULL once cut off. The caller frees it. */
char *broadcast_wait(broadcast *all, listener *one, int64_t timeout_us);

#endif
