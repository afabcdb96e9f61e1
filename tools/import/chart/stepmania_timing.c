/* StepMania's tempos, stops, delays and warps. A negative tempo or stop runs time backwards, which
 * amounts to skipping the beats that follow until that time is made up. */
#include "common/order.h"
#include "import/chart/scan.h"
#include "import/chart/stepmania.h"

#include <string.h>

/* StepMania takes a tempo above this for a warp. */
#define WARP_BPM 9999999

typedef struct timing_change {
    timing_tag tag;
    double beat;
    double value;
    double beat_unit; /* of a time signature */
} timing_change;

typedef struct timing_walk {
    score_time *score;
    double beat;
    double bpm;
    double warp_end_beat;
    double owed_s;
} timing_walk;

static bool read_change(rhythm_chart *chart, uint32_t line, char *entry, timing_change *change) {
    if (!expect_number(chart, line, "the beat of BEAT=VALUE", scan_field(&entry, '='),
                       &change->beat)) {
        return false;
    }
    bool is_meter = change->tag == TAG_TIME_SIGNATURES;
    if (!expect_number(chart, line, "the value of BEAT=VALUE",
                       scan_field(&entry, is_meter ? '=' : ','), &change->value) ||
        (is_meter && !expect_number(chart, line, "a time signature's lower number", entry,
                                    &change->beat_unit))) {
        return false;
    }
    change->beat = nearest_row(change->beat);
    return change->tag != TAG_BPMS || change->value != 0 ||
           chart_fail(chart, line, "the tempo is 0");
}

static bool read_changes(rhythm_chart *chart, timing_tag tag, tag_value list, GArray *changes) {
    for (char *entry = NULL; (entry = scan_piece(&list.text, ','));) {
        char *start = entry + strspn(entry, " \t\n");
        uint32_t line = list.line + scan_count_lines(entry, start);
        list.line += scan_count_lines(entry, entry + strlen(entry));
        timing_change change = {.tag = tag};
        if (!*start) {
            continue;
        }
        if (!chart_has_room(chart, line, changes->len, "changes of timing") ||
            !read_change(chart, line, start, &change)) {
            return false;
        }
        g_array_append_val(changes, change);
    }
    return true;
}

/* At one beat, a delay comes before a stop. */
static int by_beat(const void *a, const void *b) {
    const timing_change *left = a;
    const timing_change *right = b;
    int order = ORDER_OF(left->beat, right->beat);
    return order != 0 ? order : (left->tag == TAG_STOPS) - (right->tag == TAG_STOPS);
}

static void skip_to(timing_walk *walk, double beat) {
    if (beat > walk->beat) {
        score_set_tempo(walk->score, walk->beat, INFINITY);
        walk->beat = beat;
    }
}

static void advance(timing_walk *walk, double beat) {
    skip_to(walk, walk->bpm > WARP_BPM ? beat : fmin(beat, walk->warp_end_beat));
    if (beat <= walk->beat) {
        return;
    }
    double passing_s = (beat - walk->beat) * 60 / walk->bpm;
    if (passing_s <= walk->owed_s) {
        walk->owed_s -= passing_s;
        skip_to(walk, beat);
        return;
    }
    skip_to(walk, walk->beat + walk->owed_s * walk->bpm / 60);
    score_set_tempo(walk->score, walk->beat, walk->bpm);
    walk->owed_s = 0;
    walk->beat = beat;
}

static void pause_for(timing_walk *walk, const timing_change *change) {
    double pause_s = change->value - walk->owed_s;
    walk->owed_s = fmax(-pause_s, 0);
    if (pause_s > 0) {
        /* A pause before beat 0 only moves it. */
        bool is_delay = change->tag == TAG_DELAYS || change->beat < 0;
        score_pause(walk->score, walk->beat, is_delay ? pause_s : 0, is_delay ? 0 : pause_s);
    }
}

static void add_fake(GArray *fakes, const timing_change *change) {
    beat_range range = {change->beat, change->beat + nearest_row(change->value)};
    if (fakes->len > 0) {
        range.to = fmax(range.to, g_array_index(fakes, beat_range, fakes->len - 1).to);
    }
    g_array_append_val(fakes, range);
}

static void apply(rhythm_chart *chart, timing_walk *walk, const timing_change *change,
                  bool warps_name_their_end) {
    advance(walk, change->beat);
    if (change->tag == TAG_BPMS) {
        walk->bpm = change->value;
    } else if (change->tag == TAG_WARPS) {
        bool is_end = warps_name_their_end && change->value > change->beat;
        walk->warp_end_beat =
            fmax(walk->warp_end_beat, nearest_row(change->value) + (is_end ? 0 : change->beat));
    } else if (change->tag != TAG_TIME_SIGNATURES) {
        pause_for(walk, change);
    } else if (!score_set_meter(walk->score, change->beat, change->value, change->beat_unit)) {
        chart_leave_out(chart, "time signatures that make no sense", 1);
    }
}

static bool is_replaced(const timing_change *change, const timing_change *next) {
    return next->tag == change->tag && next->beat == change->beat;
}

/* The first tempo also holds for the beats before it. */
static double first_bpm(const GArray *changes) {
    for (guint i = 0; i < changes->len; i++) {
        if (g_array_index(changes, timing_change, i).tag == TAG_BPMS) {
            return g_array_index(changes, timing_change, i).value;
        }
    }
    return 0;
}

static bool read_offset(rhythm_chart *chart, tag_value offset, double *offset_s) {
    const char *text = scan_field(&offset.text, ';');
    return !text || !*text || expect_number(chart, offset.line, "#OFFSET", text, offset_s);
}

bool stepmania_read_timing(rhythm_chart *chart, const step_timing *timing, GArray *fakes) {
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(timing_change));
    double offset_s = 0;
    bool is_read = read_offset(chart, timing->tags[TAG_OFFSET], &offset_s);
    for (timing_tag tag = TAG_BPMS; is_read && tag < TIMING_TAG_COUNT; tag++) {
        is_read = read_changes(chart, tag, timing->tags[tag], changes);
    }
    if (!is_read) {
        return false;
    }
    g_array_sort(changes, by_beat);
    uint32_t tempos_line = MAX(timing->tags[TAG_BPMS].line, 1);
    timing_walk walk = {.score = &chart->score, .bpm = first_bpm(changes)};
    if (walk.bpm == 0) {
        return chart_fail(chart, tempos_line, "there is no tempo: #BPMS is missing or empty");
    }
    score_begin(&chart->score, -offset_s, INFINITY);
    for (guint i = 0; i < changes->len; i++) {
        const timing_change *change = &g_array_index(changes, timing_change, i);
        if (change->tag == TAG_FAKES) {
            add_fake(fakes, change);
        } else if (i + 1 < changes->len && is_replaced(change, change + 1)) {
            chart_leave_out(chart, "changes of timing that another on their row replaces", 1);
        } else {
            apply(chart, &walk, change, timing->warps_name_their_end);
        }
    }
    if (walk.bpm < 0) {
        return chart_fail(chart, tempos_line, "a negative tempo needs a positive one after it");
    }
    advance(&walk, INFINITY);
    return true;
}
