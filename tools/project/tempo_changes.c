#include "project/tempo_changes.h"

#include "project/tempo_map.h"
#include "project/times.h"

#include <math.h>

#define SAME_TIME_S 1e-7

/* A meter whose time is rounded to milliseconds still begins on its bar line. */
#define BAR_LINE_SLACK_S 0.002

/* Times in one unit can be ordered without a tempo. */
enum {
    IN_SECONDS,
    IN_BEATS,
    IN_BARS,
    UNIT_COUNT
};

static int unit_of(model_time time) {
    if (!time.is_musical) {
        return IN_SECONDS;
    }
    return time.bars > 0 ? IN_BARS : IN_BEATS;
}

static int compare_changes(const void *left, const void *right) {
    model_time a = ((const tempo_fields *)left)->at.low;
    model_time b = ((const tempo_fields *)right)->at.low;
    return unit_of(a) != unit_of(b) ? unit_of(a) - unit_of(b)
                                    : time_reaches(a, b) - time_reaches(b, a);
}

static model_tempo *last_of(const GArray *tempos) {
    return &g_array_index(tempos, model_tempo, tempos->len - 1);
}

/* Carries the last tempo on to a later time. */
static void extend(GArray *tempos, double at_s, text_place place) {
    model_tempo next = *last_of(tempos);
    double beats = (at_s - next.at_s) / tempo_beat_s(next.bpm, next.meter);
    next.place = place;
    next.at_s = at_s;
    next.beat += beats;
    next.bar += beats / next.meter.beats_per_bar;
    g_array_append_val(tempos, next);
}

static void apply(model_tempo *tempo, const tempo_fields *change) {
    if (change->meter.beat_unit > 0 && !same_meter(change->meter, tempo->meter)) {
        double slack_beats = MIN(BAR_LINE_SLACK_S / tempo_beat_s(tempo->bpm, tempo->meter), 0.25);
        tempo->beat = fmax(ceil(tempo->beat - slack_beats), 0);
        tempo->bar = fmax(ceil(tempo->bar - slack_beats / tempo->meter.beats_per_bar), 0);
        tempo->meter = change->meter;
    }
    tempo->bpm = change->bpm.given ? change->bpm.low : tempo->bpm;
}

/* Gathers what the entries for one time say. False if they disagree. */
static bool agree(tempo_fields *said, const tempo_fields *change) {
    bool has_meter = change->meter.beat_unit > 0;
    bool differs =
        (change->bpm.given && said->bpm.given && change->bpm.low != said->bpm.low) ||
        (has_meter && said->meter.beat_unit > 0 && !same_meter(change->meter, said->meter));
    said->bpm = change->bpm.given ? change->bpm : said->bpm;
    said->meter = has_meter ? change->meter : said->meter;
    return !differs;
}

/* The changes that are left in each unit. */
typedef struct change_queues {
    const GArray *changes;
    guint next[UNIT_COUNT];
    guint end[UNIT_COUNT];
} change_queues;

static change_queues queues_of(GArray *changes) {
    change_queues queues = {.changes = changes};
    for (guint i = 0; i < changes->len; i++) {
        /* Beats count from the first tempo, so one at 0 beats can only be at the start. */
        tempo_fields *change = &g_array_index(changes, tempo_fields, i);
        change->at.low.is_musical &= !change->bpm.given || !model_time_is_zero(change->at.low);
        for (int unit = unit_of(change->at.low); unit < UNIT_COUNT; unit++) {
            queues.end[unit]++;
        }
    }
    g_array_sort(changes, compare_changes);
    queues.next[IN_BEATS] = queues.end[IN_SECONDS];
    queues.next[IN_BARS] = queues.end[IN_BEATS];
    return queues;
}

/* The change that comes soonest under the tempos so far. */
static const tempo_fields *take_next(change_queues *queues, const GArray *tempos, double *at_s) {
    double origin_s = g_array_index(tempos, model_tempo, 0).at_s;
    int soonest = IN_SECONDS;
    *at_s = INFINITY;
    for (int unit = 0; unit < UNIT_COUNT; unit++) {
        if (queues->next[unit] == queues->end[unit]) {
            continue;
        }
        model_time at = g_array_index(queues->changes, tempo_fields, queues->next[unit]).at.low;
        double time_s = at.is_musical ? tempo_map_after(tempos, origin_s, at) : at.seconds;
        if (time_s < *at_s) {
            soonest = unit;
            *at_s = time_s;
        }
    }
    return &g_array_index(queues->changes, tempo_fields, queues->next[soonest]++);
}

static bool begin(const GArray *changes, GArray *tempos, diagnostics *list) {
    const tempo_fields *first = &g_array_index(changes, tempo_fields, 0);
    if (first->at.low.is_musical || !first->bpm.given) {
        diagnose_error(list, first->at.place,
                       "the first tempo is bar 1, beat 1, so it needs `bpm` and a time in s, ms or "
                       "f, as in {at: 0s, bpm: 120}");
        return false;
    }
    model_tempo tempo = {first->at.place,
                         first->at.low.seconds,
                         first->bpm.low,
                         meter_or_default(first->meter),
                         0,
                         0};
    g_array_append_val(tempos, tempo);
    return true;
}

void lay_out_tempos(GArray *changes, GArray *tempos, diagnostics *list) {
    change_queues queues = queues_of(changes);
    if (changes->len == 0 || !begin(changes, tempos, list)) {
        return;
    }
    tempo_fields said = {0};
    for (guint i = 0; i < changes->len; i++) {
        double at_s = 0;
        const tempo_fields *change = take_next(&queues, tempos, &at_s);
        if (at_s > EAR_MAX_TIME_S) {
            diagnose_error(list, change->at.place, "this is more than a week in");
            return;
        }
        if (at_s > last_of(tempos)->at_s + SAME_TIME_S) {
            extend(tempos, at_s, change->at.place);
            said = (tempo_fields){0};
        }
        if (!agree(&said, change)) {
            diagnose_error(list, change->at.place,
                           "this disagrees with the tempo on line %u, which has the same time",
                           last_of(tempos)->place.line);
            return;
        }
        apply(last_of(tempos), change);
    }
}
