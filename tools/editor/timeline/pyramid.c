#include "editor/timeline/pyramid.h"

#include "editor/project_file.h"
#include "source/decode.h"

#include <math.h>

/* Finer columns are quick enough to work out from the samples. */
#define FIRST_KEPT_LEVEL 8

/* Leaves room for layers that add up to four times full scale. */
#define FULL_SCALE 8191.0F

typedef struct column_sums {
    float highest;
    float lowest;
    float sums[2]; /* above zero, and below it */
    uint32_t counts[2];
} column_sums;

struct peak_pyramid {
    uint32_t rate_hz;
    size_t frames;
    int16_t (*samples)[2];
    column_sums *levels[PYRAMID_MAX_LEVEL + 1];
};

typedef struct clip_mixing {
    peak_pyramid *pyramid;
    const song_clip *clip;
    size_t next_frame; /* in the song, as is the end */
    size_t end_frame;
    uint64_t frames_read;
} clip_mixing;

static bool mix_page(void *user, const audio_page *page, G_GNUC_UNUSED GError **error) {
    clip_mixing *state = user;
    double step = (double)page->rate_hz / state->pyramid->rate_hz;
    double shift = (state->clip->from_s - state->clip->at_s) * page->rate_hz + 0.5 -
                   (double)state->frames_read;
    float gain = (float)state->clip->gain * FULL_SCALE;
    for (; state->next_frame < state->end_frame; state->next_frame++) {
        double place = MAX((double)state->next_frame * step + shift, 0);
        if (place >= page->frames) {
            break;
        }
        int16_t *frame = state->pyramid->samples[state->next_frame];
        for (uint32_t side = 0; side < 2; side++) {
            float sum = frame[side] + page->planes[side % page->channels][(size_t)place] * gain;
            frame[side] = (int16_t)(sum < INT16_MAX ? MAX(sum, -INT16_MAX) : INT16_MAX);
        }
    }
    state->frames_read += page->frames;
    return true;
}

static bool mix_clip(peak_pyramid *pyramid, const char *folder, const song_clip *clip,
                     GError **error) {
    g_autofree char *path = project_resolve(folder, clip->path, error);
    size_t end_frame = (size_t)llround((clip->at_s + clip->length_s) * pyramid->rate_hz);
    clip_mixing state = {pyramid, clip, (size_t)llround(clip->at_s * pyramid->rate_hz),
                         MIN(end_frame, pyramid->frames), 0};
    g_autofree audio_sink *sink = audio_sink_new(mix_page, &state);
    if (!path || !source_decode(path, sink, error)) {
        g_prefix_error(error, "%s: ", clip->path);
        return false;
    }
    return true;
}

static size_t column_count(const peak_pyramid *pyramid, uint32_t level) {
    return (pyramid->frames + ((size_t)1 << level) - 1) >> level;
}

static column_sums sum_samples(const peak_pyramid *pyramid, uint32_t level, size_t column) {
    int highest = INT16_MIN;
    int lowest = INT16_MAX;
    int sums[2] = {0};
    uint32_t counts[2] = {0};
    for (size_t i = column << level; i < MIN((column + 1) << level, pyramid->frames); i++) {
        for (size_t side = 0; side < 2; side++) {
            int sample = pyramid->samples[i][side];
            highest = MAX(highest, sample);
            lowest = MIN(lowest, sample);
            sums[0] += MAX(sample, 0);
            sums[1] += MIN(sample, 0);
            counts[0] += sample > 0;
            counts[1] += sample < 0;
        }
    }
    return (column_sums){
        (float)highest, (float)lowest, {(float)sums[0], (float)sums[1]}, {counts[0], counts[1]}};
}

