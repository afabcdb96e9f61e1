/* Reading, checking and decoding. It changes nothing that the questions read, and needs no lock. */
#ifndef EAR_LOADER_FETCH_H
#define EAR_LOADER_FETCH_H

#include "loader/state.h"

/* A page in the bank, and in its unit. */
typedef struct ear_page_place {
    const ear_bank_chunk *chunk;
    uint32_t frames;
    size_t offsets_samples[2]; /* of each channel */
} ear_page_place;

/* For the page that begins at this frame of the unit. */
ear_page_place ear_place_of_page(const ear_loader *loader, uint32_t unit, uint32_t frame);

static inline uint64_t ear_chunk_offset_bytes(const ear_loader *loader,
                                              const ear_bank_chunk *chunk) {
    return loader->bank->header->table_bytes + chunk->offset_bytes;
}

/* Loads the next page of a unit that has its room. Returns why it could not, if it could not. */
ear_reason ear_fetch_page(ear_loader *loader, uint32_t unit);

#endif
