#include "import/chart/score.h"

#include <math.h>

#define MAX_METER_NUMBER 65536

score_time score_new(void) {
    return (score_time){g_array_new(FALSE, FALSE, sizeof(score_span)),
                        g_array_new(FALSE, FALSE, sizeof(score_meter))};
}

void score_clear(score_time *score) {
    g_array_unref(score->spans);
    g_array_unref(score->meters);
}

void score_begin(score_time *score, double at_s, double bpm) {
    score_span span = {.at_s = at_s, .leave_s = at_s, .bpm = bpm};
    score_meter meter = {0, 4, 4};
    g_array_append_val(score->spans, span);
    g_array_append_val(score->meters, meter);
}

const score_span *score_last_span(const score_time *score) {
    return &g_array_index(score->spans, score_span, score->spans->len - 1);
}

static score_span *span_from(score_time *score, double quarter) {
    const score_span *last = score_last_span(score);
    if (quarter > last->quarter + SAME_QUARTER) {
        double at_s = score_seconds(score, quarter);
        score_span span = {quarter, at_s, at_s, last->bpm, false};
        g_array_append_val(score->spans, span);
    }
    return &g_array_index(score->spans, score_span, score->spans->len - 1);
}

void score_set_tempo(score_time *score, double quarter, double bpm) {
    if (bpm != score_last_span(score)->bpm) {
        span_from(score, quarter)->bpm = bpm;
    }
}

void score_pause(score_time *score, double quarter, double delay_s, double stop_s) {
    score_span *span = span_from(score, quarter);
    span->at_s += delay_s;
    span->leave_s += delay_s + stop_s;
    span->has_pause = true;
}

static bool is_meter_number(double number) {
    return number >= 1 && number <= MAX_METER_NUMBER && number == floor(number);
}

bool score_set_meter(score_time *score, double quarter, double beats_per_bar, double beat_unit) {
    if (!is_meter_number(beats_per_bar) || !is_meter_number(beat_unit)) {
        return false;
    }
    score_meter *last = &g_array_index(score->meters, score_meter, score->meters->len - 1);
    score_meter meter = {fmax(quarter, last->quarter), (uint32_t)beats_per_bar,
                         (uint32_t)beat_unit};
    if (quarter > last->quarter + SAME_QUARTER) {
        g_array_append_val(score->meters, meter);
    } else {
        *last = meter;
    }
    return true;
}

const score_span *score_span_at(const score_time *score, double quarter) {
    const score_span *span = &g_array_index(score->spans, score_span, 0);
    for (guint left = score->spans->len; left > 1; left -= left / 2) {
        span += span[left / 2].quarter <= quarter + SAME_QUARTER ? left / 2 : 0;
    }
    return span;
}

double score_seconds(const score_time *score, double quarter) {
    const score_span *span = score_span_at(score, quarter);
    double quarters = quarter - span->quarter;
    return quarters <= SAME_QUARTER ? span->at_s : span->leave_s + quarters * 60 / span->bpm;
}

double score_quarter(const score_time *score, double at_s) {
    const score_span *last = score_last_span(score);
    return last->quarter + (at_s - last->leave_s) * last->bpm / 60;
}
