/* The chunks of a WAV or an AIFF file. */
#ifndef EAR_TOOLS_SOURCE_CHUNKS_H
#define EAR_TOOLS_SOURCE_CHUNKS_H

#include "source/failure.h"
#include "source/file_range.h"
#include "source/notes.h"

/* How many kinds of chunk are of use, and so can be found. */
#define CHUNK_KINDS 9

typedef struct file_chunk {
    char id[5];
    file_range body;
} file_chunk;

typedef struct chunk_list {
    /* Set by the caller. */
    bool big_endian;
    const char *audio_id;        /* of the chunk that holds the samples */
    uint32_t audio_header_bytes; /* before the samples, in that chunk */
    uint64_t long_audio_bytes;   /* its size, if the file gives that in 64 bits; else 0 */

    bool was_streamed; /* the writer never went back to fill in sizes */
    size_t count;
    file_chunk chunks[CHUNK_KINDS]; /* the first of each kind */
} chunk_list;

/* Fails unless the audio chunk is there and whole. The size of the whole file is never believed. */
bool chunks_read(chunk_list *list, file_range file, source_notes *notes, GError **error);

/* The chunk's body, which is empty if there is none. */
file_range chunks_find(const chunk_list *list, const char *id);

/* A number in a chunk's body, or 0 past its end. */
uint64_t chunk_number(const chunk_list *list, file_range body, uint64_t offset, size_t bytes);

/* For making a header anew, in the list's byte order. */
void chunk_append_number(const chunk_list *list, GByteArray *to, uint64_t number, size_t bytes);
void chunk_append_start(const chunk_list *list, GByteArray *to, const char *id, uint64_t bytes);
void chunk_append_copy(const chunk_list *list, GByteArray *to, const char *id);

#endif
