/* The events `effect.PATH`: one for each effect, however many skills and effects play it. */
#ifndef EAR_TOOLS_ANGELICA_EFFECT_EVENTS_H
#define EAR_TOOLS_ANGELICA_EFFECT_EVENTS_H

#include "import/angelica/arrangement.h"
#include "import/shared/event_set.h"

#define EFFECT_PREFIX "effect."

/* Adds the event, and those that it nests, unless they are there. Returns its name, which `events`
 * owns. The audio must have been copied. */
const char *add_effect_event(const game_files *game, const arrangement *plan, event_set *events);

#endif
