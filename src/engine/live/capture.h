/* Writing a capture. A NULL capture is ignored throughout. Any thread but the audio thread. */
#ifndef EAR_ENGINE_LIVE_CAPTURE_H
#define EAR_ENGINE_LIVE_CAPTURE_H

#include "command/mailbox.h"
#include "engine/world.h"
#include "playback/journal.h"

typedef struct ear_capture ear_capture;

/* Makes the file and starts its thread. Fails with EAR_ERROR_WRITE or _MEMORY. */
ear_result ear_capture_start(ear_capture **capture, ear_arena *arena, const ear_config *config,
                             const ear_world *world);

ear_journal *ear_capture_journal(ear_capture *capture);

/* Writes the inputs so far. Offline, where there is no thread, the engine calls it. */
void ear_capture_flush(ear_capture *capture);

/* While the loader is not working. */
void ear_capture_add_bank(ear_capture *capture, const ear_world *old, const ear_world *world);

/* Returns the number by which a command names the list. */
int64_t ear_capture_add_cues(ear_capture *capture, const ear_cue_list *list);

/* Whether it has stopped early, because a write failed or could not keep up. */
bool ear_capture_has_failed(const ear_capture *capture);

/* Once playback has stopped. */
void ear_capture_finish(ear_capture *capture);

#endif
