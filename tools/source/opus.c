#include "source/formats.h"

#include <inttypes.h>
#include <opusfile.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(OggOpusFile, op_free)

enum {
    OPUS_RATE_HZ = 48000,
    BLOCK_SAMPLES = 5760 * 8 /* the longest packet of the most channels */
};

static int on_read(void *file, unsigned char *to, int bytes) {
    return (int)range_read(file, to, (size_t)bytes);
}

static int on_seek(void *file, opus_int64 offset, int whence) {
    return range_seek(file, offset, whence) ? 0 : -1;
}

static opus_int64 on_tell(void *file) {
    return (opus_int64)((file_range *)file)->position;
}

/* libopusfile drops the pre-skip, trims the end and applies the header's gain. */
static bool read_samples(OggOpusFile *opus, audio_sink *sink, GError **error) {
    g_autofree float *samples = g_new(float, BLOCK_SAMPLES);
    for (;;) {
        int link = 0;
        int frames = op_read_float(opus, samples, BLOCK_SAMPLES, &link);
        if (frames <= 0) {
            return frames == 0 ||
                   source_fail_damaged(error, "its audio breaks off at frame %" PRIu64,
                                       sink->frames);
        }
        channel_layout layout = layout_of_vorbis((uint32_t)op_channel_count(opus, link));
        if (!audio_sink_begin(sink, OPUS_RATE_HZ, &layout, error) ||
            !audio_sink_write_interleaved(sink, samples, (size_t)frames, error)) {
            return false;
        }
    }
}

bool read_opus(file_range file, audio_sink *sink, source_notes *notes, GError **error) {
    const OpusFileCallbacks hooks = {.read = on_read, .seek = on_seek, .tell = on_tell};
    int status = 0;
    g_autoptr(OggOpusFile) opus = op_open_callbacks(&file, &hooks, NULL, 0, &status);
    if (status == OP_EIMPL) {
        return source_fail(error, "its Opus channels are not mono, stereo or surround");
    }
    if (!opus) {
        return source_fail_damaged(error, "its Opus headers or timestamps are not valid");
    }
    const OpusTags *tags = op_tags(opus, 0);
    for (int i = 0; i < tags->comments; i++) {
        notes_read_comment(notes, tags->user_comments[i], (size_t)tags->comment_lengths[i]);
    }
    return audio_check_length((uint64_t)op_pcm_total(opus, -1), error) &&
           read_samples(opus, sink, error);
}
