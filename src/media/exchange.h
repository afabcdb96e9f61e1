/* All that playback and the loader share.
 *
 * A unit is what is loaded and evicted as one: a file's resident part, whose number is the file's,
 * or one page of a stream. The loader fills a unit before it says so, and frees it only after
 * playback has agreed. Both sides send state and not changes, so messages coalesce. */
#ifndef EAR_MEDIA_EXCHANGE_H
#define EAR_MEDIA_EXCHANGE_H

#include "bank/bank.h"
#include "base/ring.h"

#include <earshot/notices.h>

typedef enum ear_verdict {
    EAR_VERDICT_NONE,
    EAR_VERDICT_EVICT,
    EAR_VERDICT_KEEP,
} ear_verdict;

/* Playback to loader. */
typedef struct ear_want {
    bool is_reference;
    bool is_fresh;       /* a pin was added, so a failed unit is worth another try */
    ear_verdict verdict; /* on a request to evict */
    uint32_t index;      /* a unit or a reference */
    uint32_t count;      /* a unit's pins, or a reference's loads */
    uint32_t sets;       /* objects on which a value is set */
    uint32_t asks;       /* loads since the last message, each owed an answer */
} ear_want;

typedef enum ear_news_type {
    EAR_NEWS_READY,
    EAR_NEWS_FAILED,
    EAR_NEWS_MAY_I_EVICT,
    EAR_NEWS_ROOM,   /* the budget can start `amount` more streams, up to EAR_AMPLE_ROOM */
    EAR_NEWS_ANSWER, /* to `amount` loads of a reference */
    EAR_NEWS_BYTES,  /* `amount` is now counted against the budget */
} ear_news_type;

#define EAR_AMPLE_ROOM 256

/* With fewer pages than this, a stream is sure to starve. */
#define EAR_LEAST_STREAM_PAGES 3

/* Loader to playback. */
typedef struct ear_news {
    ear_news_type type;
    ear_reason reason;
    uint32_t index;
    uint64_t amount;
} ear_news;

typedef struct ear_exchange {
    const ear_bank *bank;
    uint32_t unit_count;
    uint32_t *first_page_units; /* of each file */
    uint32_t *unit_files;
    int16_t **samples; /* of each unit: its heads in turn, each one channel after the other */
    ear_ring wants;
    ear_ring news;
    _Atomic int64_t frame; /* playback's clock, by which the cache expires */
} ear_exchange;

void ear_exchange_init(ear_exchange *exchange, ear_arena *arena, const ear_bank *bank);

static inline bool ear_unit_is_page(const ear_exchange *exchange, uint32_t unit) {
    return unit >= exchange->bank->header->files.count;
}

/* The frames of a file that lie together in memory. */
typedef struct ear_stretch {
    uint32_t unit;
    uint32_t first_frame;
    uint32_t frames;
    size_t offset_samples; /* in the unit */
} ear_stretch;

/* The stretch that holds a frame of a file, in memory or not. */
ear_stretch ear_stretch_at(const ear_exchange *exchange, uint32_t file, uint32_t frame);

#endif
