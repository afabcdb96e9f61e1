/* What the files of the loader share. */
#ifndef EAR_LOADER_STATE_H
#define EAR_LOADER_STATE_H

#include "base/list.h"
#include "base/pool.h"
#include "loader/decoder.h"
#include "loader/remote.h"
#include "platform/thread.h"

typedef enum ear_unit_state {
    EAR_UNIT_ABSENT,
    EAR_UNIT_QUEUED,   /* for room in the budget */
    EAR_UNIT_LOADING,  /* it has its room */
    EAR_UNIT_RESIDENT, /* in the cache, if nothing wants it */
    EAR_UNIT_EVICTING, /* playback has been asked */
    EAR_UNIT_NO_ROOM,
    EAR_UNIT_FAILED,
} ear_unit_state;

/* The order in which units are served. */
typedef enum ear_urgency {
    EAR_URGENCY_REFILL,
    EAR_URGENCY_PLAY,
    EAR_URGENCY_LOAD,
    EAR_URGENCY_CACHE, /* its play has given up, so it is read only for the next one */
    EAR_URGENCY_COUNT
} ear_urgency;

typedef struct ear_unit {
    ear_list *list; /* the one that it is in, or NULL */
    int64_t frame;  /* loading: when its reads are done. Cached: when it was last wanted */
    uint32_t pins;
    uint32_t loaded_frames;
    uint8_t state;
    uint8_t failure; /* an ear_reason */
    bool was_played; /* so it is worth caching, even if the play has given up */
    bool may_try_again;
    bool is_given_away; /* to the loader of another bank */
} ear_unit;

typedef struct ear_file_state {
    uint32_t needs; /* leaves that need it */
    bool holds_decoder;
    uint64_t page_bytes;          /* of a stream, in memory */
    uint64_t evicting_page_bytes; /* a part of that */
    struct ear_ticket *tickets;
    uint64_t question; /* the last that met it */
} ear_file_state;

typedef struct ear_reference_state {
    uint32_t loads;
    uint32_t sets;
    uint32_t played_by; /* loaded events whose `do` plays it */
    uint32_t inherited; /* from groups and `preload` */
    uint32_t asks;
    uint32_t successes; /* answers that are yet to be sent */
    uint32_t failures;
    ear_reason failure;
    uint64_t question; /* the last that met it */
} ear_reference_state;

typedef struct ear_decoder_state {
    ear_decoder *decoder; /* opened at its first page */
    uint32_t jobs;
    uint32_t streams;
} ear_decoder_state;

struct ear_loader {
    const ear_bank *bank;
    ear_exchange *exchange;
    ear_reader reader;
    ear_remote *remote; /* NULL if reads may block, and playback shares this memory */
    ear_allocator allocator;
    ear_mutex *mutex; /* over all that the questions read; never held during a read */
    uint64_t question;
    int64_t frame;
    int64_t io_delay_frames;

    ear_reference_state *references;
    bool *leaf_is_needed;
    ear_file_state *files;
    ear_worklist asked;
    ear_worklist answered;
    struct ear_ticket *woken_tickets;
    uint64_t language_changes;

    ear_unit *units;
    ear_link *unit_links;
    ear_worklist to_review;
    ear_worklist to_tell;
    ear_list queued[EAR_URGENCY_COUNT];
    ear_list loading[EAR_URGENCY_COUNT];
    ear_list no_room[EAR_URGENCY_COUNT];
    ear_list cache; /* the least recently used first */

    /* Lower bounds, which spare a walk through a long list. */
    int64_t first_due_frames[EAR_URGENCY_COUNT]; /* in `loading` */
    uint64_t least_no_room_bytes[EAR_URGENCY_COUNT];

    uint64_t budget_bytes;
    uint64_t used_bytes;   /* the next three are parts of it that will come free */
    uint64_t cached_bytes; /* in the cache, or being read for it */
    uint64_t evicting_bytes;
    uint64_t passing_decoder_bytes;
    uint64_t told_bytes;
    uint32_t told_room;
    bool is_offline; /* then playback has its answer on the frame on which it asks */
    bool has_more_room;

    ear_decoder_state *decoders; /* of each setup */
    void *chunk;
    size_t chunk_capacity_bytes;
};

#endif
