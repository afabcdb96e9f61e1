/* A checksum shows that a capture is as it was written, not that a game wrote it. These check what
 * playback takes on trust. */
#ifndef EAR_TOOLS_SOUND_INPUTS_H
#define EAR_TOOLS_SOUND_INPUTS_H

#include "command/mailbox.h"

bool command_is_sound(const ear_bank *bank, const ear_mailbox *mailbox,
                      const ear_command_record *command);

/* Points `list` into the block, which must be aligned. */
bool read_cue_list(const void *block, size_t length, ear_cue_list *list);

#endif
