/* What a set of references keeps in memory, worked out from a bank's leaves. For one thread at a
 * time; nothing here can fail. */
#ifndef EAR_TOOLS_FOOTPRINT_H
#define EAR_TOOLS_FOOTPRINT_H

#include "bank/bank.h"

#include <glib.h>

/* Indices, in the order in which they were added. */
typedef struct index_set {
    GArray *members; /* uint32_t */
    bool *has;
} index_set;

typedef struct footprint {
    const ear_bank *bank;
    index_set values;
    index_set files;
    bool names_language;
    uint64_t bytes;
} footprint;

/* Nothing is referenced but the default language. The bank must outlive it. */
footprint *footprint_new(const ear_bank *bank);
void footprint_free(footprint *cost);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(footprint, footprint_free)

/* Makes it as new, in a time that follows what it holds and not the bank's size. */
void footprint_clear(footprint *cost);

/* Values come before any event. A language among them replaces the default one. */
void footprint_add_value(footprint *cost, uint32_t value);

/* An event brings with it those that its `do` plays. */
void footprint_add_event(footprint *cost, uint32_t event);

/* These two add files whatever their gates. */
void footprint_add_whole_event(footprint *cost, uint32_t event);
void footprint_add_leaf(footprint *cost, uint32_t leaf);

/* Such as "9.6 kB", in any locale. */
typedef struct size_text {
    char text[32];
} size_text;
size_text size_text_of(uint64_t bytes);

#endif
