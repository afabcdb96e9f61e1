#include "import/chart/beats.h"

#include "base/clock.h"

/* Bounds the work on a score whose tempo is absurd. */
#define MAX_BEATS_WALKED 2000000U

typedef struct beat_walk {
    rhythm_chart *chart;
    GArray *beats;
    uint32_t steps;
} beat_walk;

static chart_beat *last_beat(const beat_walk *walk) {
    return &g_array_index(walk->beats, chart_beat, walk->beats->len - 1);
}

static void fill_gap(beat_walk *walk, chart_beat next, double slowest_s) {
    chart_beat from = *last_beat(walk);
    uint32_t parts = (uint32_t)ceil((next.at_s - from.at_s) / slowest_s - 1e-9);
    for (uint32_t i = 1; i < parts; i++) {
        chart_beat added = {from.quarter + (next.quarter - from.quarter) * i / parts,
                            from.at_s + (next.at_s - from.at_s) * i / parts, from.unit, false};
        g_array_append_val(walk->beats, added);
        chart_approximate(walk->chart, "beats that were added to keep the tempo above 1", 1);
    }
}

/* Of two beats that are too near, the one that begins a meter or a bar is kept. */
static void add_beat(beat_walk *walk, chart_beat beat, bool begins_meter) {
    if (beat.at_s <= -0.5e-6) {
        chart_leave_out(walk->chart, "beats before 0s (bars count from the first that remains)", 1);
        return;
    }
    if (walk->beats->len > 0) {
        chart_beat *last = last_beat(walk);
        double at_1_bpm_s = 240.0 / last->unit;
        if (beat.at_s - last->at_s < at_1_bpm_s / FASTEST_BPM - 1e-9) {
            chart_leave_out(walk->chart, "beats that are skipped, or need a tempo above 2,000", 1);
            if (!begins_meter && (!beat.begins_bar || last->begins_bar)) {
                return;
            }
            g_array_set_size(walk->beats, walk->beats->len - 1);
        }
    }
    if (walk->beats->len > 0) {
        fill_gap(walk, beat, 240.0 / last_beat(walk)->unit / SLOWEST_BPM);
    }
    g_array_append_val(walk->beats, beat);
}

static uint32_t allowed_unit(rhythm_chart *chart, const score_meter *meter) {
    uint32_t unit = MIN(1U << (g_bit_storage(meter->beat_unit) - 1), SHORTEST_BEAT_UNIT);
    chart_approximate(chart, "meters that a timeline cannot write",
                      unit != meter->beat_unit || meter->beats_per_bar > MOST_BEATS_PER_BAR);
    return unit;
}

/* `next` is NULL for the last meter. False if the walk can go no further. */
static bool walk_meter(beat_walk *walk, const score_meter *meter, const score_meter *next) {
    const score_time *score = &walk->chart->score;
    const score_span *last_span = score_last_span(score);
    uint32_t unit = allowed_unit(walk->chart, meter);
    uint32_t steady_downbeats = 0;
    for (uint32_t i = 0; steady_downbeats < 2; i++) {
        double quarter = meter->quarter + i * 4.0 / meter->beat_unit;
        if (next && quarter > next->quarter - SAME_QUARTER) {
            return true;
        }
        chart_beat beat = {quarter, score_seconds(score, quarter), unit,
                           i % meter->beats_per_bar == 0};
        if (++walk->steps > MAX_BEATS_WALKED || !(beat.at_s < EAR_MAX_TIME_S)) {
            chart_leave_out(walk->chart, "tempo maps past a week or 2,000,000 beats", 1);
            return false;
        }
        add_beat(walk, beat, i == 0);
        bool is_steady = !next && quarter > last_span->quarter + SAME_QUARTER;
        if (is_steady && isinf(last_span->bpm)) {
            return false;
        }
        steady_downbeats +=
            is_steady && beat.begins_bar && beat.at_s >= 0 && last_beat(walk)->quarter == quarter;
    }
    return true;
}

GArray *chart_list_beats(rhythm_chart *chart) {
    beat_walk walk = {chart, g_array_new(FALSE, FALSE, sizeof(chart_beat)), 0};
    const GArray *meters = chart->score.meters;
    bool goes_on = true;
    for (guint i = 0; goes_on && i < meters->len; i++) {
        const score_meter *meter = &g_array_index(meters, score_meter, i);
        goes_on = walk_meter(&walk, meter, i + 1 < meters->len ? meter + 1 : NULL);
    }
    return walk.beats;
}
