/* Adds a voice to its bus. Most go straight from the resampler. One that is shaped goes through
 * scratch planes: its input, then its filters, then its gains. */
#include "mixer/state.h"

#include <string.h>

#define SAMPLE_SCALE (1.0F / 32768)

/* Frames within a step over which every gain is a straight line. */
typedef struct span {
    uint32_t offset;
    uint32_t frames;
    float first[2]; /* the gain of each side, at its first frame and after its last */
    float last[2];
} span;

static void find_gains(const ear_voice *voice, int64_t frame, uint32_t offset, float gains[2]) {
    float level = ear_ramp_at(&voice->level, frame);
    float edge = ear_ramp_at(&voice->edge, frame);
    for (size_t side = 0; side < 2; side++) {
        gains[side] = ear_glide_at(&voice->gains[side], offset) * level * edge;
    }
}

static bool is_silent(const span *part) {
    return part->first[0] == 0 && part->first[1] == 0 && part->last[0] == 0 && part->last[1] == 0;
}

static inline void mix_straight(ear_mixer *mixer, ear_voice *voice, const span *part) {
    if (is_silent(part)) {
        return;
    }
    ear_gain_ramp gain;
    for (size_t side = 0; side < 2; side++) {
        gain.start[side] = part->first[side] * SAMPLE_SCALE;
        gain.slope[side] =
            (part->last[side] - part->first[side]) * SAMPLE_SCALE / (float)part->frames;
    }
    ear_stereo_step *bus = ear_buses_input(&mixer->buses, voice->bus);
    ear_voice_read(mixer, voice, &gain, &bus->sides[0][part->offset], &bus->sides[1][part->offset],
                   part->frames);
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

static void add_shaped(ear_mixer *mixer, const ear_voice *voice, const span *part) {
    const ear_glide *fold = &ear_voice_shaping(mixer, voice)->fold;
    float first_across = ear_glide_at(fold, part->offset) / 2;
    float last_across = ear_glide_at(fold, part->offset + part->frames) / 2;
    ear_stereo_step *bus = ear_buses_input(&mixer->buses, voice->bus);
    for (size_t side = 0; side < 2; side++) {
        float *into = &bus->sides[side][part->offset];
        float first = part->first[side];
        float last = part->last[side];
        ear_slope own =
            ear_slope_between(first * (1 - first_across), last * (1 - last_across), part->frames);
        ear_add_scaled(mixer->simd, into, mixer->scratch->sides[voice->is_stereo ? side : 0], own,
                       part->frames);
        if (first_across > 0 || last_across > 0) {
            ear_slope across =
                ear_slope_between(first * first_across, last * last_across, part->frames);
            ear_add_scaled(mixer->simd, into, mixer->scratch->sides[1 - side], across,
                           part->frames);
        }
    }
}

static void mix_shaped(ear_mixer *mixer, ear_voice *voice, const span *part) {
    static const ear_gain_ramp plain = {.start = {SAMPLE_SCALE, SAMPLE_SCALE}};

    ear_shaping *shaping = ear_voice_shaping(mixer, voice);
    float *left = mixer->scratch->sides[0];
    float *right = mixer->scratch->sides[1];
    float *const planes[2] = {left, voice->is_stereo ? right : NULL};
    memset(left, 0, part->frames * sizeof *left);
    memset(right, 0, part->frames * sizeof *right);
    /* A source is read even if it is not heard, since only it knows when it ends. */
    if (shaping->source && !voice->is_dry) {
        voice->is_dry = !read_source(shaping, planes, part->frames);
    }
    if (is_silent(part)) {
        ear_tone_filters_clear(&shaping->filters);
        return;
    }
    if (voice->cursor.clip) {
        ear_voice_read(mixer, voice, &plain, left, right, part->frames);
    }
    ear_tone_filters_run(&shaping->filters, mixer->simd, planes, part->offset, part->frames);
    add_shaped(mixer, voice, part);
}

static void advance(ear_voice *voice, int64_t frames) {
    if (voice->cursor.clip) {
        ear_cursor_advance(&voice->cursor, frames);
    }
    voice->frame += frames;
    voice->has_mixed = true;
}

/* Most voices, in most steps: no fade is under way, and nothing has split the step. */
static bool is_simple(const ear_voice *voice, int64_t until_frame) {
    return until_frame - voice->frame == EAR_STEP_FRAMES && !voice->is_shaped &&
           voice->frame >= ear_max(voice->level.end_frame, voice->edge.end_frame);
}

static void mix_simple_step(ear_mixer *mixer, ear_voice *voice) {
    span part = {.frames = EAR_STEP_FRAMES};
    for (size_t side = 0; side < 2; side++) {
        part.first[side] = voice->gains[side].from * voice->level.to * voice->edge.to;
        part.last[side] = voice->gains[side].to * voice->level.to * voice->edge.to;
    }
    mix_straight(mixer, voice, &part);
    advance(voice, EAR_STEP_FRAMES);
}

static void mix_span(ear_mixer *mixer, ear_voice *voice, int64_t until_frame) {
    int64_t corner = ear_min(ear_ramp_corner(&voice->level, voice->frame),
                             ear_ramp_corner(&voice->edge, voice->frame));
    int64_t end_frame = ear_min(corner, until_frame);
    span part = {.offset = (uint32_t)(voice->frame - mixer->step_frame),
                 .frames = (uint32_t)(end_frame - voice->frame)};
    find_gains(voice, voice->frame, part.offset, part.first);
    find_gains(voice, end_frame, part.offset + part.frames, part.last);
    if (voice->is_shaped) {
        mix_shaped(mixer, voice, &part);
    } else {
        mix_straight(mixer, voice, &part);
    }
    advance(voice, part.frames);
}

void ear_voice_mix(ear_mixer *mixer, ear_voice *voice, int64_t until_frame) {
    if (is_simple(voice, until_frame)) {
        mix_simple_step(mixer, voice);
    }
    while (voice->frame < until_frame) {
        mix_span(mixer, voice, until_frame);
    }
}
