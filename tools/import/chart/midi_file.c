#include "import/chart/midi_file.h"

#include "source/file_range.h"

#include <string.h>

#define CHUNK_HEADER_BYTES 8
#define MAX_TRACKS 65535

bool midi_fail(rhythm_chart *chart, size_t byte, const char *problem) {
    chart_fail(chart, 0, "byte %zu: %s", byte, problem);
    return false;
}

static size_t bytes_left(const midi_cursor *cursor) {
    return cursor->end - cursor->at;
}

static bool has_tag(const midi_cursor *cursor, size_t offset, const char *tag) {
    return bytes_left(cursor) >= offset + 4 &&
           memcmp(cursor->file + cursor->at + offset, tag, 4) == 0;
}

static bool take_chunk(midi_cursor *file, bool is_big_endian, midi_cursor *chunk) {
    size_t left = bytes_left(file);
    size_t length =
        left < CHUNK_HEADER_BYTES ? 0 : unpack_number(file->file + file->at + 4, 4, is_big_endian);
    if (left < CHUNK_HEADER_BYTES || length > left - CHUNK_HEADER_BYTES) {
        return midi_fail(file->chart, file->at, "the file is truncated: this chunk is not whole");
    }
    *chunk = *file;
    chunk->at += CHUNK_HEADER_BYTES;
    file->at = chunk->end = chunk->at + length;
    return true;
}

/* An RMID file holds a whole MIDI file as its `data`. */
static bool unwrap_riff(midi_cursor *file) {
    if (!has_tag(file, 8, "RMID")) {
        return midi_fail(file->chart, 8, "this is a RIFF file, but not a MIDI one (RMID)");
    }
    file->at += 12;
    for (midi_cursor chunk; bytes_left(file) > 0; file->at += file->at % 2 && bytes_left(file)) {
        bool is_data = has_tag(file, 0, "data");
        if (!take_chunk(file, false, &chunk)) {
            return false;
        }
        if (is_data) {
            *file = chunk;
            return true;
        }
    }
    return midi_fail(file->chart, file->at, "the file ends with no 'data' chunk");
}

static bool read_division(const midi_cursor *header, midi_file *midi) {
    const uint8_t *division = header->file + header->at + 4;
    if (division[0] & 0x80U) {
        int frames = 256 - division[0];
        midi->ticks_per_second = (frames == 29 ? 30000.0 / 1001 : frames) * division[1];
    } else {
        midi->ticks_per_quarter = (double)unpack_number(division, 2, true);
    }
    return midi->ticks_per_second > 0 || midi->ticks_per_quarter > 0 ||
           midi_fail(header->chart, header->at + 4, "the division of time is 0");
}

static bool find_tracks(midi_cursor *file, size_t promised, GArray *tracks) {
    while (tracks->len < promised || (has_tag(file, 0, "MTrk") && tracks->len < MAX_TRACKS)) {
        if (bytes_left(file) == 0) {
            return midi_fail(file->chart, file->at,
                             "the file is truncated: it has fewer tracks than its header says");
        }
        bool is_track = has_tag(file, 0, "MTrk");
        midi_cursor chunk;
        if (!take_chunk(file, true, &chunk)) {
            return false;
        }
        if (is_track) {
            g_array_append_val(tracks, chunk);
        } else {
            chart_leave_out(file->chart, "chunks of unknown kinds", 1);
        }
    }
    chart_leave_out(file->chart, "bytes after the last track", bytes_left(file));
    return true;
}

bool midi_open(rhythm_chart *chart, const uint8_t *bytes, size_t length, midi_file *midi) {
    midi_cursor file = {.chart = chart, .file = bytes, .end = length};
    if (has_tag(&file, 0, "RIFF") && !unwrap_riff(&file)) {
        return false;
    }
    if (!has_tag(&file, 0, "MThd")) {
        return midi_fail(chart, file.at, "this is not a MIDI file, which begins with 'MThd'");
    }
    midi_cursor header;
    if (!take_chunk(&file, true, &header)) {
        return false;
    }
    if (bytes_left(&header) < 6) {
        return midi_fail(chart, header.at, "the header is too short");
    }
    uint64_t format = unpack_number(bytes + header.at, 2, true);
    if (format > 2) {
        return midi_fail(chart, header.at, "the format is not 0, 1 or 2");
    }
    midi->is_sequential = format == 2;
    return read_division(&header, midi) &&
           find_tracks(&file, unpack_number(bytes + header.at + 2, 2, true), midi->tracks);
}

static bool take_bytes(midi_cursor *track, size_t count, const uint8_t **bytes) {
    if (count > bytes_left(track)) {
        return midi_fail(track->chart, track->at, "the track ends within an event");
    }
    *bytes = track->file + track->at;
    track->at += count;
    return true;
}

static bool take_quantity(midi_cursor *track, size_t *quantity) {
    *quantity = 0;
    for (int i = 0; i < 4; i++) {
        const uint8_t *byte = NULL;
        if (!take_bytes(track, 1, &byte)) {
            return false;
        }
        *quantity = *quantity << 7 | (*byte & 0x7FU);
        if (*byte < 0x80) {
            return true;
        }
    }
    return midi_fail(track->chart, track->at - 4, "a variable-length number has over four bytes");
}

/* The standard has meta and system events cancel running status, but real files rely on it. */
static bool take_status(midi_cursor *track, uint8_t *status) {
    const uint8_t *byte = NULL;
    if (!take_bytes(track, 1, &byte)) {
        return false;
    }
    if (*byte < 0x80) {
        track->at--;
        *status = track->running_status;
        return *status != 0 || midi_fail(track->chart, track->at, "this event has no status byte");
    }
    *status = *byte;
    track->running_status = *byte < MIDI_SYSTEM ? *byte : track->running_status;
    return true;
}

static size_t data_bytes_of(uint8_t status) {
    static const uint8_t of_channel[] = {2, 2, 2, 2, 1, 1, 2};
    static const uint8_t of_system[16] = {[1] = 1, [2] = 2, [3] = 1};
    return status < MIDI_SYSTEM ? of_channel[status >> 4 & 7] : of_system[status & 0xF];
}

static bool take_message(midi_cursor *track, midi_event *event) {
    event->length = data_bytes_of(event->status);
    if (!take_bytes(track, event->length, &event->data)) {
        return false;
    }
    for (size_t i = 0; i < event->length; i++) {
        if (event->data[i] >= 0x80) {
            return midi_fail(track->chart, track->at - event->length + i,
                             "a status byte stands where data belongs");
        }
    }
    return true;
}

bool midi_next_event(midi_cursor *track, midi_event *event) {
    size_t delta = 0;
    if (!take_quantity(track, &delta)) {
        return false;
    }
    track->tick += delta;
    *event = (midi_event){.byte = track->at, .tick = track->tick};
    if (!take_status(track, &event->status)) {
        return false;
    }
    if (event->status == MIDI_META) {
        if (!take_bytes(track, 1, &event->data)) {
            return false;
        }
        event->meta_type = event->data[0];
    } else if (event->status != 0xF0 && event->status != 0xF7) {
        return take_message(track, event);
    }
    if (!take_quantity(track, &event->length) || !take_bytes(track, event->length, &event->data)) {
        return false;
    }
    if (event->meta_type == META_END_OF_TRACK) {
        track->at = track->end;
    }
    return true;
}
