/* The events that come from the table: `sound.ID` for each row, and `movement`. */
#ifndef EAR_TOOLS_ANGELICA_TABLE_EVENTS_H
#define EAR_TOOLS_ANGELICA_TABLE_EVENTS_H

#include "import/angelica/sound_table.h"
#include "import/shared/event_set.h"

#define ROW_PREFIX "sound."
#define MOVEMENT_EVENT "movement"

/* The audio must have been copied. */
void add_row_events(const game_files *game, sound_table *table, event_set *events);
void add_movement_event(const game_files *game, sound_table *table, event_set *events);

/* The `switches` section that `movement` needs. */
void append_movement_switches(GString *yaml);

#endif
