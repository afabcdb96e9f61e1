#include "import/chart/midi_track.h"

#include "source/file_range.h"

#define CHANNELS 16
#define NOTE_NUMBERS 128

/* The notes of one channel and number that have not ended, as places in the cues, from 1. */
typedef struct held_notes {
    uint32_t oldest;
    uint32_t newest;
} held_notes;

typedef struct track_reading {
    rhythm_chart *chart;
    midi_piece *piece;
    uint32_t number;
    held_notes held[CHANNELS][NOTE_NUMBERS];
} track_reading;

/* The standard names no encoding. Latin-1 gives every byte a character, so nothing is lost. */
static const char *text_of(rhythm_chart *chart, const midi_event *event, bool *is_utf8) {
    g_autofree char *bytes = g_strndup((const char *)event->data, event->length);
    *is_utf8 = g_utf8_validate(bytes, -1, NULL);
    g_autofree char *text =
        g_convert(bytes, -1, "UTF-8", *is_utf8 ? "UTF-8" : "ISO-8859-1", NULL, NULL, NULL);
    return chart_text(chart, text ? text : "");
}

bool midi_track_name(midi_cursor track, const char **name) {
    *name = "";
    for (midi_event event; track.at < track.end && !**name;) {
        if (!midi_next_event(&track, &event)) {
            return false;
        }
        if (event.meta_type == META_TRACK_NAME) {
            bool is_utf8 = false;
            g_autofree char *padded = g_strdup(text_of(track.chart, &event, &is_utf8));
            *name = chart_text(track.chart, g_strstrip(padded));
        }
    }
    return true;
}

static midi_cue *cue_at(const track_reading *state, uint32_t place) {
    return &g_array_index(state->piece->cues, midi_cue, place - 1);
}

static bool add_cue(track_reading *state, const midi_event *event, midi_cue cue) {
    if (!chart_has_room(state->chart, 0, state->piece->cues->len, "cues")) {
        return false;
    }
    cue.byte = event->byte;
    cue.tick = cue.end_tick = event->tick;
    cue.track = state->number;
    g_array_append_val(state->piece->cues, cue);
    return true;
}

static void end_oldest(track_reading *state, held_notes *held, uint64_t tick) {
    midi_cue *note = cue_at(state, held->oldest);
    note->end_tick = tick;
    held->oldest = note->next_held;
}

static bool read_note(track_reading *state, const midi_event *event) {
    unsigned channel = event->status & 0xFU;
    held_notes *held = &state->held[channel][event->data[0]];
    if (event->status < MIDI_NOTE_ON || event->data[1] == 0) {
        if (held->oldest) {
            end_oldest(state, held, event->tick);
        }
        return true;
    }
    midi_cue note = {
        .channel = (uint8_t)(channel + 1), .number = event->data[0], .velocity = event->data[1]};
    if (!add_cue(state, event, note)) {
        return false;
    }
    uint32_t place = state->piece->cues->len;
    *(held->oldest ? &cue_at(state, held->newest)->next_held : &held->oldest) = place;
    held->newest = place;
    return true;
}

static bool read_marker(track_reading *state, const midi_event *event) {
    bool is_utf8 = false;
    midi_cue marker = {.marker = text_of(state->chart, event, &is_utf8)};
    chart_approximate(state->chart, "markers that are not UTF-8, and were read as Latin-1",
                      !is_utf8);
    return add_cue(state, event, marker);
}

static bool read_change(track_reading *state, const midi_event *event) {
    midi_change change = {.tick = event->tick};
    if (event->length < (event->meta_type == META_TEMPO ? 3 : 2)) {
        return midi_fail(state->chart, event->byte, "this tempo or time signature is too short");
    }
    if (event->meta_type == META_TEMPO) {
        uint64_t quarter_us = unpack_number(event->data, 3, true);
        if (quarter_us == 0) {
            return midi_fail(state->chart, event->byte, "the tempo is 0");
        }
        change.bpm = 60e6 / (double)quarter_us;
    } else {
        change.beats_per_bar = event->data[0];
        change.beat_unit = ldexp(1, event->data[1]);
    }
    g_array_append_val(state->piece->changes, change);
    return chart_has_room(state->chart, 0, state->piece->changes->len, "tempos and meters");
}

/* NULL for what says nothing of the music. */
static const char *kind_of_other(const midi_event *event) {
    static const char *const of_status[] = {
        [2] = "aftertouch messages", "controller changes", "program changes",
        "aftertouch messages",       "pitch bends",        "system messages"};
    if (event->status != MIDI_META) {
        return of_status[event->status >> 4 & 7];
    }
    switch (event->meta_type) {
    case META_TRACK_NAME:
    case META_END_OF_TRACK:
        return NULL;
    case 0x01:
        return "text events";
    case 0x05:
        return "lyrics";
    case 0x07:
        return "cue points";
    case 0x54:
        return "SMPTE offsets";
    case 0x59:
        return "key signatures";
    default:
        return "other meta events";
    }
}

static bool read_event(track_reading *state, const midi_event *event, bool is_taken) {
    if (event->meta_type == META_TEMPO || event->meta_type == META_METER) {
        return read_change(state, event);
    }
    if (!is_taken) {
        chart_leave_out(state->chart, "markers of other tracks", event->meta_type == META_MARKER);
        return true;
    }
    if (event->meta_type == META_MARKER) {
        return read_marker(state, event);
    }
    if (event->status < MIDI_NOTE_ON + CHANNELS) {
        return read_note(state, event);
    }
    const char *kind = kind_of_other(event);
    if (kind) {
        chart_leave_out(state->chart, kind, 1);
    }
    return true;
}

bool midi_read_track(midi_cursor *track, uint32_t number, bool is_taken, midi_piece *piece) {
    track_reading state = {.chart = track->chart, .piece = piece, .number = number};
    guint first_cue = piece->cues->len;
    for (midi_event event; track->at < track->end;) {
        if (!midi_next_event(track, &event) || !read_event(&state, &event, is_taken)) {
            return false;
        }
    }
    for (guint i = first_cue; i < piece->cues->len; i++) {
        const midi_cue *cue = &g_array_index(piece->cues, midi_cue, i);
        held_notes *held = cue->marker ? NULL : &state.held[cue->channel - 1][cue->number];
        if (held && held->oldest) {
            end_oldest(&state, held, track->tick);
            chart_approximate(track->chart, "notes with no end, which last as their track does", 1);
        }
    }
    return true;
}
