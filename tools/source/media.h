/* Audio files, cooked into the pages of a bank, through a cache that outlives the run. */
#ifndef EAR_TOOLS_MEDIA_H
#define EAR_TOOLS_MEDIA_H

#include "bank/layout.h"

#include <glib.h>
#include <stdio.h>

typedef enum media_encoding {
    MEDIA_AS_IT_COMES, /* mono or stereo Vorbis passes through, and all else becomes PCM */
    MEDIA_PCM,
    MEDIA_VORBIS, /* a source that can pass through still does */
} media_encoding;

/* What media_cook makes of a file. It belongs to the store. */
typedef struct cooked_media {
    const char *error;   /* why the file cannot be used, without its name; then the rest is 0 */
    const char *warning; /* or NULL */
    uint32_t rate_hz;
    uint32_t channels;
    uint32_t frames;
    uint32_t loop_start; /* the file's own, else all of it; the end is exclusive */
    uint32_t loop_end;
    float gain;
    GBytes *setup;               /* as a bank stores it; NULL for PCM */
    const ear_bank_chunk *pages; /* with offsets from the start of this file's data */
    uint64_t data_bytes;
    uint64_t content_key[2]; /* equal when the data is equal */
    bool was_cached;
} cooked_media;

typedef struct media_job {
    const char *path; /* in the project */
    media_encoding encoding;
    float quality; /* for MEDIA_VORBIS: 0 to 10 */
    const cooked_media *result;
} media_job;

/* Called on the caller's thread, and only when there is something to cook. */
typedef void (*media_progress)(void *user, size_t done, size_t total, const char *path);

/* For one thread at a time. Opening cannot fail. */
typedef struct media_store media_store;
media_store *media_store_open(const char *project_folder);
void media_store_close(media_store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(media_store, media_store_close)

/* Fills in each job's result, using every core. `progress` may be NULL. */
void media_cook(media_store *store, media_job *jobs, size_t count, media_progress progress,
                void *user);

/* Writes the data_bytes of a result. On failure, `error` says why. */
bool media_write_data(media_store *store, const cooked_media *media, FILE *to, GError **error);

#endif
