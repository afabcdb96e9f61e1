#include "mixer/tone_filters.h"

enum {
    LOW,
    HIGH,
    PASS_COUNT
};

/* From these corners to open, 22 kHz and 10 Hz, a filter stays where it is and fades away. */
static const float last_octaves[PASS_COUNT] = {14.425F, 3.322F};
static const float open_octaves[PASS_COUNT] = {EAR_OPEN_LOWPASS_OCTAVES, EAR_OPEN_HIGHPASS_OCTAVES};

/* A corner that moves less than this in a step needs no fade: its error is about -70 dB. */
#define UNHEARD_OCTAVES 0.001F

/* What an open filter is while it takes part in a fade. */
static const ear_filter wire = {.shape.direct = 1};

void ear_tone_filters_init(ear_tone_filters *filters) {
    for (size_t pass = 0; pass < PASS_COUNT; pass++) {
        ear_tuned_filter open = {open_octaves[pass], wire};
        ear_gliding_filter *gliding = &filters->passes[pass];
        gliding->octaves = ear_steady_glide(open.octaves);
        gliding->current = gliding->leaving = open;
    }
}

void ear_tone_filters_aim(ear_tone_filters *filters, ear_tone tone, ear_onset onset) {
    double low = ear_clamp(tone.lowpass_octaves, 0, open_octaves[LOW]);
    double high = ear_clamp(tone.highpass_octaves, open_octaves[HIGH], last_octaves[LOW]);
    ear_glide_aim(&filters->passes[LOW].octaves, (float)low, onset);
    ear_glide_aim(&filters->passes[HIGH].octaves, (float)high, onset);
}

bool ear_tone_filters_next_step(ear_tone_filters *filters) {
    bool is_needed = false;
    for (size_t pass = 0; pass < PASS_COUNT; pass++) {
        ear_glide *octaves = &filters->passes[pass].octaves;
        is_needed |= ear_glide_next_step(octaves) || octaves->to != open_octaves[pass];
    }
    return is_needed;
}

static void tune(ear_tuned_filter *tuned, size_t pass, float octaves) {
    if (octaves == tuned->octaves) {
        return;
    }
    tuned->octaves = octaves;
    if (octaves == open_octaves[pass]) {
        tuned->filter = wire;
        return;
    }
    double wet = (octaves - open_octaves[pass]) / (last_octaves[pass] - open_octaves[pass]);
    double hz = ear_exp2(wet < 1 ? last_octaves[pass] : octaves);
    tuned->filter.shape = (pass == LOW ? ear_lowpass_shape : ear_highpass_shape)(
        hz, EAR_BUTTERWORTH_Q, ear_clamp(wet, 0, 1));
}

/* The lanes of one pass. A filter that is leaving comes just before the one that it fades into. */
typedef struct lane_list {
    ear_filter_lane lanes[2 * EAR_FILTER_LANES];
    size_t count;
    size_t spares_used;
} lane_list;

static void add_lane(lane_list *list, ear_filter *filter, size_t side, const float *in,
                     float *out) {
    ear_filter_lane *lane = &list->lanes[list->count++];
    lane->shape = &filter->shape;
    lane->state = &filter->states[side];
    lane->in = in;
    lane->out = out;
}

static void add_lanes(lane_list *list, const ear_tone_job *job, size_t pass,
                      ear_stereo_step *spare) {
    ear_gliding_filter *gliding = &job->filters->passes[pass];
    if (gliding->current.octaves != gliding->octaves.to) {
        gliding->leaving = gliding->current;
        tune(&gliding->current, pass, gliding->octaves.to);
    }
    bool fades = fabsf(gliding->octaves.to - gliding->octaves.from) > UNHEARD_OCTAVES;
    if (fades) {
        tune(&gliding->leaving, pass, gliding->octaves.from);
    } else if (gliding->octaves.to == open_octaves[pass]) {
        return;
    }
    for (size_t side = 0; side < 2 && job->planes[side]; side++) {
        float *plane = job->planes[side];
        if (fades) {
            add_lane(list, &gliding->leaving.filter, side, plane,
                     ear_plane_at(spare, list->spares_used++));
        }
        add_lane(list, &gliding->current.filter, side, plane, plane);
    }
}

void ear_tone_filters_run(ear_simd simd, const ear_tone_job *jobs, size_t count,
                          ear_stereo_step *spare, uint32_t offset, uint32_t frames) {
    ear_slope old_part = {1 - (float)offset / EAR_STEP_FRAMES, -1.0F / EAR_STEP_FRAMES};
    for (size_t pass = 0; pass < PASS_COUNT; pass++) {
        lane_list list;
        list.count = 0;
        list.spares_used = 0;
        for (size_t i = 0; i < count; i++) {
            add_lanes(&list, &jobs[i], pass, spare);
        }
        ear_filter_run_lanes(simd, list.lanes, list.count, frames);
        for (size_t i = 0; i + 1 < list.count; i++) {
            if (list.lanes[i].out != list.lanes[i].in) {
                ear_blend(simd, list.lanes[i + 1].out, list.lanes[i].out, old_part, frames);
            }
        }
    }
}

bool ear_tone_filters_ring(const ear_tone_filters *filters) {
    return ear_filter_rings(&filters->passes[LOW].current.filter) ||
           ear_filter_rings(&filters->passes[HIGH].current.filter);
}

void ear_tone_filters_clear(ear_tone_filters *filters) {
    for (size_t pass = 0; pass < PASS_COUNT; pass++) {
        ear_filter_clear(&filters->passes[pass].current.filter);
        ear_filter_clear(&filters->passes[pass].leaving.filter);
    }
}