static column_sums sum_halves(const peak_pyramid *pyramid, uint32_t level, size_t column) {
    const column_sums *half = &pyramid->levels[level - 1][2 * column];
    if (2 * column + 1 == column_count(pyramid, level - 1)) {
        return *half;
    }
    return (column_sums){
        MAX(half[0].highest, half[1].highest),
        MIN(half[0].lowest, half[1].lowest),
        {half[0].sums[0] + half[1].sums[0], half[0].sums[1] + half[1].sums[1]},
        {half[0].counts[0] + half[1].counts[0], half[0].counts[1] + half[1].counts[1]}};
}

static void build_levels(peak_pyramid *pyramid) {
    for (uint32_t level = FIRST_KEPT_LEVEL; level <= PYRAMID_MAX_LEVEL; level++) {
        pyramid->levels[level] = g_new(column_sums, column_count(pyramid, level));
        for (size_t i = 0; i < column_count(pyramid, level); i++) {
            pyramid->levels[level][i] = level == FIRST_KEPT_LEVEL ? sum_samples(pyramid, level, i)
                                                                  : sum_halves(pyramid, level, i);
        }
    }
}

peak_pyramid *pyramid_new(const char *folder, const arrangement *arranged, GError **error) {
    g_autoptr(peak_pyramid) pyramid = g_new0(peak_pyramid, 1);
    const GArray *clips = arranged->clips;
    pyramid->rate_hz = clips->len ? g_array_index(clips, song_clip, 0).rate_hz : EAR_CLOCK_HZ;
    double frames = MAX(round(arranged->length_s * pyramid->rate_hz), 1);
    if (frames <= PYRAMID_MAX_FRAMES) {
        pyramid->frames = (size_t)frames;
        pyramid->samples = g_try_malloc0_n(pyramid->frames, sizeof *pyramid->samples);
    }
    if (!pyramid->samples) {
        g_set_error(error, EDITOR_ERROR, HTTP_REFUSED,
                    "This song is too long to draw: the most is an hour at 48 kHz.");
        return NULL;
    }
    for (guint i = 0; i < clips->len; i++) {
        if (!mix_clip(pyramid, folder, &g_array_index(clips, song_clip, i), error)) {
            return NULL;
        }
    }
    build_levels(pyramid);
    return g_steal_pointer(&pyramid);
}

void pyramid_free(peak_pyramid *pyramid) {
    for (size_t level = 0; pyramid && level <= PYRAMID_MAX_LEVEL; level++) {
        g_free(pyramid->levels[level]);
    }
    g_free(pyramid ? pyramid->samples : NULL);
    g_free(pyramid);
}

uint32_t pyramid_rate_hz(const peak_pyramid *pyramid) {
    return pyramid->rate_hz;
}

float pyramid_peak(const peak_pyramid *pyramid) {
    float peak = 0;
    for (size_t i = 0; i < column_count(pyramid, PYRAMID_MAX_LEVEL); i++) {
        const column_sums *column = &pyramid->levels[PYRAMID_MAX_LEVEL][i];
        peak = fmaxf(peak, fmaxf(column->highest, -column->lowest));
    }
    return peak / FULL_SCALE;
}

static peak_column column_of(column_sums sums) {
    return (peak_column){sums.highest / FULL_SCALE, sums.lowest / FULL_SCALE,
                         sums.sums[0] / (float)MAX(sums.counts[0], 1) / FULL_SCALE,
                         sums.sums[1] / (float)MAX(sums.counts[1], 1) / FULL_SCALE};
}

void pyramid_tile(const peak_pyramid *pyramid, uint32_t level, uint32_t tile,
                  peak_column columns[PYRAMID_TILE_COLUMNS]) {
    for (size_t i = 0; i < PYRAMID_TILE_COLUMNS; i++) {
        size_t column = (size_t)tile * PYRAMID_TILE_COLUMNS + i;
        if (column >= column_count(pyramid, level)) {
            columns[i] = (peak_column){0};
        } else {
            columns[i] = column_of(level >= FIRST_KEPT_LEVEL ? pyramid->levels[level][column]
                                                             : sum_samples(pyramid, level, column));
        }
    }
}
