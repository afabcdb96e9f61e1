/* The packets of an Ogg Vorbis file, with the frames that each adds to the sound. */
#ifndef EAR_TOOLS_SOURCE_VORBIS_H
#define EAR_TOOLS_SOURCE_VORBIS_H

#include "source/failure.h"
#include "source/file_range.h"
#include "source/notes.h"

#include <vorbis/codec.h>

typedef struct vorbis_headers {
    vorbis_info *info; /* lasts until the taker's `end` */
    GBytes *identification;
    GBytes *codebooks;
} vorbis_headers;

/* Of the frames that a decoder yields for it, the first are skipped and the next are kept. */
typedef struct vorbis_packet {
    const uint8_t *data;
    size_t bytes;
    uint32_t skip_frames;
    uint32_t keep_frames;
} vorbis_packet;

typedef struct vorbis_taker {
    bool (*begin)(void *user, const vorbis_headers *headers, GError **error);
    bool (*take)(void *user, const vorbis_packet *packet, GError **error);
    void (*end)(void *user); /* follows every `begin`, even after a failure */
    void *user;
} vorbis_taker;

/* Each link of a chain begins and ends anew. */
bool vorbis_read_packets(file_range file, const vorbis_taker *taker, source_notes *notes,
                         GError **error);

#endif
