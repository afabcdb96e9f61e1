/* Which units of one bank hold the same samples in the next. */
#ifndef EAR_MEDIA_UNIT_MAP_H
#define EAR_MEDIA_UNIT_MAP_H

#include "bank/map.h"
#include "media/exchange.h"

/* For each unit of `from`, that of `to` or EAR_NONE. NULL if the arena failed. */
uint32_t *ear_map_units(ear_arena *arena, const ear_bank_map *map, const ear_exchange *from,
                        const ear_exchange *to);

#endif
