/* What is in memory. The loader owns the media's heap, and does all reading and decoding. One
 * thread at a time works it; the questions may come from any. */
#ifndef EAR_LOADER_LOADER_H
#define EAR_LOADER_LOADER_H

#include "media/exchange.h"

#include <earshot/media.h>

typedef struct ear_loader ear_loader;

/* It reads nothing yet. NULL if the arena failed. */
ear_loader *ear_loader_create(ear_arena *arena, ear_exchange *exchange, const ear_config *config,
                              ear_reader reader);

/* Returns once the `preload` events are in memory, however slow reads are meant to be. */
void ear_loader_preload(ear_loader *loader);

/* Frees the media. NULL is ignored. */
void ear_loader_destroy(ear_loader *loader);

/* Takes in playback's wants, loads at most one page, and sends the news. False if it was idle. */
bool ear_loader_work(ear_loader *loader);

/* For a reload, while neither works. A new loader shares what the old one has whole, by a map of
 * their units. Then one of the two gives up its claim: the old to those, or the new to all. */
void ear_loader_share(ear_loader *loader, const ear_loader *old, const uint32_t *units);
void ear_loader_disown(ear_loader *old, const uint32_t *units);
void ear_loader_disown_all(ear_loader *loader);

/* For a replay, in place of ear_loader_work. The first returns why it could not, if it could not.
 */
ear_reason ear_loader_fetch_now(ear_loader *loader, uint32_t unit);
void ear_loader_free_now(ear_loader *loader, uint32_t unit);

/* These take indices, and answer as <earshot/media.h> says. */
bool ear_loader_is_ready(ear_loader *loader, uint32_t event);
size_t ear_loader_event_files(ear_loader *loader, uint32_t event, ear_file_info *files,
                              size_t capacity);
size_t ear_loader_file_holders(ear_loader *loader, uint32_t file, ear_holder *holders,
                               size_t capacity);

typedef struct ear_file_use {
    uint64_t bytes; /* of the budget, even while it is being read; with a stream's pages */
    bool is_held;   /* otherwise it is only cached */
} ear_file_use;

ear_file_use ear_loader_file_use(ear_loader *loader, uint32_t file);

#endif
