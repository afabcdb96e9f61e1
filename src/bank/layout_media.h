/* A bank's records of files and their pages. */
#ifndef EAR_BANK_LAYOUT_MEDIA_H
#define EAR_BANK_LAYOUT_MEDIA_H

#include "bank/layout_values.h"

enum {
    EAR_CLIP_FROM_RANDOM = 1
};

/* The part of a file that a node plays, in source frames, with exclusive ends:
 *   start <= loop_start < loop_end <= end   and   start <= from_low <= from_high < end.
 * The loop is filled in even if the node plays once, for `play EVENT loop`. */
typedef struct ear_bank_clip {
    uint32_t file;
    uint32_t flags;
    uint32_t start;
    uint32_t end;
    uint32_t loop_start;
    uint32_t loop_end;
    uint32_t from_low;
    uint32_t from_high;
} ear_bank_clip;

enum {
    EAR_FILE_STREAMS = 1
};

/* Sorted by path, bytewise. Each has pages of its own, in order, but equal files share the bytes.
 */
typedef struct ear_bank_file {
    uint32_t path;
    uint32_t flags;
    uint32_t rate_hz;
    uint32_t channels; /* 1 or 2 */
    uint32_t frames;
    uint32_t setup;      /* for Vorbis; EAR_NONE for PCM */
    uint32_t first_page; /* the next file's follow its last */
    float gain;          /* a sample's level is int16 * gain / 32768 */
    ear_span heads;
} ear_bank_file;

/* A run of pages that is in memory while its file is resident. A file has at least one, in order
 * and not touching. One that does not stream has one that covers it. */
typedef struct ear_bank_head {
    uint32_t first_frame;   /* on a page's edge */
    uint32_t frames;        /* to a page's edge, or to the end of the file */
    uint32_t frames_before; /* the sum over the file's earlier heads */
} ear_bank_head;

/* A piece of media that can be read, checked and decoded by itself.
 *
 * A PCM page is int16, one channel after the other. A Vorbis page is packets, each after its length
 * as a uint32. A restarted decoder that is given them yields `skip_frames`, then at least the page,
 * so neighbouring pages overlap by a packet or two. Decoded floats become int16 as
 * round(x * 32768 / gain), clamped. A setup is the three Vorbis headers, stored as packets are. */
typedef struct ear_bank_chunk {
    uint64_t offset_bytes; /* from the start of the media */
    uint64_t checksum;
    uint32_t bytes;
    uint32_t skip_frames;
} ear_bank_chunk;

#endif
