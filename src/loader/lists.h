/* The list in which each unit waits, which follows from its state and from what wants it. */
#ifndef EAR_LOADER_LISTS_H
#define EAR_LOADER_LISTS_H

#include "loader/state.h"

/* Puts the unit where it now belongs. */
void ear_lists_file(ear_loader *loader, uint32_t index);

/* A stream has got under way, and its first pages must not fall behind its later ones. */
void ear_lists_promote_pages(ear_loader *loader);

/* The unit to read from next, or EAR_NONE. */
uint32_t ear_lists_most_urgent_due(ear_loader *loader);

#endif
