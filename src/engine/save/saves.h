/* Saves on their way to the game. All of it needs the engine's mutex held. */
#ifndef EAR_ENGINE_SAVE_SAVES_H
#define EAR_ENGINE_SAVE_SAVES_H

#include "command/record.h"

#include <earshot/engine.h>

typedef struct ear_saves {
    struct ear_made_save *unpolled; /* each belongs to a notice in the queue */
    struct ear_made_save *polled;   /* kept until the next poll */
    struct ear_save_call *calls;    /* of ear_save, that wait for their answers */
    uint64_t made;
    ear_id last_ticket;
} ear_saves;

/* For each notice that leaves the ring. If it answers a save, this makes the bytes, and rewrites it
 * as a `saved` that stands for them. False if it answers ear_save, and so is not to be polled. */
bool ear_saves_collect(ear_engine *engine, ear_notice_record *notice);

/* For each notice that the game is given: frees the last one's save, and hands out this one's. */
void ear_saves_deliver(ear_engine *engine, const ear_notice_record *record, ear_notice *notice);

/* For each notice that is dropped. */
void ear_saves_drop(ear_engine *engine, const ear_notice_record *record);

void ear_saves_free(ear_saves *saves, const ear_allocator *allocator);

#endif
