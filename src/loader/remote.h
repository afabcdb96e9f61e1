/* A loader that may not block on a read, and shares no memory with playback, as in a browser. Its
 * reads can answer "not yet", and it hands each page over as soon as it is decoded. It keeps no
 * samples itself, but counts those of the other side against the budget. */
#ifndef EAR_LOADER_REMOTE_H
#define EAR_LOADER_REMOTE_H

#include "loader/loader.h"

/* A run of one channel's samples, and where it goes. */
typedef struct ear_sample_run {
    uint64_t unit_bytes;
    uint64_t offset_samples;
    uint32_t unit;
    uint32_t count;
} ear_sample_run;

/* The hooks are called from ear_loader_work. */
typedef struct ear_remote {
    void *user;
    /* Whether a read of this chunk would answer at once, if only to fail. If not, the host should
     * fetch it, and work the loader when it has come. The loader asks again for as long as it wants
     * the chunk, in order of need. It `is_urgent` if a sound waits for it. */
    bool (*has_arrived)(void *user, uint64_t offset_bytes, uint32_t bytes, bool is_urgent);
    /* The chunk has failed its checksum, so the next try must fetch it afresh. */
    void (*reject)(void *user, uint64_t offset_bytes);
    /* These two must reach playback's side in order, and no later than the news that follows. */
    void (*put)(void *user, const ear_sample_run *run, const int16_t *samples);
    void (*drop)(void *user, uint32_t unit);
    int16_t page[2][EAR_PAGE_FRAMES]; /* the loader's, to decode into */
} ear_remote;

/* Before the loader's first work. `remote` outlives it. */
void ear_loader_use_remote(ear_loader *loader, ear_remote *remote);

/* The most urgent unit whose next page has arrived, or EAR_NONE. */
uint32_t ear_remote_next_unit(ear_loader *loader);

#endif
