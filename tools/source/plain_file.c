#include "source/plain_file.h"

#include <inttypes.h>
#include <sndfile.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SNDFILE, sf_close)

enum {
    BLOCK_SAMPLES = 16384
};

typedef struct file_view {
    const plain_file *file;
    file_range whole; /* holds only a length and a position */
} file_view;

static sf_count_t view_length(void *user) {
    return (sf_count_t)((file_view *)user)->whole.bytes;
}

static sf_count_t view_tell(void *user) {
    return (sf_count_t)((file_view *)user)->whole.position;
}

static sf_count_t view_seek(sf_count_t offset, int whence, void *user) {
    return range_seek(&((file_view *)user)->whole, offset, whence) ? view_tell(user) : -1;
}

static sf_count_t view_read(void *to, sf_count_t wanted, void *user) {
    file_view *view = user;
    const GByteArray *header = view->file->header;
    uint64_t position = view->whole.position;
    size_t bytes = (size_t)range_part(view->whole, position, (uint64_t)wanted).bytes;
    size_t done = 0;
    if (position < header->len) {
        done = MIN(bytes, header->len - position);
        memcpy(to, header->data + position, done);
    }
    file_range samples =
        range_part(view->file->samples, position + done - header->len, bytes - done);
    if (!range_read_at(samples, 0, (char *)to + done, (size_t)samples.bytes)) {
        return 0;
    }
    done += (size_t)samples.bytes;
    memset((char *)to + done, 0, bytes - done);
    view->whole.position += bytes;
    return (sf_count_t)bytes;
}

/* An AIFF may name its layout, which libsndfile looks up. */
static channel_layout layout_of(SNDFILE *sound, uint32_t channels, uint32_t mask) {
    static const uint8_t speakers[SF_CHANNEL_MAP_MAX] = {
        [SF_CHANNEL_MAP_LEFT] = SPEAKER_LEFT,
        [SF_CHANNEL_MAP_RIGHT] = SPEAKER_RIGHT,
        [SF_CHANNEL_MAP_CENTER] = SPEAKER_CENTRE,
        [SF_CHANNEL_MAP_FRONT_LEFT] = SPEAKER_LEFT,
        [SF_CHANNEL_MAP_FRONT_RIGHT] = SPEAKER_RIGHT,
        [SF_CHANNEL_MAP_FRONT_CENTER] = SPEAKER_CENTRE,
        [SF_CHANNEL_MAP_REAR_CENTER] = SPEAKER_BACK_CENTRE,
        [SF_CHANNEL_MAP_REAR_LEFT] = SPEAKER_BACK_LEFT,
        [SF_CHANNEL_MAP_REAR_RIGHT] = SPEAKER_BACK_RIGHT,
        [SF_CHANNEL_MAP_LFE] = SPEAKER_LFE,
        [SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER] = SPEAKER_LEFT_OF_CENTRE,
        [SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER] = SPEAKER_RIGHT_OF_CENTRE,
        [SF_CHANNEL_MAP_SIDE_LEFT] = SPEAKER_SIDE_LEFT,
        [SF_CHANNEL_MAP_SIDE_RIGHT] = SPEAKER_SIDE_RIGHT,
    };
    channel_layout layout = layout_of_mask(channels, mask);
    int map[MAX_SOURCE_CHANNELS] = {0};
    if (mask == 0 &&
        sf_command(sound, SFC_GET_CHANNEL_MAP_INFO, map, (int)(channels * sizeof *map))) {
        for (uint32_t i = 0; i < channels; i++) {
            layout.speakers[i] = (unsigned)map[i] < sizeof speakers ? speakers[map[i]] : 0;
        }
    }
    return layout;
}

static bool read_frames(SNDFILE *sound, uint64_t frames, audio_sink *sink, GError **error) {
    g_autofree float *samples = g_new(float, BLOCK_SAMPLES);
    for (uint64_t done = 0; done < frames;) {
        uint64_t wanted = MIN(frames - done, BLOCK_SAMPLES / sink->layout.channels);
        sf_count_t got = sf_readf_float(sound, samples, (sf_count_t)wanted);
        if (got <= 0) {
            return source_fail_damaged(error, "only %" PRIu64 " of its %" PRIu64 " frames decode",
                                       done, frames);
        }
        if (!audio_sink_write_interleaved(sink, samples, (size_t)got, error)) {
            return false;
        }
        done += (uint64_t)got;
    }
    return true;
}

bool plain_file_read(const plain_file *file, audio_sink *sink, GError **error) {
    SF_VIRTUAL_IO hooks = {
        .get_filelen = view_length, .seek = view_seek, .read = view_read, .tell = view_tell};
    uint64_t bytes = file->header->len + file->samples.bytes + file->padding_bytes;
    file_view view = {.file = file, .whole = {.fd = -1, .bytes = bytes}};
    SF_INFO info = {0};
    g_autoptr(SNDFILE) sound = sf_open_virtual(&hooks, SFM_READ, &info, &view);
    if (!sound) {
        /* libsndfile keeps its reason in a global, which other threads write. */
        return source_fail(error, "its header is damaged, or its encoding is not supported");
    }
    uint64_t frames = MIN((uint64_t)info.frames, file->max_frames);
    if (!audio_check_format((uint32_t)info.samplerate, (uint32_t)info.channels, error) ||
        !audio_check_length(frames, error)) {
        return false;
    }
    channel_layout layout = layout_of(sound, (uint32_t)info.channels, file->channel_mask);
    return audio_sink_begin(sink, (uint32_t)info.samplerate, &layout, error) &&
           read_frames(sound, frames, sink, error);
}
