#include "engine/clock/heard.h"

#include "engine/state.h"

#include <math.h>

/* A change in the fitted line is eased in over about this long, unless it is a jump. */
#define EASE_S 0.25
#define JUMP_S 0.02

/* Reports that the pulls have left this far behind have ceased. */
#define CEASED_S 2.0

/* A player keeps the pulse through a silence this long, so an input may be past what is mixed. */
#define HICCUP_S 0.25

void ear_hearing_init(ear_hearing *hearing) {
    ear_fit_init(&hearing->reported);
    ear_fit_init(&hearing->pulled);
    hearing->smooth_s = -INFINITY;
    hearing->latest_frames[EAR_TIME_HEARD] = -INFINITY;
    hearing->latest_frames[EAR_TIME_DRAW] = -INFINITY;
}

static double mixed_frame(const ear_engine *engine) {
    return (double)ear_gauge_read(&engine->mailbox, EAR_GAUGE_FRAME);
}

double ear_now(ear_engine *engine) {
    if (!engine) {
        return 0;
    }
    const ear_timer *timer = &engine->config.timer;
    if (timer->now_s) {
        return timer->now_s(timer->user);
    }
    return engine->config.output == EAR_OUTPUT_OFFLINE ? mixed_frame(engine) / EAR_CLOCK_HZ
                                                       : (double)ear_monotonic_ns() / 1e9;
}

static double seconds_of_output(const ear_engine *engine, int64_t frames) {
    bool is_device = engine->config.output == EAR_OUTPUT_DEVICE;
    return (double)frames / (is_device ? EAR_CLOCK_HZ : engine->config.pull_rate_hz);
}

/* The least that an output can hold is the block before this one, which it is now playing. */
void ear_clock_note_pull(ear_engine *engine, size_t frames) {
    ear_hearing *hearing = &engine->clock.hearing;
    if (engine->config.output != EAR_OUTPUT_OFFLINE && frames > 0) {
        ear_fit_report(&hearing->pulled, ear_now(engine),
                       seconds_of_output(engine, hearing->pulled_frames - (int64_t)frames));
        hearing->pulled_frames += (int64_t)frames;
    }
}

void ear_clock_note_heard(void *user, int64_t frames) {
    ear_engine *engine = user;
    ear_fit_report(&engine->clock.hearing.reported, ear_now(engine),
                   seconds_of_output(engine, frames));
}

ear_result ear_report_output(ear_engine *engine, int64_t frames_heard, double timestamp_s) {
    if (!engine || engine->config.output != EAR_OUTPUT_PULL || !isfinite(timestamp_s)) {
        return EAR_ERROR_ARGUMENT;
    }
    ear_fit_report(&engine->clock.hearing.reported, timestamp_s,
                   seconds_of_output(engine, frames_heard));
    return EAR_OK;
}

static const ear_course *best_course(ear_engine *engine) {
    const ear_course *reported = ear_fit_course(&engine->clock.hearing.reported);
    const ear_course *pulled = ear_fit_course(&engine->clock.hearing.pulled);
    bool is_silent = engine->device && !ear_device_is_open(engine->device);
    bool has_ceased = pulled->lines[0].at_s - reported->lines[0].at_s >= CEASED_S;
    return reported->lines[0].exists && !is_silent && !has_ceased ? reported : pulled;
}

static double position_on(const ear_line *line, double timestamp_s) {
    return line->position_s + (timestamp_s - line->at_s) * line->rate;
}

static double follow(ear_hearing *hearing, const ear_line *line, double now_s) {
    double elapsed_s = fmax(now_s - hearing->read_at_s, 0);
    double fitted_s = position_on(line, now_s);
    double error_s = fitted_s - (hearing->smooth_s + elapsed_s * line->rate);
    bool eases = line->rate > 0 && fabs(error_s) < JUMP_S;
    hearing->smooth_s = eases ? fitted_s - error_s * EASE_S / (EASE_S + elapsed_s) : fitted_s;
    hearing->read_at_s = now_s;
    return hearing->smooth_s;
}

/* What left the output at a timestamp, by its own account. A jump since then changes nothing. */
static double output_frame(ear_engine *engine, double timestamp_s, double now_s) {
    if (engine->config.output == EAR_OUTPUT_OFFLINE) {
        return mixed_frame(engine) + (timestamp_s - now_s) * EAR_CLOCK_HZ;
    }
    const ear_course *course = best_course(engine);
    const ear_line *line = ear_course_line_at(course, timestamp_s);
    if (!line->exists) {
        return -EAR_MAX_TIME_S * EAR_CLOCK_HZ;
    }
    double position_s = line == course->lines ? follow(&engine->clock.hearing, line, now_s) +
                                                    (timestamp_s - now_s) * line->rate
                                              : position_on(line, timestamp_s);
    double delay_s = seconds_of_output(engine, ear_output_delay_frames(engine->output));
    return (position_s - delay_s) * EAR_CLOCK_HZ;
}

static double offset_frames(const ear_engine *engine, ear_offset offset) {
    return EAR_CLOCK_HZ *
           ear_calibration_offset_s(&engine->calibration, engine->clock.calibrated_device, offset);
}

double ear_clock_frame(ear_engine *engine, ear_time_kind kind) {
    if (kind == EAR_TIME_MIXED) {
        return mixed_frame(engine);
    }
    double now_s = ear_now(engine);
    double frame = fmin(output_frame(engine, now_s, now_s), mixed_frame(engine)) -
                   offset_frames(engine, EAR_OFFSET_AUDIO) +
                   (kind == EAR_TIME_DRAW ? offset_frames(engine, EAR_OFFSET_VIDEO) : 0);
    if (engine->config.output == EAR_OUTPUT_OFFLINE) {
        return frame;
    }
    /* Rather than go back, it waits for the sound to catch up. */
    double *latest = &engine->clock.hearing.latest_frames[kind];
    *latest = fmax(*latest, frame);
    return *latest;
}

double ear_clock_frame_of_input(ear_engine *engine, double timestamp_s) {
    double now_s = ear_now(engine);
    double latest_frame =
        mixed_frame(engine) + (fmax(timestamp_s - now_s, 0) + HICCUP_S) * EAR_CLOCK_HZ;
    return fmin(output_frame(engine, timestamp_s, now_s), latest_frame) -
           offset_frames(engine, EAR_OFFSET_AUDIO) - offset_frames(engine, EAR_OFFSET_INPUT);
}

double ear_get_time(ear_engine *engine, ear_time_kind kind) {
    if (!engine || (unsigned)kind > EAR_TIME_DRAW) {
        return 0;
    }
    ear_mutex_lock(engine->mutex);
    double frame = ear_clock_frame(engine, kind);
    ear_mutex_unlock(engine->mutex);
    return fmax(frame, 0) / EAR_CLOCK_HZ;
}
