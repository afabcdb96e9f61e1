/* Where a format's reader puts its samples. They leave as pages of mono or stereo. */
#ifndef EAR_TOOLS_SOURCE_AUDIO_SINK_H
#define EAR_TOOLS_SOURCE_AUDIO_SINK_H

#include "bank/layout.h"
#include "source/level.h"
#include "source/mixdown.h"

typedef struct audio_page {
    uint32_t rate_hz;
    uint32_t channels;
    uint32_t frames;
    float planes[2][EAR_PAGE_FRAMES];
} audio_page;

typedef bool (*page_taker)(void *user, const audio_page *page, GError **error);

typedef struct audio_sink {
    page_taker take;
    void *user;
    channel_layout layout;
    uint64_t frames;
    level_meter level;
    audio_page page;
} audio_sink;

/* Free it with g_free. */
audio_sink *audio_sink_new(page_taker take, void *user);

/* Comes before any samples. Each part of a chained file may call it, but they must agree. */
bool audio_sink_begin(audio_sink *sink, uint32_t rate_hz, const channel_layout *layout,
                      GError **error);

bool audio_sink_write_planes(audio_sink *sink, const float *const *planes, size_t frames,
                             GError **error);
bool audio_sink_write_interleaved(audio_sink *sink, const float *samples, size_t frames,
                                  GError **error);

/* Passes on the last page. */
bool audio_sink_finish(audio_sink *sink, GError **error);

/* These fail on what a bank cannot hold. */
bool audio_check_format(uint32_t rate_hz, uint32_t channels, GError **error);
bool audio_check_length(uint64_t frames, GError **error);

#endif
