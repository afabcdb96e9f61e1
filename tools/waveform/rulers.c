#include "waveform/rulers.h"

#include "project/tempo_map.h"

#include <math.h>

/* The least room for each kind of mark. */
#define TIME_LABEL_PX 90
#define BAR_LABEL_PX 44
#define BAR_LINE_PX 18
#define BEAT_LINE_PX 10

/* For rounding, where a tempo begins on a beat. */
#define SLACK 1e-4

typedef struct time_step {
    double seconds;
    int ticks;
} time_step;

char *clock_text(double at_s, int decimals) {
    double scale = pow(10, decimals);
    double rounded_s = round(at_s * scale) / scale;
    return g_strdup_printf("%.0f:%0*.*f", floor(rounded_s / 60), decimals > 0 ? decimals + 3 : 2,
                           decimals, fmod(rounded_s, 60));
}

/* Steps go by 1, 2 and 5, except between a second and an hour, where they suit a clock. */
static time_step step_of_at_least(double least_s) {
    static const time_step clock_steps[] = {{15, 3},  {30, 3},  {60, 4},   {120, 4},
                                            {300, 5}, {600, 5}, {1800, 3}, {3600, 4}};
    for (size_t i = 0; least_s > 10 && i < G_N_ELEMENTS(clock_steps); i++) {
        if (clock_steps[i].seconds >= least_s) {
            return clock_steps[i];
        }
    }
    double unit_s = least_s > 3600 ? 3600 : 1;
    double decade_s = unit_s * pow(10, floor(log10(least_s / unit_s)));
    if (least_s <= 2 * decade_s) {
        return (time_step){2 * decade_s, 4};
    }
    return (time_step){(least_s <= 5 * decade_s ? 5 : 10) * decade_s, 5};
}

void draw_time_axis(const canvas *sheet, band strip) {
    time_step step = step_of_at_least(TIME_LABEL_PX / canvas_px_per_s(sheet));
    int decimals = (int)fmax(ceil(-log10(step.seconds) - SLACK), 0);
    double tick_s = step.seconds / step.ticks;
    canvas_colour(sheet, COLOUR_QUIET_TEXT, 1);
    int64_t last = (int64_t)floor(sheet->to_s / tick_s + SLACK);
    for (int64_t tick = (int64_t)ceil(sheet->from_s / tick_s - SLACK); tick <= last; tick++) {
        double x = canvas_x(sheet, (double)tick * tick_s);
        bool is_labelled = tick % step.ticks == 0;
        canvas_rule(sheet, x, (band){strip.top + 1, is_labelled ? 7 : 3});
        if (is_labelled) {
            g_autofree char *text = clock_text((double)tick * tick_s, decimals);
            double width = canvas_text_width(sheet, text);
            canvas_text(sheet, fmin(x - width / 2, sheet->right + 10 - width),
                        (band){strip.top + 9, 16}, INFINITY, text);
        }
    }
}

/* The part of a tempo that is in view. */
typedef struct stretch {
    const model_tempo *tempo;
    double from_s;
    double to_s;
    double beat_s;
    double bar_s;
} stretch;

static stretch stretch_of(const canvas *sheet, const GArray *tempos, guint index) {
    const model_tempo *tempo = &g_array_index(tempos, model_tempo, index);
    double beat_s = tempo_beat_s(tempo->bpm, tempo->meter);
    return (stretch){tempo, fmax(tempo->at_s, sheet->from_s),
                     index + 1 < tempos->len ? fmin(tempo[1].at_s, sheet->to_s) : sheet->to_s,
                     beat_s, beat_s * tempo->meter.beats_per_bar};
}

typedef struct mark_range {
    int64_t first;
    int64_t end;
} mark_range;

/* The multiples of `stride` in view, on a count that stands at `origin` when the tempo begins. */
static mark_range marks_in(stretch part, double origin, double unit_s, double stride) {
    double from = origin + (part.from_s - part.tempo->at_s) / unit_s;
    double to = origin + (part.to_s - part.tempo->at_s) / unit_s;
    return (mark_range){(int64_t)ceil((from - SLACK) / stride),
                        (int64_t)ceil((to - SLACK) / stride)};
}

