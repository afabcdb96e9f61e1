/* What plays when. After its creation it belongs to the audio thread, and what it does is a
 * function of the bank, the seed and what it receives. A step is: receive, advance until done,
 * finish, send. Offline, the loader runs between any two advances, so that media can arrive at
 * once. */
#ifndef EAR_PLAYBACK_PLAYBACK_H
#define EAR_PLAYBACK_PLAYBACK_H

#include "command/mailbox.h"
#include "media/exchange.h"
#include "playback/journal.h"

#include <earshot/mix.h>

typedef struct ear_playback ear_playback;

/* NULL if the arena failed, or one of the game's effects did. `config` outlives it. What a reload
 * replaces comes from `bank_arena`. */
ear_playback *ear_playback_create(ear_arena *arena, ear_arena *bank_arena, ear_mailbox *mailbox,
                                  ear_exchange *exchange, const ear_config *config);

/* NULL is ignored. */
void ear_playback_destroy(ear_playback *playback);

/* Any thread may ask these two. */
ear_simd ear_playback_simd(const ear_playback *playback);
ear_meter ear_playback_meter(const ear_playback *playback, uint32_t bus);

/* Before the first step. The journal outlives it, and may be NULL. */
void ear_playback_keep_journal(ear_playback *playback, ear_journal *journal);

/* Takes in commands and the loader's news. False if there were none. */
bool ear_playback_receive(ear_playback *playback);

/* Does the next thing that falls due in this step. False if nothing is left. */
bool ear_playback_advance(ear_playback *playback);

/* Mixes the step. `planes` last until the next call. */
void ear_playback_finish_step(ear_playback *playback, const float *planes[2]);

/* Publishes wants to the loader, and notices and gauges to the game. */
void ear_playback_send(ear_playback *playback);

#endif
