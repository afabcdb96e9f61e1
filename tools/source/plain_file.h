/* Decodes the samples of a WAV or an AIFF with libsndfile, which is shown a tidy file: a new header
 * with true sizes, then the samples. On the real one it would guess, and shorten without a word. */
#ifndef EAR_TOOLS_SOURCE_PLAIN_FILE_H
#define EAR_TOOLS_SOURCE_PLAIN_FILE_H

#include "source/audio_sink.h"
#include "source/file_range.h"

typedef struct plain_file {
    const GByteArray *header;
    file_range samples;
    uint64_t padding_bytes; /* zeros that complete the last block */
    uint64_t max_frames;    /* any more are padding */
    uint32_t channel_mask;  /* or 0 */
} plain_file;

bool plain_file_read(const plain_file *file, audio_sink *sink, GError **error);

#endif
