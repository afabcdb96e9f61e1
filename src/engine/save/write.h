/* From playback's answer to a save's bytes. */
#ifndef EAR_ENGINE_SAVE_WRITE_H
#define EAR_ENGINE_SAVE_WRITE_H

#include "bank/bank.h"
#include "base/ring.h"
#include "engine/clock/calibration.h"
#include "engine/save/format.h"

size_t ear_most_save_bytes(size_t records);

/* Takes `count` records from the mailbox's `saves`, and writes a whole save. */
void ear_write_save(ear_save_writer *writer, const ear_bank *bank, ear_save_parts parts,
                    ear_ring *records, size_t count, const ear_calibration *calibration);

#endif
