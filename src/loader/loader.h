/* What is in memory. The loader owns the media's heap, and does all reading and decoding. One
 * thread at a time works it; the questions may come from any. */
#ifndef EAR_LOADER_LOADER_H
#define EAR_LOADER_LOADER_H

#include "media/exchange.h"

#include <earshot/media.h>

typedef struct ear_loader ear_loader;

/* Returns once the `preload` events are in memory. `config` has its reader and allocator filled in.
 * NULL if the arena failed. */
ear_loader *ear_loader_create(ear_arena *arena, ear_exchange *exchange, const ear_config *config);

/* Frees the media. NULL is ignored. */
void ear_loader_destroy(ear_loader *loader);

/* Takes in playback's wants, loads at most one page, and sends the news. False if it was idle. */
bool ear_loader_work(ear_loader *loader);

/* These take indices, and answer as <earshot/media.h> says. */
bool ear_loader_is_ready(ear_loader *loader, uint32_t event);
size_t ear_loader_event_files(ear_loader *loader, uint32_t event, ear_file_info *files,
                              size_t capacity);
size_t ear_loader_file_holders(ear_loader *loader, uint32_t file, ear_holder *holders,
                               size_t capacity);

#endif
