/* Plays whatever a bank holds, and checks the sound and the notices as it goes. */
#ifndef EAR_TESTS_FUZZ_EXERCISE_H
#define EAR_TESTS_FUZZ_EXERCISE_H

#include "fuzz/rig.h"

#include <earshot/earshot.h>

/* Offline, with small pools, and with an allocator that refuses what would slow a fuzzer down. */
ear_config exercise_config(ear_reader reader);

/* An engine on the rig's own bank. */
ear_engine *exercise_start(fuzz_rig *rig);

/* Sends the batch, and mixes that many steps. Returns a checksum of their sound. */
uint64_t exercise_mix(ear_engine *engine, int steps);

/* Plays the events, and changes all that they can follow. Returns a checksum of the sound. */
uint64_t exercise_events(ear_engine *engine, const ear_bank *bank);

/* Plays a bank, and reloads from it to the rig's and back. False if the engine refuses it. */
bool exercise_bank(fuzz_rig *rig, ear_reader reader);

#endif
