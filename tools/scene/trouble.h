/* Puts the notices that mean trouble into words. One thread at a time may use it. */
#ifndef EAR_TOOLS_TROUBLE_H
#define EAR_TOOLS_TROUBLE_H

#include "scene/audio.h"
#include "scene/performer.h"

typedef struct trouble_log trouble_log;

/* Both must outlive it. */
trouble_log *trouble_log_new(const audio_bank *audio, const scene *script);
void trouble_log_free(trouble_log *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(trouble_log, trouble_log_free)

/* Adds an error for media that is unreadable or damaged, an unload with no load and a save that
 * failed. Adds a warning for what was refused, skipped, starved or unregistered, but not for what a
 * `limit` or a `cooldown` turns away. Each is said once, however often it happens. Other notices
 * add nothing. */
void trouble_note(trouble_log *log, const ear_notice *notice, scene_play play, diagnostics *list);

/* Adds the error for a scene that loops and has no `end`. */
void trouble_never_ends(const scene *script, diagnostics *list);

/* Until then, the `do` of a play that will end may still stop the loops. */
bool trouble_only_loops_remain(ear_stats stats);

#endif
