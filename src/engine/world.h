/* One bank, and all that is made for it. A reload makes a new world, and the old one stays until
 * its last tail has died. */
#ifndef EAR_ENGINE_WORLD_H
#define EAR_ENGINE_WORLD_H

#include "base/queue.h"
#include "loader/loader.h"
#include "playback/reload.h"

typedef struct ear_world {
    struct ear_world *older;
    ear_arena arena;
    ear_reader reader;
    bool owns_reader;
    ear_bank bank;
    ear_exchange exchange;
    ear_loader *loader;
    ear_reload reload; /* how it took over; zero for the first */
} ear_world;

/* Opens the bank through `reader` if that is set, else at the path. It loads nothing. The bank's
 * text goes into `texts`, which outlives every world, because the game is handed pointers into it.
 * Fails as ear_create does. */
ear_result ear_world_open(ear_world **world, const ear_config *config, const char *path,
                          ear_reader reader, ear_queue *texts);

/* Frees it and the older ones. NULL is ignored. */
void ear_world_close(ear_world *world);

void ear_world_free_texts(ear_queue *texts, const ear_allocator *allocator);

#endif
