/* The notes of a .chart track. A flag is written as one more note on the same tick. */
#include "common/order.h"
#include "import/chart/clone_hero.h"
#include "import/chart/scan.h"

#define NOTE_NUMBERS 128
#define LAST_GUITAR_FRET 8
#define LAST_DRUM 5
#define SECOND_KICK 32

typedef struct hero_note {
    uint32_t line;
    uint32_t tick;
    uint32_t number;
    uint32_t length_ticks;
} hero_note;

/* On a guitar a flag is for the whole chord. On drums, a pad's is `number` plus the pad's own. */
typedef struct note_flag {
    const char *name;
    bool is_for_drums;
    uint32_t number;
    uint32_t first_pad;
    uint32_t last_pad;
} note_flag;

static const note_flag FLAGS[] = {
    {"forced", false, 5, 0, 0}, {"tap", false, 6, 0, 0},    {"accent", true, 33, 1, 5},
    {"ghost", true, 39, 1, 5},  {"cymbal", true, 64, 2, 4},
};

typedef struct hero_track {
    rhythm_chart *chart;
    bool is_drums;
    double ticks_per_quarter;
} hero_track;

static bool is_flag(const hero_track *track, uint32_t number) {
    for (const note_flag *flag = FLAGS; flag < FLAGS + G_N_ELEMENTS(FLAGS); flag++) {
        if (flag->is_for_drums == track->is_drums && number >= flag->number + flag->first_pad &&
            number <= flag->number + flag->last_pad) {
            return true;
        }
    }
    return false;
}

static bool is_fret(const hero_track *track, uint32_t number) {
    return track->is_drums ? number <= LAST_DRUM || number == SECOND_KICK
                           : number <= LAST_GUITAR_FRET && !is_flag(track, number);
}

static bool add_cue(const hero_track *track, const hero_note *note, const bool *on_tick) {
    g_autoptr(GString) data = g_string_new(NULL);
    uint32_t pad = track->is_drums ? note->number : 0;
    for (const note_flag *flag = FLAGS; flag < FLAGS + G_N_ELEMENTS(FLAGS); flag++) {
        if (flag->is_for_drums == track->is_drums && pad >= flag->first_pad &&
            pad <= flag->last_pad && on_tick[flag->number + pad]) {
            g_string_append_printf(data, "%s%s", data->len > 0 ? " " : "", flag->name);
        }
    }
    g_autofree char *key = g_strdup_printf("%u", note->number);
    const score_time *score = &track->chart->score;
    double quarter = note->tick / track->ticks_per_quarter;
    double end_quarter = quarter + note->length_ticks / track->ticks_per_quarter;
    return chart_add_cue(track->chart, note->line, score_seconds(score, quarter),
                         score_seconds(score, end_quarter), key, data->str);
}

static bool add_chord(const hero_track *track, const hero_note *notes, guint count) {
    bool on_tick[NOTE_NUMBERS] = {0};
    for (guint i = 0; i < count; i++) {
        on_tick[notes[i].number] = true;
    }
    for (guint i = 0; i < count; i++) {
        if (is_fret(track, notes[i].number) && !add_cue(track, &notes[i], on_tick)) {
            return false;
        }
    }
    return true;
}

static bool read_entry(const hero_track *track, hero_entry entry, GArray *notes) {
    rhythm_chart *chart = track->chart;
    hero_note note = {.line = entry.line};
    if (!expect_count(chart, entry.line, "the tick", entry.key, &note.tick)) {
        return false;
    }
    const char *type = scan_word(&entry.value);
    if (!scan_is(type, "N")) {
        chart_leave_out(
            chart, scan_is(type, "S") ? "star power and other phrases" : "events in the track", 1);
        return true;
    }
    if (!expect_count(chart, entry.line, "the fret", scan_word(&entry.value), &note.number) ||
        !expect_count(chart, entry.line, "the note's length", scan_word(&entry.value),
                      &note.length_ticks)) {
        return false;
    }
    if (is_fret(track, note.number) || is_flag(track, note.number)) {
        g_array_append_val(notes, note);
    } else {
        chart_leave_out(chart, "notes and flags of unknown kinds", 1);
    }
    return true;
}

static int by_tick(const void *a, const void *b) {
    return ORDER_OF(((const hero_note *)a)->tick, ((const hero_note *)b)->tick);
}

bool clone_hero_read_notes(rhythm_chart *chart, const GArray *entries, bool is_drums,
                           double ticks_per_quarter) {
    hero_track track = {chart, is_drums, ticks_per_quarter};
    g_autoptr(GArray) notes = g_array_new(FALSE, FALSE, sizeof(hero_note));
    for (guint i = 0; i < entries->len; i++) {
        if (!read_entry(&track, g_array_index(entries, hero_entry, i), notes)) {
            return false;
        }
    }
    g_array_sort(notes, by_tick);
    for (guint done = 0; done < notes->len;) {
        const hero_note *chord = &g_array_index(notes, hero_note, done);
        guint count = 1;
        while (done + count < notes->len && chord[count].tick == chord->tick) {
            count++;
        }
        if (!add_chord(&track, chord, count)) {
            return false;
        }
        done += count;
    }
    return true;
}
