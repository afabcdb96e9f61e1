#include "import/chart/tempos.h"

#include "import/chart/beats.h"

static void add_tempo(GArray *tempos, double at_s, double bpm, model_meter meter) {
    chart_tempo tempo = {microseconds_of(fmax(at_s, 0)), CLAMP(bpm, SLOWEST_BPM, FASTEST_BPM),
                         meter};
    chart_tempo *last =
        tempos->len > 0 ? &g_array_index(tempos, chart_tempo, tempos->len - 1) : NULL;
    if (last && last->at_us >= tempo.at_us) {
        *last = tempo;
    } else if (!last || fabs(last->bpm / tempo.bpm - 1) > 1e-10 ||
               last->meter.beats_per_bar != meter.beats_per_bar ||
               last->meter.beat_unit != meter.beat_unit) {
        g_array_append_val(tempos, tempo);
    }
}

/* Whether the chart's own tempos, from `first` to `last`, give the beat its length. */
static bool is_plain(const chart_beat *beat, const score_span *first, const score_span *last) {
    const chart_beat *next = beat + 1;
    if (fabs(next->quarter - beat->quarter - 4.0 / beat->unit) > 4 * SAME_QUARTER) {
        return false;
    }
    for (const score_span *span = first; span <= last; span++) {
        bool pauses_within = span->has_pause && span->quarter > beat->quarter + SAME_QUARTER;
        if (span->bpm < SLOWEST_BPM || span->bpm > FASTEST_BPM || pauses_within) {
            return false;
        }
    }
    double start_s = first->leave_s + (beat->quarter - first->quarter) * 60 / first->bpm;
    double end_s = last->leave_s + (next->quarter - last->quarter) * 60 / last->bpm;
    return fabs(start_s - beat->at_s) < 1e-6 && fabs(end_s - next->at_s) < 1e-6;
}

static void fit_beat(rhythm_chart *chart, GArray *tempos, const chart_beat *beat,
                     model_meter meter) {
    const chart_beat *next = beat + 1;
    const score_span *first = score_span_at(&chart->score, beat->quarter);
    const score_span *last = score_span_at(&chart->score, next->quarter - 3 * SAME_QUARTER);
    if (is_plain(beat, first, last)) {
        for (const score_span *span = first; span <= last; span++) {
            add_tempo(tempos, fmax(span->at_s, beat->at_s), span->bpm, meter);
        }
        return;
    }
    add_tempo(tempos, beat->at_s, 240 / (meter.beat_unit * (next->at_s - beat->at_s)), meter);
    chart_approximate(chart, "beats whose tempo was changed to keep the next in its place", 1);
}

GArray *chart_fit_tempos(rhythm_chart *chart) {
    GArray *tempos = g_array_new(FALSE, FALSE, sizeof(chart_tempo));
    g_autoptr(GArray) beats = chart_list_beats(chart);
    for (guint done = 0; done + 1 < beats->len;) {
        const chart_beat *bar = &g_array_index(beats, chart_beat, done);
        model_meter meter = {1, bar->unit};
        while (done + meter.beats_per_bar + 1 < beats->len &&
               meter.beats_per_bar < MOST_BEATS_PER_BAR && !bar[meter.beats_per_bar].begins_bar) {
            meter.beats_per_bar++;
        }
        for (uint32_t i = 0; i < meter.beats_per_bar; i++) {
            fit_beat(chart, tempos, &bar[i], meter);
        }
        done += meter.beats_per_bar;
    }
    return tempos;
}
