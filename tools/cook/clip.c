#include "cook/clip.h"

#include <math.h>

/* Editors show lengths rounded to the millisecond, so an end may overshoot by less than this. */
#define END_SLACK_S 0.001

typedef struct clip_job {
    const clip_request *request;
    const cooked_media *media;
    diagnostics *list;
    ear_bank_clip *clip;
} clip_job;

static int64_t frame_at(const clip_job *job, double time_s) {
    return llround(time_s * job->media->rate_hz);
}

static double seconds_at(const clip_job *job, int64_t frame) {
    return (double)frame / job->media->rate_hz;
}

static int64_t end_at(const clip_job *job, double time_s, uint32_t limit) {
    int64_t frame = frame_at(job, time_s);
    return frame > limit && time_s - seconds_at(job, limit) < END_SLACK_S ? limit : frame;
}

static bool refuse(const clip_job *job, text_place place, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Ends the message with the file and its length, and returns false. */
static bool refuse(const clip_job *job, text_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    diagnose_error(job->list, place, "%s; '%s' is %gs long", fault, job->request->path,
                   seconds_at(job, job->media->frames));
    return false;
}

static bool refuse_outside(const clip_job *job, const char *property, text_place place,
                           double time_s) {
    if (job->clip->start == 0 && job->clip->end == job->media->frames) {
        return refuse(job, place, "'%s' at %gs is outside the file", property, time_s);
    }
    return refuse(job, place,
                  "'%s' at %gs is outside the trim, %gs to %gs (times count from the start of the "
                  "file)",
                  property, time_s, seconds_at(job, job->clip->start),
                  seconds_at(job, job->clip->end));
}

static bool place_trim(const clip_job *job) {
    const model_range *trim = &job->request->trim_s;
    job->clip->end = job->media->frames;
    if (!trim->given) {
        return true;
    }
    int64_t start = frame_at(job, trim->low);
    int64_t end = end_at(job, trim->high, job->media->frames);
    if (start < 0 || start >= job->media->frames) {
        return refuse_outside(job, "trim", trim->place, trim->low);
    }
    if (end > job->media->frames) {
        return refuse_outside(job, "trim", trim->place, trim->high);
    }
    if (end <= start) {
        return refuse(job, trim->place, "the trim from %gs to %gs is empty", trim->low, trim->high);
    }
    job->clip->start = (uint32_t)start;
    job->clip->end = (uint32_t)end;
    return true;
}

static bool is_loop_within(const ear_bank_clip *clip, int64_t start, int64_t end) {
    return clip->start <= start && start < end && end <= clip->end;
}

static bool place_loop(const clip_job *job) {
    const model_range *first = &job->request->loop_start_s;
    const model_range *last = &job->request->loop_end_s;
    ear_bank_clip *clip = job->clip;
    int64_t start = first->given ? frame_at(job, first->low) : job->media->loop_start;
    int64_t end = last->given ? end_at(job, last->low, clip->end) : job->media->loop_end;
    if (!is_loop_within(clip, start, end)) {
        /* The file's own points give way to the project's. */
        start = first->given ? start : clip->start;
        end = last->given ? end : clip->end;
    }
    bool inside = true;
    if (start < clip->start || start > clip->end) {
        inside = refuse_outside(job, "loop_start", first->place, first->low);
    }
    if (end < clip->start || end > clip->end) {
        inside = refuse_outside(job, "loop_end", last->place, last->low);
    }
    if (!inside) {
        return false;
    }
    if (end <= start) {
        return refuse(job, last->given ? last->place : first->place,
                      "the loop from %gs to %gs is empty", seconds_at(job, start),
                      seconds_at(job, end));
    }
    clip->loop_start = (uint32_t)start;
    clip->loop_end = (uint32_t)end;
    return true;
}

/* `limit` is the frame that a play must start before. */
static bool place_given_from(const clip_job *job, uint32_t limit) {
    const model_range *from = &job->request->from_s;
    ear_bank_clip *clip = job->clip;
    int64_t low = frame_at(job, from->low);
    int64_t high = frame_at(job, from->high);
    if (low > high) {
        return refuse(job, from->place, "at this tempo 'from' runs backwards, from %gs to %gs",
                      from->low, from->high);
    }
    if (low < limit && low < high && end_at(job, from->high, limit) == limit) {
        high = limit - 1; /* a range may run right up to the end */
    }
    if (low < clip->start || high >= clip->end) {
        return refuse_outside(job, "from", from->place, low < clip->start ? from->low : from->high);
    }
    if (high >= limit) {
        return refuse(job, from->place, "'from' at %gs is past the loop, which ends at %gs",
                      from->high, seconds_at(job, limit));
    }
    clip->from_low = (uint32_t)low;
    clip->from_high = (uint32_t)high;
    return true;
}

static bool place_from(const clip_job *job) {
    ear_bank_clip *clip = job->clip;
    uint32_t limit = job->request->loops ? clip->loop_end : clip->end;
    clip->from_low = clip->start;
    clip->from_high = clip->start;
    if (job->request->from_random) {
        clip->flags |= EAR_CLIP_FROM_RANDOM;
        clip->from_high = limit - 1;
        return true;
    }
    return !job->request->from_s.given || place_given_from(job, limit);
}

/* A tempo map counts from the start of the trimmed audio, which is `map_start_s` into the file. */
static double file_seconds_of(time_reader *times, model_time time, text_place place,
                              double map_start_s) {
    bool is_in_map = time.is_musical && times->pace.map;
    double seconds = point_seconds(times, time, place) + (is_in_map ? map_start_s : 0);
    (void)checked_ticks(times, seconds, place);
    return seconds;
}

static model_range points_of(time_reader *times, model_time_range range, double map_start_s) {
    return (model_range){range.given, range.place,
                         file_seconds_of(times, range.low, range.place, map_start_s),
                         file_seconds_of(times, range.high, range.place, map_start_s)};
}

clip_request clip_request_of(const model_node *node, time_reader *times, bool loops) {
    const model_file_options *file = &node->file;
    model_range trim_s = points_of(times, file->trim, 0);
    double prefetch_s = span_seconds(times, file->prefetch.high, file->prefetch.place);
    return (clip_request){
        .path = node->path,
        .loops = loops,
        .from_random = file->from_random,
        .from_s = points_of(times, file->from, trim_s.low),
        .trim_s = trim_s,
        .loop_start_s = points_of(times, file->loop_start, trim_s.low),
        .loop_end_s = points_of(times, file->loop_end, trim_s.low),
        .prefetch_s = {file->prefetch.given, file->prefetch.place, prefetch_s, prefetch_s},
    };
}

bool clip_of_request(const clip_request *request, const cooked_media *media, diagnostics *list,
                     ear_bank_clip *clip) {
    *clip = (ear_bank_clip){0};
    clip_job job = {request, media, list, clip};
    if (!place_trim(&job)) {
        return false;
    }
    clip->loop_end = clip->end; /* so that `from` is still checked after a faulty loop */
    bool loop_fits = place_loop(&job);
    return place_from(&job) && loop_fits;
}
