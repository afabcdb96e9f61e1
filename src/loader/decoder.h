/* Turns the pages of a bank into samples. Never for the audio thread. */
#ifndef EAR_LOADER_DECODER_H
#define EAR_LOADER_DECODER_H

#include "bank/layout.h"

#include <earshot/engine.h>
#include <earshot/notices.h>

/* Decodes the pages of every file that has its setup, in any order, for one thread at a time. */
typedef struct ear_decoder ear_decoder;

/* NULL if the setup is not valid or memory is short, and `failure` then says which. `setup` is not
 * kept. libvorbis has no allocation hooks, so it takes its own tables from malloc. */
ear_decoder *ear_decoder_open(const ear_allocator *allocator, const void *setup, size_t bytes,
                              ear_reason *failure);

/* NULL is ignored. */
void ear_decoder_close(ear_decoder *decoder, const ear_allocator *allocator);

/* Fills `frames` of planes[0..channels-1] from the chunk's `bytes`. `decoder` is NULL for PCM.
 * False if the chunk does not hold that, which leaves the decoder fit for other pages. */
bool ear_decode_page(ear_decoder *decoder, const ear_bank_file *file, const ear_bank_chunk *chunk,
                     const void *bytes, int16_t *const planes[2], uint32_t frames);

#endif
