#include "source/chunks.h"
#include "source/formats.h"
#include "source/plain_file.h"

#include <inttypes.h>

/* Offsets within chunks. */
enum {
    COMM_FRAMES = 2,
    COMM_ENCODING = 18,
    CHAN_MASK = 4,
    INST_LOOP_MODE = 8,
    INST_LOOP_START_MARKER = 10,
    INST_LOOP_END_MARKER = 12,
    SSND_SAMPLES = 8
};

enum {
    LOOP_NONE,
    LOOP_FORWARD
};

enum {
    LAYOUT_IS_MASK = 1 << 16
};

/* A marker is an id, a frame, and a name that follows its length and is padded to an even size. */
static bool find_marker(const chunk_list *list, uint64_t id, uint64_t *frame) {
    file_range mark = chunks_find(list, "MARK");
    uint64_t offset = 2;
    for (uint64_t left = chunk_number(list, mark, 0, 2); left > 0 && offset < mark.bytes; left--) {
        if (chunk_number(list, mark, offset, 2) == id) {
            *frame = chunk_number(list, mark, offset + 2, 4);
            return true;
        }
        offset += 7 + (chunk_number(list, mark, offset + 6, 1) | 1U);
    }
    return false;
}

static void read_sustain_loop(const chunk_list *list, source_notes *notes) {
    file_range inst = chunks_find(list, "INST");
    uint64_t mode = chunk_number(list, inst, INST_LOOP_MODE, 2);
    if (mode == LOOP_NONE) {
        return;
    }
    uint64_t start = 0;
    uint64_t end = 0;
    if (!find_marker(list, chunk_number(list, inst, INST_LOOP_START_MARKER, 2), &start) ||
        !find_marker(list, chunk_number(list, inst, INST_LOOP_END_MARKER, 2), &end)) {
        notes_warn(notes, "its loop is ignored, because a marker that it names is missing");
        return;
    }
    notes_set_loop(notes, start, end);
    if (mode != LOOP_FORWARD) {
        notes_warn(notes, "its loop is not a forward one, but is played as one");
    }
}

static GByteArray *make_header(const chunk_list *list, bool is_aifc, uint64_t audio_bytes) {
    GByteArray *header = g_byte_array_new();
    chunk_append_start(list, header, "FORM", UINT32_MAX);
    g_byte_array_append(header, (const uint8_t *)(is_aifc ? "AIFC" : "AIFF"), 4);
    chunk_append_copy(list, header, "COMM");
    if (chunk_number(list, chunks_find(list, "CHAN"), 0, 4) > LAYOUT_IS_MASK) {
        chunk_append_copy(list, header, "CHAN");
    }
    chunk_append_start(list, header, "SSND", SSND_SAMPLES + audio_bytes);
    chunk_append_number(list, header, 0, SSND_SAMPLES);
    return header;
}

/* 0 if the writer did not know. */
static uint64_t stated_frames(const chunk_list *list) {
    file_range comm = chunks_find(list, "COMM");
    uint64_t count = list->was_streamed ? 0 : chunk_number(list, comm, COMM_FRAMES, 4);
    /* Writers disagree on whether this encoding counts blocks, or blocks of all channels. */
    return range_has_at(comm, COMM_ENCODING, "ima4") ? 0 : count;
}

bool read_aiff(file_range file, audio_sink *sink, source_notes *notes, GError **error) {
    chunk_list list = {.big_endian = true, .audio_id = "SSND", .audio_header_bytes = SSND_SAMPLES};
    if (!chunks_read(&list, file, notes, error)) {
        return false;
    }
    read_sustain_loop(&list, notes);
    file_range ssnd = chunks_find(&list, "SSND");
    file_range chan = chunks_find(&list, "CHAN");
    file_range samples =
        range_part(ssnd, SSND_SAMPLES + chunk_number(&list, ssnd, 0, 4), UINT64_MAX);
    uint64_t frames = stated_frames(&list);
    g_autoptr(GByteArray) header = make_header(&list, range_has_at(file, 8, "AIFC"), samples.bytes);
    plain_file plain = {
        .header = header, .samples = samples, .max_frames = frames > 0 ? frames : UINT64_MAX};
    if (chunk_number(&list, chan, 0, 4) == LAYOUT_IS_MASK) {
        plain.channel_mask = (uint32_t)chunk_number(&list, chan, CHAN_MASK, 4);
    }
    if (!plain_file_read(&plain, sink, error)) {
        return false;
    }
    return sink->frames >= frames ||
           source_fail_truncated(error, "it has %" PRIu64 " of its %" PRIu64 " frames",
                                 sink->frames, frames);
}
