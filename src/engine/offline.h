/* Running an offline engine's logic ahead of its mixing. */
#ifndef EAR_ENGINE_OFFLINE_H
#define EAR_ENGINE_OFFLINE_H

#include <earshot/types.h>

/* Any thread, for EAR_OUTPUT_OFFLINE. Does the next thing that falls due in the coming step, and
 * lets the game poll what came of it. It mixes nothing. False if the step has nothing left. */
bool ear_offline_advance(ear_engine *engine);

#endif
