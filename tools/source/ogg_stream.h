/* The pages of the audio in an Ogg file. A chained file has several links, one after another. */
#ifndef EAR_TOOLS_SOURCE_OGG_STREAM_H
#define EAR_TOOLS_SOURCE_OGG_STREAM_H

#include "source/failure.h"
#include "source/file_range.h"

#include <ogg/ogg.h>

typedef enum ogg_codec {
    OGG_OTHER,
    OGG_VORBIS,
    OGG_OPUS,
    OGG_FLAC
} ogg_codec;

typedef bool (*ogg_page_taker)(void *user, ogg_page *page, GError **error);

/* Gives each page of each link's first audio stream. Fails if one is corrupt or missing. */
bool ogg_read_pages(file_range file, ogg_page_taker take, void *user, GError **error);

typedef struct ogg_survey {
    ogg_codec codec;
    uint32_t links;
    uint32_t vorbis_channels;
} ogg_survey;

/* Fails unless the file is whole, and has audio of one known codec. */
bool ogg_check(file_range file, ogg_survey *survey, GError **error);

#endif
