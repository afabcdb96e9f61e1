/* Which plays a command means. */
#ifndef EAR_PLAYBACK_COMMANDS_TARGETS_H
#define EAR_PLAYBACK_COMMANDS_TARGETS_H

#include "playback/state.h"

typedef void (*ear_play_action)(ear_playback *playback, ear_play_state *play,
                                const ear_command_record *command);

/* Applies the action to each play of the command's target that has not ended. */
void ear_targets_apply(ear_playback *playback, const ear_command_record *command,
                       ear_play_action action);

/* The slot of a handle, cleared if the handle is new. NULL if the slot has moved on from it, or
 * the handle is playback's own. */
ear_play_slot *ear_targets_slot(ear_playback *playback, ear_instance instance);

/* The lowest bus that all the sounds of the event go through. It walks the event's nodes. */
uint32_t ear_targets_home_bus(const ear_bank *bank, const ear_bank_event *event);

bool ear_targets_is_on_paused_bus(const ear_playback *playback, const ear_play_state *play);

/* Whether a new play of the event is sure to wait on a paused bus. */
bool ear_targets_would_wait(const ear_playback *playback, const ear_bank_event *event);

#endif
