/* What a set of references keeps in memory, worked out from a bank's leaves. For one thread at a
 * time; nothing here can fail. */
#ifndef EAR_TOOLS_FOOTPRINT_H
#define EAR_TOOLS_FOOTPRINT_H

#include "bank/bank.h"

#include <glib.h>

typedef struct footprint {
    const ear_bank *bank;
    bool *referenced; /* for each value */
    bool *resident;   /* for each file */
    bool names_language;
    uint32_t file_count;
    uint64_t bytes;
} footprint;

/* Nothing is referenced but the default language. The bank must outlive it. */
footprint *footprint_new(const ear_bank *bank);
void footprint_free(footprint *cost);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(footprint, footprint_free)

/* Values come before any event. The first language among them replaces the default one. */
void footprint_add_value(footprint *cost, uint32_t value);
void footprint_add_event(footprint *cost, uint32_t event);

#endif
