/* The part of a file that a node plays, from the project's times to source frames. */
#ifndef EAR_TOOLS_CLIP_H
#define EAR_TOOLS_CLIP_H

#include "project/model.h"
#include "source/media.h"

/* Fills in all but the clip's `file`. False, with errors, if the node's times do not fit the media.
 * Any thread that has the list to itself. */
bool clip_of_node(const model_node *node, const cooked_media *media, diagnostics *list,
                  ear_bank_clip *clip);

#endif
