/* A capture on disk: a header, then blocks, each with its own checksum. Little-endian. It is
 * written as the game runs, so one that a crash has cut short is whole up to its last block.
 *
 * It holds the tables of each bank, and of the media only what a reload took away or brought. So it
 * replays with any of the banks that the game had. */
#ifndef EAR_ENGINE_LIVE_CAPTURE_FORMAT_H
#define EAR_ENGINE_LIVE_CAPTURE_FORMAT_H

#include "playback/journal.h"

#define EAR_CAPTURE_MAGIC "EARCAPT\x1A"
#define EAR_CAPTURE_VERSION 1

typedef struct ear_capture_header {
    char magic[8];
    uint32_t version;
    uint32_t reserved;
} ear_capture_header;

typedef enum ear_block_kind {
    EAR_BLOCK_SETUP,  /* an ear_capture_setup */
    EAR_BLOCK_TABLES, /* of the bank whose edition is `number` */
    EAR_BLOCK_CHUNK,  /* of media, whose own checksum is `number` */
    EAR_BLOCK_CUES,   /* the cue list `number`: its two counts as uint32, its cues, then its ends */
    EAR_BLOCK_INPUTS, /* ear_inputs, after which all before the frame `number` are in the file */
    EAR_BLOCK_END,    /* `number` is 1 if inputs were lost from there on */
} ear_block_kind;

typedef struct ear_block_header {
    uint32_t kind;
    uint32_t bytes;
    uint64_t number;
    uint64_t checksum;        /* of the bytes that follow */
    uint64_t header_checksum; /* of the fields above */
} ear_block_header;

typedef struct ear_capture_setup {
    uint64_t seed;
    uint32_t objects;
    uint32_t commands;
    uint32_t rate_hz;
    uint32_t plugin_count; /* the game's own effects and sources, which a replay lacks */
} ear_capture_setup;

/* Inputs are stored as they lie in memory, so a change to them is a new version of the format. */
_Static_assert(sizeof(ear_input) == 112 && offsetof(ear_input, command.frame) == 40 &&
                   offsetof(ear_input, command.number) == 104 && EAR_RECORD_TYPE_COUNT == 28,
               "raise EAR_CAPTURE_VERSION, and migrate the inputs of older captures");

#endif
