/* What the editor needs of a notice, and a game does not. */
#ifndef EAR_ENGINE_POLL_H
#define EAR_ENGINE_POLL_H

#include <earshot/notices.h>

/* As ear_poll. For a `start`, `node` gets the bank's index of the node that began. */
bool ear_poll_with_node(ear_engine *engine, ear_notice *notice, uint32_t *node);

#endif