static double mean_bar_px(const canvas *sheet, const GArray *tempos) {
    double bars = 0;
    double seconds = 0;
    for (guint i = 0; i < tempos->len; i++) {
        stretch part = stretch_of(sheet, tempos, i);
        seconds += fmax(part.to_s - part.from_s, 0);
        bars += fmax(part.to_s - part.from_s, 0) / part.bar_s;
    }
    return bars > 0 ? seconds / bars * canvas_px_per_s(sheet) : INFINITY;
}

static int64_t stride_for(double least_px, double bar_px) {
    return (int64_t)exp2(fmax(ceil(log2(least_px / bar_px)), 0));
}

/* With room to spare, each beat is quartered too. */
static void draw_beats(const canvas *sheet, stretch part, band field) {
    double beat_px = part.beat_s * canvas_px_per_s(sheet);
    if (beat_px < BEAT_LINE_PX) {
        return;
    }
    int parts = beat_px >= 8 * BEAT_LINE_PX ? 4 : 1;
    mark_range marks = marks_in(part, part.tempo->beat, part.beat_s, 1.0 / parts);
    for (int64_t mark = marks.first; mark < marks.end; mark++) {
        double at_s = part.tempo->at_s + ((double)mark / parts - part.tempo->beat) * part.beat_s;
        canvas_colour(sheet, COLOUR_TEXT, mark % parts == 0 ? 0.11 : 0.04);
        canvas_rule(sheet, canvas_x(sheet, at_s), field);
    }
}

void draw_grid(const canvas *sheet, const GArray *tempos, band numbers, band field) {
    double bar_px = mean_bar_px(sheet, tempos);
    int64_t line_stride = stride_for(BAR_LINE_PX, bar_px);
    int64_t label_stride = stride_for(BAR_LABEL_PX, bar_px);
    double free_x = 0;
    for (guint i = 0; i < tempos->len; i++) {
        stretch part = stretch_of(sheet, tempos, i);
        if (line_stride == 1) {
            draw_beats(sheet, part, field);
        }
        mark_range marks = marks_in(part, part.tempo->bar, part.bar_s, (double)line_stride);
        for (int64_t mark = marks.first; mark < marks.end; mark++) {
            int64_t bar = mark * line_stride;
            double x =
                canvas_x(sheet, part.tempo->at_s + ((double)bar - part.tempo->bar) * part.bar_s);
            bool is_numbered = bar % label_stride == 0;
            canvas_colour(sheet, COLOUR_TEXT, is_numbered ? 0.24 : 0.1);
            canvas_rule(sheet, x, field);
            if (is_numbered && x >= free_x) {
                g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, bar + 1);
                canvas_rule(sheet, x, numbers);
                canvas_colour(sheet, COLOUR_TEXT, 0.85);
                free_x = canvas_text(sheet, x + 4, numbers, sheet->right + 8 - x, text) + 2;
            }
        }
    }
}

/* Each change has its tick, but only a tempo that lasts as far as its text reaches has that. */
void draw_tempos(const canvas *sheet, const GArray *tempos, band strip) {
    canvas_colour(sheet, COLOUR_TEMPO, 1);
    for (guint i = 0; i < tempos->len; i++) {
        stretch part = stretch_of(sheet, tempos, i);
        double x = canvas_x(sheet, part.from_s);
        double room = canvas_x(sheet, part.to_s) - x - 8;
        if (part.to_s > part.from_s && part.tempo->at_s >= sheet->from_s) {
            canvas_rule(sheet, x, (band){strip.top + 4, strip.height - 8});
        }
        if (room < TEXT_PX) {
            continue;
        }
        g_autofree char *brief = g_strdup_printf("%.5g", part.tempo->bpm);
        g_autofree char *full = g_strdup_printf(
            "%s BPM  %u/%u", brief, part.tempo->meter.beats_per_bar, part.tempo->meter.beat_unit);
        const char *text = canvas_text_width(sheet, full) <= room ? full : brief;
        if (canvas_text_width(sheet, text) <= room) {
            canvas_text(sheet, x + 4, strip, room, text);
        }
    }
}
