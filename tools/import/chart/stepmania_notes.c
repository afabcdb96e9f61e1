/* StepMania's note data: measures of four beats between commas, a row to a line, a character to a
 * column. An ampersand begins the next player's part. */
#include "import/chart/scan.h"
#include "import/chart/stepmania.h"

#include <string.h>

#define MAX_COLUMNS 64

typedef struct step_note {
    const char *kind;
    uint32_t line;
    uint32_t column;
    uint32_t player; /* from 1, or 0 where there is only one */
    double beat;
    double end_beat;
} step_note;

typedef struct notes_reading {
    rhythm_chart *chart;
    GArray *notes;              /* step_note */
    uint32_t held[MAX_COLUMNS]; /* the place of each open hold in `notes`, from 1 */
    uint32_t columns;
    step_note here;
} notes_reading;

static void abandon_hold(notes_reading *state, uint32_t column) {
    chart_approximate(state->chart, "holds and rolls that never end, with no length",
                      state->held[column] != 0);
    state->held[column] = 0;
}

static bool add_note(notes_reading *state, const char *kind, bool is_held) {
    step_note note = state->here;
    note.kind = kind;
    note.end_beat = note.beat;
    g_array_append_val(state->notes, note);
    if (is_held) {
        abandon_hold(state, note.column);
        state->held[note.column] = state->notes->len;
    }
    return chart_has_room(state->chart, note.line, state->notes->len - 1, "cues");
}

static void end_hold(notes_reading *state) {
    uint32_t *held = &state->held[state->here.column];
    if (*held) {
        g_array_index(state->notes, step_note, *held - 1).end_beat = state->here.beat;
    }
    chart_leave_out(state->chart, "ends of holds that never began", *held == 0);
    *held = 0;
}

static const char *kind_of_other(char symbol) {
    switch (symbol) {
    case 'L':
        return "lifts";
    case 'F':
        return "fake notes";
    case 'K':
        return "keysounds";
    default:
        return "notes of unknown kinds";
    }
}

static bool read_symbol(notes_reading *state, char symbol) {
    switch (symbol) {
    case '0':
        return true;
    case '1':
        return add_note(state, "tap", false);
    case '2':
        return add_note(state, "hold", true);
    case '3':
        end_hold(state);
        return true;
    case '4':
        return add_note(state, "roll", true);
    case 'M':
        return add_note(state, "mine", false);
    default:
        chart_leave_out(state->chart, kind_of_other(symbol), 1);
        return g_ascii_isalnum(symbol) ||
               chart_fail(state->chart, state->here.line, "column %u does not hold a note",
                          state->here.column);
    }
}

/* A note may be followed by a [keysound] or an {attack}. */
static bool read_row(notes_reading *state, const char *row) {
    step_note *here = &state->here;
    for (here->column = 0; *row; row++) {
        if (*row == '[' || *row == '{') {
            chart_leave_out(state->chart, *row == '[' ? "keysounds" : "notes' attacks", 1);
            row = strchr(row, *row == '[' ? ']' : '}');
            if (!row) {
                return chart_fail(state->chart, here->line, "a bracket is not closed");
            }
        } else if (here->column == MAX_COLUMNS) {
            return chart_fail(state->chart, here->line, "a row may have %d columns", MAX_COLUMNS);
        } else if (read_symbol(state, g_ascii_toupper(*row))) {
            here->column++;
        } else {
            return false;
        }
    }
    state->columns = state->columns > 0 ? state->columns : here->column;
    return here->column == state->columns ||
           chart_fail(state->chart, here->line, "this row has %u columns, but the first has %u",
                      here->column, state->columns);
}

static uint32_t count_rows(const char *measure) {
    uint32_t rows = 0;
    for (; *(measure += strspn(measure, " \t\n")); measure += strcspn(measure, "\n")) {
        rows++;
    }
    return rows;
}

static bool read_measure(notes_reading *state, char *measure, uint32_t index) {
    uint32_t rows = count_rows(measure);
    for (uint32_t done = 0; measure; state->here.line += measure != NULL) {
        const char *row = scan_field(&measure, '\n');
        if (*row) {
            state->here.beat = nearest_row(4 * (index + (double)done++ / rows));
            if (!read_row(state, row)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_part(notes_reading *state, char *part) {
    for (uint32_t index = 0; part;) {
        char *measure = scan_piece(&part, ',');
        /* StepMania passes over two commas that touch, but a blank measure takes its time. */
        if (*measure && !read_measure(state, measure, index++)) {
            return false;
        }
    }
    for (uint32_t column = 0; column < MAX_COLUMNS; column++) {
        abandon_hold(state, column);
    }
    return true;
}

/* A pause within a warp makes its row playable. The end of a skip counts to the nearest row. */
static bool is_skipped(const score_time *score, double beat) {
    const score_span *span = score_span_at(score, beat);
    return isinf(span->bpm) && !(span->has_pause && beat - span->quarter <= SAME_QUARTER) &&
           isinf(score_span_at(score, beat + 0.5 / ROWS_PER_BEAT)->bpm);
}

static bool is_fake(const GArray *fakes, double beat) {
    if (fakes->len == 0) {
        return false;
    }
    const beat_range *range = &g_array_index(fakes, beat_range, 0);
    for (guint left = fakes->len; left > 1; left -= left / 2) {
        range += range[left / 2].from <= beat ? left / 2 : 0;
    }
    return beat >= range->from && beat < range->to - SAME_QUARTER;
}

static bool add_cue(rhythm_chart *chart, const step_note *note, const GArray *fakes) {
    bool is_unplayable = is_skipped(&chart->score, note->beat) || is_fake(fakes, note->beat);
    if (is_unplayable) {
        chart_leave_out(chart, "notes in warps and fake regions, which cannot be hit", 1);
        return true;
    }
    g_autofree char *key = g_strdup_printf("%u", note->column);
    g_autofree char *data = note->player > 0
                                ? g_strdup_printf("%s player=%u", note->kind, note->player)
                                : g_strdup(note->kind);
    return chart_add_cue(chart, note->line, score_seconds(&chart->score, note->beat),
                         score_seconds(&chart->score, note->end_beat), key, data);
}

bool stepmania_read_notes(rhythm_chart *chart, tag_value notes, const GArray *fakes) {
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(step_note));
    notes_reading state = {.chart = chart, .notes = found, .here.line = notes.line};
    bool has_players = strchr(notes.text, '&') != NULL;
    while (notes.text) {
        state.here.player += has_players;
        if (!read_part(&state, scan_piece(&notes.text, '&'))) {
            return false;
        }
    }
    for (guint i = 0; i < found->len; i++) {
        if (!add_cue(chart, &g_array_index(found, step_note, i), fakes)) {
            return false;
        }
    }
    return true;
}
