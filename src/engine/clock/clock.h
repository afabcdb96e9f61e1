/* The game's side of time: what the rest of the engine calls. All of it needs the mutex held,
 * except while the engine is being made or destroyed. */
#ifndef EAR_ENGINE_CLOCK_H
#define EAR_ENGINE_CLOCK_H

#include "engine/clock/cues.h"
#include "engine/clock/heard.h"
#include "engine/clock/history.h"

#include <earshot/device.h>

typedef struct ear_clock {
    ear_hearing hearing;
    ear_history history;
    ear_cue_books cues;
    ear_queue texts;          /* char *: those that the bank lacks */
    ear_device_info device;   /* as the game was last told */
    ear_id calibrated_device; /* the last that there was, so that losing it changes no offset */
} ear_clock;

/* After the mailbox, and before any thread. The caller tests the arena. */
void ear_clock_init(ear_engine *engine);
void ear_clock_free(ear_engine *engine);

/* Empties the ring of clock records, and looks at the device. */
void ear_clock_collect(ear_engine *engine);

/* For each play's last notice. */
void ear_clock_note_end(ear_engine *engine, const ear_notice_record *notice);

/* The text at an offset in the bank's text, or past it for one that was added. */
const char *ear_clock_text(const ear_engine *engine, uint32_t offset);

/* Keeps a copy until ear_destroy, and returns its offset, or EAR_NONE without memory. */
uint32_t ear_clock_keep_text(ear_engine *engine, const char *text);

/* The timeline that is being heard. Fails as the functions for cues do. */
ear_result ear_clock_timeline(ear_engine *engine, ear_instance play, uint32_t *timeline);

/* Starts the device, for ear_create. False without memory or threads. */
bool ear_clock_start_device(ear_engine *engine);

/* Queues an EAR_NOTICE_DEVICE if the device has changed. Its `amount` is the offset of the id, for
 * ear_clock_text, or EAR_NONE for no device. */
void ear_clock_watch_device(ear_engine *engine);

#endif
