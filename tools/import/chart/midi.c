/* Chooses a MIDI file's tracks, and turns their ticks into time. */
#include "base/clock.h"
#include "common/order.h"
#include "import/chart/formats.h"
#include "import/chart/midi_track.h"
#include "import/chart/tracks.h"

#define DEFAULT_BPM 120
#define ALL_TRACKS SIZE_MAX

static bool choose_track(rhythm_chart *chart, const GArray *tracks, size_t *chosen) {
    *chosen = ALL_TRACKS;
    if (!chart->wanted_track) {
        return true;
    }
    g_autofree track_name *names = g_new0(track_name, tracks->len);
    for (guint i = 0; i < tracks->len; i++) {
        if (!midi_track_name(g_array_index(tracks, midi_cursor, i), &names[i].name)) {
            return false;
        }
    }
    return chart_choose_track(chart, names, tracks->len, chosen);
}

/* Tracks play together and share their tempos, but those of format 2 follow one another. */
static bool read_tracks(const midi_file *midi, size_t chosen, midi_piece *piece) {
    uint64_t end_tick = 0;
    for (guint i = 0; i < midi->tracks->len; i++) {
        midi_cursor track = g_array_index(midi->tracks, midi_cursor, i);
        bool is_taken = chosen == ALL_TRACKS || chosen == i;
        if (midi->is_sequential && !is_taken) {
            continue;
        }
        if (midi->is_sequential) {
            track.tick = end_tick;
            midi_change afresh[] = {{end_tick, DEFAULT_BPM, 0, 0}, {end_tick, 0, 4, 4}};
            g_array_append_vals(piece->changes, afresh, G_N_ELEMENTS(afresh));
        }
        if (!midi_read_track(&track, i + 1, is_taken, piece)) {
            return false;
        }
        end_tick = track.tick;
    }
    return true;
}

static int by_tick(const void *a, const void *b) {
    return ORDER_OF(((const midi_change *)a)->tick, ((const midi_change *)b)->tick);
}

static void lay_out_score(rhythm_chart *chart, const midi_file *midi, GArray *changes) {
    score_time *score = &chart->score;
    score_begin(score, 0, DEFAULT_BPM);
    g_array_sort(changes, by_tick);
    for (guint i = 0; i < changes->len; i++) {
        const midi_change *change = &g_array_index(changes, midi_change, i);
        double quarter = midi->ticks_per_second > 0
                             ? score_quarter(score, (double)change->tick / midi->ticks_per_second)
                             : (double)change->tick / midi->ticks_per_quarter;
        if (change->bpm > 0) {
            score_set_tempo(score, quarter, change->bpm);
        } else if (!score_set_meter(score, quarter, change->beats_per_bar, change->beat_unit)) {
            chart_leave_out(chart, "time signatures that make no sense", 1);
        }
    }
}

static double seconds_of(const rhythm_chart *chart, const midi_file *midi, uint64_t tick) {
    return midi->ticks_per_second > 0
               ? (double)tick / midi->ticks_per_second
               : score_seconds(&chart->score, (double)tick / midi->ticks_per_quarter);
}

static bool add_cue(rhythm_chart *chart, const midi_file *midi, const midi_cue *cue) {
    double at_s = seconds_of(chart, midi, cue->tick);
    double end_s = seconds_of(chart, midi, cue->end_tick);
    if (end_s >= EAR_MAX_TIME_S) {
        return midi_fail(chart, cue->byte, "this cue ends more than a week in");
    }
    if (cue->marker) {
        return chart_add_cue(chart, 0, at_s, end_s, "marker", cue->marker);
    }
    g_autofree char *key = g_strdup_printf("%u", cue->number);
    g_autofree char *data =
        g_strdup_printf("track=%u channel=%u velocity=%u", cue->track, cue->channel, cue->velocity);
    return chart_add_cue(chart, 0, at_s, end_s, key, data);
}

bool read_midi(rhythm_chart *chart, const uint8_t *bytes, size_t length) {
    g_autoptr(GArray) tracks = g_array_new(FALSE, FALSE, sizeof(midi_cursor));
    g_autoptr(GArray) cues = g_array_new(FALSE, FALSE, sizeof(midi_cue));
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(midi_change));
    midi_file midi = {.tracks = tracks};
    size_t chosen = 0;
    if (!midi_open(chart, bytes, length, &midi) || !choose_track(chart, tracks, &chosen) ||
        !read_tracks(&midi, chosen, &(midi_piece){cues, changes})) {
        return false;
    }
    lay_out_score(chart, &midi, changes);
    for (guint i = 0; i < cues->len; i++) {
        if (!add_cue(chart, &midi, &g_array_index(cues, midi_cue, i))) {
            return false;
        }
    }
    return true;
}
