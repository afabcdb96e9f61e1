#include "source/audio_sink.h"

bool audio_check_format(uint32_t rate_hz, uint32_t channels, GError **error) {
    if (rate_hz < EAR_MIN_RATE_HZ || rate_hz > EAR_MAX_RATE_HZ) {
        return source_fail(error, "its sample rate is %u Hz; resample it to between %u and %u Hz",
                           rate_hz, EAR_MIN_RATE_HZ, EAR_MAX_RATE_HZ);
    }
    if (channels == 0 || channels > MAX_SOURCE_CHANNELS) {
        return source_fail(error, "it has %u channels, and must have 1 to %u", channels,
                           MAX_SOURCE_CHANNELS);
    }
    return true;
}

bool audio_check_length(uint64_t frames, GError **error) {
    return frames <= EAR_MAX_FILE_FRAMES ||
           source_fail(error, "it is too long: the limit is %u frames", EAR_MAX_FILE_FRAMES);
}

audio_sink *audio_sink_new(page_taker take, void *user) {
    audio_sink *sink = g_new0(audio_sink, 1);
    sink->take = take;
    sink->user = user;
    return sink;
}

bool audio_sink_begin(audio_sink *sink, uint32_t rate_hz, const channel_layout *layout,
                      GError **error) {
    bool has_begun = sink->layout.channels > 0;
    if (has_begun && rate_hz != sink->page.rate_hz) {
        return source_fail(error, "its sample rate changes part-way, from %u to %u Hz",
                           sink->page.rate_hz, rate_hz);
    }
    if (has_begun && layout->channels != sink->layout.channels) {
        return source_fail(error, "its number of channels changes part-way, from %u to %u",
                           sink->layout.channels, layout->channels);
    }
    sink->layout = *layout;
    sink->page.rate_hz = rate_hz;
    sink->page.channels = MIN(layout->channels, 2);
    return audio_check_format(rate_hz, layout->channels, error);
}

static bool pass_page(audio_sink *sink, GError **error) {
    audio_page *page = &sink->page;
    for (uint32_t side = 0; side < page->channels; side++) {
        if (!level_measure(&sink->level, page->planes[side], page->frames, error)) {
            return false;
        }
    }
    bool ok = sink->take(sink->user, page, error);
    page->frames = 0;
    return ok;
}

/* Has one or the other. */
typedef struct sample_run {
    const float *const *planes;
    const float *interleaved;
} sample_run;

static const float *sample_at(const audio_sink *sink, const sample_run *run, uint32_t channel,
                              size_t frame) {
    return run->planes ? run->planes[channel] + frame
                       : run->interleaved + frame * sink->layout.channels + channel;
}

static void fill_side(audio_sink *sink, uint32_t side, const sample_run *run, size_t from,
                      size_t frames) {
    float *to = sink->page.planes[side] + sink->page.frames;
    size_t stride = run->planes ? 1 : sink->layout.channels;
    if (sink->layout.channels <= 2) {
        const float *samples = sample_at(sink, run, side, from);
        for (size_t i = 0; i < frames; i++) {
            to[i] = samples[i * stride];
        }
        return;
    }
    memset(to, 0, frames * sizeof *to);
    for (uint32_t channel = 0; channel < sink->layout.channels; channel++) {
        float gain = mixdown_gain(&sink->layout, channel, side);
        const float *samples = sample_at(sink, run, channel, from);
        for (size_t i = 0; i < frames; i++) {
            to[i] += gain * samples[i * stride];
        }
    }
}

static bool write_run(audio_sink *sink, const sample_run *run, size_t frames, GError **error) {
    sink->frames += frames;
    if (!audio_check_length(sink->frames, error)) {
        return false;
    }
    for (size_t done = 0; done < frames;) {
        size_t count = MIN(frames - done, EAR_PAGE_FRAMES - sink->page.frames);
        for (uint32_t side = 0; side < MIN(sink->layout.channels, 2); side++) {
            fill_side(sink, side, run, done, count);
        }
        done += count;
        sink->page.frames += (uint32_t)count;
        if (sink->page.frames == EAR_PAGE_FRAMES && !pass_page(sink, error)) {
            return false;
        }
    }
    return true;
}

bool audio_sink_write_planes(audio_sink *sink, const float *const *planes, size_t frames,
                             GError **error) {
    return write_run(sink, &(sample_run){.planes = planes}, frames, error);
}

bool audio_sink_write_interleaved(audio_sink *sink, const float *samples, size_t frames,
                                  GError **error) {
    return write_run(sink, &(sample_run){.interleaved = samples}, frames, error);
}

bool audio_sink_finish(audio_sink *sink, GError **error) {
    return sink->page.frames == 0 || pass_page(sink, error);
}
