/* Gathers the notes, markers and changes of time in a MIDI track. For one thread at a time. */
#ifndef EAR_TOOLS_IMPORT_MIDI_TRACK_H
#define EAR_TOOLS_IMPORT_MIDI_TRACK_H

#include "import/chart/midi_file.h"

/* A note, or a marker. */
typedef struct midi_cue {
    size_t byte;
    uint64_t tick;
    uint64_t end_tick;
    const char *marker; /* NULL for a note */
    uint32_t track;     /* from 1 */
    uint32_t next_held; /* while it is held: the next of its channel and number, from 1 */
    uint8_t channel;    /* from 1 */
    uint8_t number;
    uint8_t velocity;
} midi_cue;

/* A tempo, or a meter. */
typedef struct midi_change {
    uint64_t tick;
    double bpm; /* 0 for a meter */
    double beats_per_bar;
    double beat_unit;
} midi_change;

typedef struct midi_piece {
    GArray *cues;    /* midi_cue */
    GArray *changes; /* midi_change */
} midi_piece;

/* The name belongs to the chart, and is "" if there is none. False, with an error, on damage. */
bool midi_track_name(midi_cursor track, const char **name);

/* Reads the track to its end. Unless it is `taken`, only its changes of time are kept. */
bool midi_read_track(midi_cursor *track, uint32_t number, bool is_taken, midi_piece *piece);

#endif
