#include "waveform/peaks.h"

#include "source/decode.h"

typedef struct column_sums {
    float highest;
    float lowest;
    double sums[2]; /* above zero, and below it */
    uint64_t counts[2];
    bool has_samples;
} column_sums;

typedef struct peak_reading {
    double from_s;
    double columns_per_s;
    size_t count;
    column_sums *columns;
    uint64_t frames;
    float previous[2];
} peak_reading;

static bool ignore_page(G_GNUC_UNUSED void *user, G_GNUC_UNUSED const audio_page *page,
                        G_GNUC_UNUSED GError **error) {
    return true;
}

bool peaks_measure(const char *path, audio_extent *extent, GError **error) {
    g_autofree audio_sink *sink = audio_sink_new(ignore_page, NULL);
    if (!source_decode(path, sink, error)) {
        return false;
    }
    *extent = (audio_extent){sink->page.rate_hz, sink->page.channels,
                             (double)sink->frames / sink->page.rate_hz};
    return true;
}

static void add_sample(column_sums *column, float sample) {
    column->highest = column->has_samples ? MAX(column->highest, sample) : sample;
    column->lowest = column->has_samples ? MIN(column->lowest, sample) : sample;
    column->has_samples = true;
    column->sums[sample < 0] += (double)sample;
    column->counts[sample < 0] += sample != 0;
}

/* Fills the columns that lie wholly between the last frame, at `place - step`, and this one. */
static void bridge(peak_reading *state, double place, double step, float from, float to) {
    size_t end = (size_t)CLAMP(place, 0, (double)state->count);
    for (size_t i = (size_t)CLAMP(place - step + 1, 0, (double)end); i < end; i++) {
        float share = (float)(1 - (place - (double)i - 0.5) / step);
        add_sample(&state->columns[i], from + (to - from) * share);
    }
}

static bool add_page(void *user, const audio_page *page, G_GNUC_UNUSED GError **error) {
    peak_reading *state = user;
    double step = state->columns_per_s / page->rate_hz;
    for (uint32_t i = 0; i < page->frames; i++, state->frames++) {
        double place = ((double)state->frames - state->from_s * page->rate_hz) * step;
        for (uint32_t channel = 0; channel < page->channels; channel++) {
            float sample = page->planes[channel][i];
            if (step > 1) {
                bridge(state, place, step, state->previous[channel], sample);
            }
            if (place >= 0 && place < (double)state->count) {
                add_sample(&state->columns[(size_t)place], sample);
            }
            state->previous[channel] = sample;
        }
    }
    return true;
}

static float mean_of(const column_sums *column, size_t side) {
    return (float)(column->sums[side] / (double)MAX(column->counts[side], 1));
}

peak_column *peaks_read(const char *path, double from_s, double to_s, size_t count,
                        GError **error) {
    g_autofree column_sums *sums = g_new0(column_sums, count);
    peak_reading state = {from_s, (double)count / (to_s - from_s), count, sums, 0, {0}};
    g_autofree audio_sink *sink = audio_sink_new(add_page, &state);
    if (!source_decode(path, sink, error)) {
        return NULL;
    }
    peak_column *columns = g_new(peak_column, count);
    for (size_t i = 0; i < count; i++) {
        columns[i] = (peak_column){sums[i].highest, sums[i].lowest, mean_of(&sums[i], 0),
                                   mean_of(&sums[i], 1)};
    }
    return columns;
}
