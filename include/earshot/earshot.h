/* Earshot: game audio middleware. These headers are the reference; include only this one.
 *
 * Unless a function says otherwise:
 *   Thread     Any thread may call it. Callers share one mutex, which the audio thread never takes.
 *   Ownership  Pointers passed in are read during the call and not kept. Strings handed out belong
 *              to the engine and last until ear_destroy.
 *   Failure    A call that fails changes nothing. A NULL engine is EAR_ERROR_ARGUMENT. */
#ifndef EARSHOT_EARSHOT_H
#define EARSHOT_EARSHOT_H

#include <earshot/clock.h>
#include <earshot/commands.h>
#include <earshot/device.h>
#include <earshot/engine.h>
#include <earshot/link.h>
#include <earshot/media.h>
#include <earshot/mix.h>
#include <earshot/music.h>
#include <earshot/notices.h>
#include <earshot/plugins.h>
#include <earshot/save.h>
#include <earshot/space.h>
#include <earshot/types.h>

#endif
