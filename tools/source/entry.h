/* One cooked file, as the cache keeps it: a header, the pages' data, then their table, the setup
 * and the warning. Nothing in it is believed before it has passed a checksum. */
#ifndef EAR_TOOLS_SOURCE_ENTRY_H
#define EAR_TOOLS_SOURCE_ENTRY_H

#include "source/failure.h"
#include "source/key.h"
#include "source/media.h"

/* Whatever cannot be written fails with SOURCE_ERROR_STORAGE. */
typedef struct entry_writer entry_writer;

/* `fd` is an empty file, and stays the caller's. */
entry_writer *entry_writer_new(int fd);
void entry_writer_free(entry_writer *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(entry_writer, entry_writer_free)

/* Forgets the pages so far, for a caller that will write the same amount again. */
void entry_writer_rewind(entry_writer *writer);

bool entry_writer_set_setup(entry_writer *writer, GBytes *setup, GError **error);
bool entry_writer_add_page(entry_writer *writer, const void *data, size_t bytes,
                           uint32_t skip_frames, GError **error);

/* Of `facts` it takes the warning, and the fields from rate_hz to gain. */
bool entry_writer_finish(entry_writer *writer, cache_key key, const cooked_media *facts,
                         GError **error);

/* Reads all but the data. False unless the file is a whole entry for `key`. */
bool entry_read(int fd, cache_key key, cooked_media *media);

/* Frees what entry_read allocated, and zeroes the rest. */
void entry_clear(cooked_media *media);

/* False unless the page is as it was written. */
bool entry_read_page(int fd, const ear_bank_chunk *page, GByteArray *to);

#endif
