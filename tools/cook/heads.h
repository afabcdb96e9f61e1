/* Which pages of a file stay in memory. For one thread at a time; nothing here can fail. */
#ifndef EAR_TOOLS_HEADS_H
#define EAR_TOOLS_HEADS_H

#include "cook/clip.h"
#include "cook/cooker.h"

/* Notes the places in the file that the node must be able to play without waiting. */
void heads_cover_clip(cook_file *file, const clip_request *request, const ear_bank_clip *clip);

/* Once every clip is covered: appends the file's heads, and returns whether it streams. */
bool heads_add(cook_file *file, GArray *heads);

#endif
