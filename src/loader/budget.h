/* Room in memory: who gets it, and what leaves the cache to make it. */
#ifndef EAR_LOADER_BUDGET_H
#define EAR_LOADER_BUDGET_H

#include "loader/state.h"

/* Asks to evict what has been cached for longer than `keep`. */
void ear_budget_expire(ear_loader *loader);

/* How many more streams are sure to get their first pages, up to EAR_AMPLE_ROOM. */
uint32_t ear_budget_room_for_streams(const ear_loader *loader);

/* Gives room to some of the queued units, the most urgent first. False if nothing changed. */
bool ear_budget_admit(ear_loader *loader);

#endif
