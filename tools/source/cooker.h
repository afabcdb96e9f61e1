/* Cooks one audio file into one entry, a page at a time. Any thread may call these. */
#ifndef EAR_TOOLS_SOURCE_COOKER_H
#define EAR_TOOLS_SOURCE_COOKER_H

#include "source/entry.h"
#include "source/file_range.h"

typedef struct cook_options {
    media_encoding encoding;
    float quality;
} cook_options;

/* Differs between any two builds of Earshot that may cook a file differently. */
uint64_t cooker_version(void);

/* `entry_fd` is an empty file. */
bool cooker_cook(file_range source, cook_options options, cache_key key, int entry_fd,
                 GError **error);

#endif
