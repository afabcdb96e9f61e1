/* The banks that a game had, put together from its capture's tables and from whichever of the
 * capture and the given audio has each chunk. */
#ifndef EAR_TOOLS_EDITIONS_H
#define EAR_TOOLS_EDITIONS_H

#include "replay/capture_file.h"

typedef struct editions editions;

/* Both must outlive it. */
editions *editions_new(const capture_file *capture, const audio_bank *audio);
void editions_free(editions *all);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(editions, editions_free)

/* It lasts as long as `all`. False if the capture has no such bank, or it is not valid. */
bool editions_reader(editions *all, uint64_t number, ear_reader *reader);

#endif
