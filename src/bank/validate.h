/* A checksum shows that a bank is as it was written, not that it was written well. */
#ifndef EAR_BANK_VALIDATE_H
#define EAR_BANK_VALIDATE_H

#include "bank/bank.h"

/* These bound the work of one step of playback. */
#define EAR_MIN_BEAT_FRAMES 20
#define EAR_MAX_BEATS_PER_BAR 255
#define EAR_MIN_SCATTER_FRAMES 480

/* Checks every index and number that the runtime relies on, and fills in `depth`. EAR_ERROR_DAMAGED
 * or _MEMORY. */
ear_result ear_bank_validate(ear_bank *bank, const ear_allocator *allocator);

#endif
