/* Everything that playback takes in, and when. With the bank and the seed, it decides the sound. */
#ifndef EAR_PLAYBACK_JOURNAL_H
#define EAR_PLAYBACK_JOURNAL_H

#include "command/record.h"
#include "media/exchange.h"

typedef enum ear_input_kind {
    EAR_INPUT_COMMAND,
    EAR_INPUT_NEWS,
    EAR_INPUT_BANK,
} ear_input_kind;

typedef struct ear_input {
    int64_t step_frame;
    uint32_t advances; /* so far in that step */
    uint32_t kind;
    union {
        ear_command_record command;
        ear_news news;
        uint64_t edition; /* of the bank, from 0 */
    };
} ear_input;

typedef struct ear_journal {
    ear_ring inputs;
    _Atomic int64_t whole_frames; /* the inputs before this are all published */
    _Atomic bool has_overflowed;  /* after which it takes no more */
} ear_journal;

#endif
