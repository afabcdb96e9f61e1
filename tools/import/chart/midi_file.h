/* The chunks and events of a Standard MIDI File. For one thread at a time. Whatever returns false
 * has put an error, with its byte, in the chart's list. */
#ifndef EAR_TOOLS_IMPORT_MIDI_FILE_H
#define EAR_TOOLS_IMPORT_MIDI_FILE_H

#include "import/chart/chart.h"

/* A view of part of the file, which moves on as it is read. */
typedef struct midi_cursor {
    rhythm_chart *chart;
    const uint8_t *file;
    size_t at;
    size_t end;
    uint64_t tick;
    uint8_t running_status;
} midi_cursor;

typedef struct midi_file {
    bool is_sequential;       /* format 2: each track is a piece of its own */
    double ticks_per_quarter; /* one of these two is 0 */
    double ticks_per_second;
    GArray *tracks; /* midi_cursor */
} midi_file;

enum {
    MIDI_NOTE_OFF = 0x80,
    MIDI_NOTE_ON = 0x90,
    MIDI_SYSTEM = 0xF0,
    MIDI_META = 0xFF,
};

enum {
    META_TRACK_NAME = 0x03,
    META_MARKER = 0x06,
    META_END_OF_TRACK = 0x2F,
    META_TEMPO = 0x51,
    META_METER = 0x58,
};

typedef struct midi_event {
    size_t byte; /* where it is in the file */
    uint64_t tick;
    uint8_t status;
    uint8_t meta_type;
    const uint8_t *data;
    size_t length;
} midi_event;

/* Adds to `midi->tracks`, which the caller makes. They borrow the bytes. */
bool midi_open(rhythm_chart *chart, const uint8_t *bytes, size_t length, midi_file *midi);

/* For a track that is not at its end. */
bool midi_next_event(midi_cursor *track, midi_event *event);

/* Always false. */
bool midi_fail(rhythm_chart *chart, size_t byte, const char *problem);

#endif
