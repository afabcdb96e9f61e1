#include "mixer/state.h"

#include <string.h>

void ear_batch_init(ear_batch *batch, ear_arena *arena) {
    batch->steps = EAR_NEW_ALIGNED(arena, ear_stereo_step, EAR_FILTER_LANES);
}

static ear_stereo_step *spare_steps(const ear_batch *batch) {
    return batch->steps + EAR_FILTER_LANES / 2;
}

/* Returns whether the source has more. */
static bool read_source(ear_shaping *shaping, float *const planes[2], uint32_t frames) {
    const ear_source_type *source = shaping->source;
    uint32_t given = source->read(source->user, &shaping->call, planes[0], planes[1], frames);
    shaping->call.frame += frames;
    given = (uint32_t)ear_min(given, frames);
    for (size_t side = 0; side < 2 && planes[side]; side++) {
        ear_clean(planes[side], given);
        memset(planes[side] + given, 0, (frames - given) * sizeof(float));
    }
    return given == frames;
}

static void read_media(ear_mixer *mixer, ear_voice *voice, float *const planes[2],
                       uint32_t frames) {
    /* The resampler always has two sides. A mono voice's second adds nothing to a spare plane. */
    ear_gain_ramp gain = {.start = {EAR_SAMPLE_SCALE, planes[1] ? EAR_SAMPLE_SCALE : 0}};
    float *right = planes[1] ? planes[1] : spare_steps(&mixer->batch)->sides[0];
    ear_voice_read(mixer, voice, &gain, planes[0], right, frames);
}

void ear_batch_add(ear_mixer *mixer, ear_voice *voice, const ear_gain_span *span) {
    ear_batch *batch = &mixer->batch;
    uint32_t plane_count = voice->is_stereo ? 2 : 1;
    bool has_other_span = batch->voice_count > 0 && (batch->spans[0].offset != span->offset ||
                                                     batch->spans[0].frames != span->frames);
    if (has_other_span || batch->plane_count + plane_count > EAR_FILTER_LANES) {
        ear_batch_finish(mixer);
    }
    ear_shaping *shaping = ear_voice_shaping(mixer, voice);
    ear_tone_job job = {.filters = &shaping->filters};
    for (uint32_t side = 0; side < plane_count; side++) {
        job.planes[side] = ear_plane_at(batch->steps, batch->plane_count + side);
        memset(job.planes[side], 0, span->frames * sizeof(float));
    }
    /* A source is read even if it is not heard, since only it knows when it ends. */
    if (shaping->source && !voice->is_dry) {
        voice->is_dry = !read_source(shaping, job.planes, span->frames);
    }
    if (ear_span_is_silent(span)) {
        ear_tone_filters_clear(&shaping->filters);
        return;
    }
    if (voice->cursor.clip) {
        read_media(mixer, voice, job.planes, span->frames);
    }
    batch->voices[batch->voice_count] = voice;
    batch->spans[batch->voice_count] = *span;
    batch->jobs[batch->voice_count++] = job;
    batch->plane_count += plane_count;
}

static void add_mono(ear_mixer *mixer, const ear_voice *voice, const ear_gain_span *span,
                     const float *plane) {
    ear_stereo_step *bus = ear_buses_input(&mixer->buses, voice->bus);
    float *const into[2] = {&bus->sides[0][span->offset], &bus->sides[1][span->offset]};
    ear_slope gains[2] = {ear_slope_between(span->first[0], span->last[0], span->frames),
                          ear_slope_between(span->first[1], span->last[1], span->frames)};
    ear_spread(mixer->simd, into, plane, gains, span->frames);
}

static void add_stereo(ear_mixer *mixer, const ear_voice *voice, const ear_gain_span *span,
                       float *const planes[2]) {
    const ear_glide *fold = &ear_voice_shaping(mixer, voice)->fold;
    float first_across = ear_glide_at(fold, span->offset) / 2;
    float last_across = ear_glide_at(fold, span->offset + span->frames) / 2;
    ear_stereo_step *bus = ear_buses_input(&mixer->buses, voice->bus);
    for (size_t side = 0; side < 2; side++) {
        float *into = &bus->sides[side][span->offset];
        float first = span->first[side];
        float last = span->last[side];
        ear_slope own =
            ear_slope_between(first * (1 - first_across), last * (1 - last_across), span->frames);
        ear_add_scaled(mixer->simd, into, planes[side], own, span->frames);
        if (first_across > 0 || last_across > 0) {
            ear_slope across =
                ear_slope_between(first * first_across, last * last_across, span->frames);
            ear_add_scaled(mixer->simd, into, planes[1 - side], across, span->frames);
        }
    }
}

void ear_batch_finish(ear_mixer *mixer) {
    ear_batch *batch = &mixer->batch;
    if (batch->voice_count == 0) {
        return;
    }
    ear_tone_filters_run(mixer->simd, batch->jobs, batch->voice_count, spare_steps(batch),
                         batch->spans[0].offset, batch->spans[0].frames);
    for (uint32_t i = 0; i < batch->voice_count; i++) {
        if (batch->voices[i]->is_stereo) {
            add_stereo(mixer, batch->voices[i], &batch->spans[i], batch->jobs[i].planes);
        } else {
            add_mono(mixer, batch->voices[i], &batch->spans[i], batch->jobs[i].planes[0]);
        }
    }
    batch->voice_count = 0;
    batch->plane_count = 0;
}
