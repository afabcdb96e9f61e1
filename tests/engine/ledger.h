/* A game's allocator that keeps accounts, and can refuse. Any thread may use it. */
#ifndef EAR_TESTS_LEDGER_H
#define EAR_TESTS_LEDGER_H

#include "support/sandbox.h"

#include <earshot/earshot.h>
#include <stdatomic.h>

typedef struct ledger {
    atomic_size_t requests;
    atomic_size_t live_blocks;
    atomic_size_t live_bytes;
    atomic_size_t first_refused; /* requests count from 1, so zeros refuse nothing */
    atomic_size_t last_refused;
} ledger;

/* Sets the config's allocator. The ledger belongs to the sandbox, so that it outlasts the engine.
 */
ledger *ledger_attach(sandbox *box, ear_config *config);

#endif
