/* Makes audio files through the libraries, and hears what a game would hear of them. */
#ifndef EAR_TESTS_SOURCE_FIXTURE_H
#define EAR_TESTS_SOURCE_FIXTURE_H

#include "source/media.h"
#include "support/sound.h"

#include <sndfile.h>

#define WAV_16 (SF_FORMAT_WAV | SF_FORMAT_PCM_16)
#define WAV_FLOAT (SF_FORMAT_WAV | SF_FORMAT_FLOAT)
#define AIFF_16 (SF_FORMAT_AIFF | SF_FORMAT_PCM_16)
#define FLAC_16 (SF_FORMAT_FLAC | SF_FORMAT_PCM_16)
#define OGG_VORBIS (SF_FORMAT_OGG | SF_FORMAT_VORBIS)
#define OGG_OPUS (SF_FORMAT_OGG | SF_FORMAT_OPUS)
#define MP3 (SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III)

/* A file's bytes, which belong to the sandbox. */
typedef struct blob {
    uint8_t *data;
    size_t bytes;
} blob;

blob blob_read(sandbox *box, const char *name);
void blob_save(sandbox *box, const char *name, blob file);

/* A copy in which `removed` bytes at `offset` give way to others. */
blob blob_splice(sandbox *box, blob file, size_t offset, size_t removed, const void *inserted,
                 size_t inserted_bytes);
blob blob_append(sandbox *box, blob file, const void *more, size_t bytes);

/* The offset of the text's first occurrence from `from` on. */
size_t blob_find(blob file, size_t from, const char *text);

/* `format` is libsndfile's. */
blob encode(sandbox *box, sound audio, int format);

/* `comments` ends in NULL, or is NULL. */
blob encode_flac(sandbox *box, sound audio, uint32_t bits, const char *const *comments);

/* `granule_shift` moves every timestamp, as cutting a stream does. */
blob encode_vorbis(sandbox *box, sound audio, int64_t granule_shift, const char *const *comments);

/* Changes bytes of the Ogg page at `page_offset`, and mends its CRC. */
void patch_ogg_page(blob file, size_t page_offset, size_t offset, const void *bytes, size_t count);

/* A result, with copies of all that it points to. */
typedef struct heard {
    cooked_media media; /* without its setup */
    blob setup;
    blob data;
    sound audio; /* as the runtime decodes it */
} heard;

/* Takes one result out of a store. */
heard hear_result(sandbox *box, media_store *store, const cooked_media *media);

/* A build of one file of the sandbox. */
heard hear_file(sandbox *box, const char *name, media_encoding encoding, float quality);
heard hear_as(sandbox *box, blob file, media_encoding encoding);

/* As it comes. The first fails the test on an error; the second returns the error, or NULL. */
heard hear(sandbox *box, blob file);
const char *refusal(sandbox *box, blob file);

#endif
