#include "cook/heads.h"

#include "common/order.h"

#include <math.h>

#define STREAM_OVER_S 10U
#define DEFAULT_PREFETCH_S 0.5

/* The resampler's window reaches back at most this far. */
#define FILTER_REACH_FRAMES 64

static void cover(cook_file *file, const ear_bank_clip *clip, int64_t point, int64_t frames) {
    uint32_t first = (uint32_t)ear_max(clip->start, point - FILTER_REACH_FRAMES) / EAR_PAGE_FRAMES;
    uint32_t end = ear_page_count((uint32_t)ear_min(clip->end, point + frames));
    table_add(file->head_runs, &(ear_span){first, end - first});
}

void heads_cover_clip(cook_file *file, const clip_request *request, const ear_bank_clip *clip) {
    const model_range *prefetch = &request->prefetch_s;
    double prefetch_s = prefetch->given ? prefetch->high : DEFAULT_PREFETCH_S;
    int64_t frames = ear_max(llround(prefetch_s * file->media->rate_hz), EAR_PAGE_FRAMES);
    cover(file, clip, clip->from_low, frames);
    if (request->loops) {
        /* At higher rates, three full heads would leave a stream no room under its 1 MB. */
        frames = file->media->rate_hz > EAR_CLOCK_HZ && !prefetch->given ? EAR_PAGE_FRAMES : frames;
        cover(file, clip, clip->loop_start, frames);
        if (clip->loop_end < clip->end) {
            cover(file, clip, clip->loop_end, frames);
        }
    }
}

static int by_first_page(const void *a, const void *b) {
    return ORDER_OF(((const ear_span *)a)->first, ((const ear_span *)b)->first);
}

static void merge_runs(GArray *runs) {
    g_array_sort(runs, by_first_page);
    ear_span *kept = &g_array_index(runs, ear_span, 0);
    uint32_t count = 1;
    for (uint32_t i = 1; i < runs->len; i++) {
        ear_span run = g_array_index(runs, ear_span, i);
        if (run.first <= kept->first + kept->count) {
            kept->count = MAX(kept->count, run.first + run.count - kept->first);
        } else {
            *++kept = run;
            count++;
        }
    }
    g_array_set_size(runs, count);
}

static bool streams(const cook_file *file) {
    if (file->stream != MODEL_UNSAID) {
        return file->stream == MODEL_YES;
    }
    const cooked_media *media = file->media;
    return media->frames > STREAM_OVER_S * media->rate_hz &&
           g_array_index(file->head_runs, ear_span, 0).count < ear_page_count(media->frames);
}

bool heads_add(cook_file *file, GArray *heads) {
    merge_runs(file->head_runs);
    if (!streams(file)) {
        table_add(heads, &(ear_bank_head){.frames = file->media->frames});
        return false;
    }
    ear_bank_head head = {0};
    for (uint32_t i = 0; i < file->head_runs->len; i++) {
        ear_span run = g_array_index(file->head_runs, ear_span, i);
        head.frames_before += head.frames;
        head.first_frame = run.first * EAR_PAGE_FRAMES;
        head.frames = MIN(run.count * EAR_PAGE_FRAMES, file->media->frames - head.first_frame);
        table_add(heads, &head);
    }
    return true;
}
