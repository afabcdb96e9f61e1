#include "source/chunks.h"
#include "source/formats.h"
#include "source/plain_file.h"

/* Offsets within chunks. */
enum {
    FMT_ENCODING = 0,
    FMT_BLOCK_BYTES = 12,
    FMT_BLOCK_FRAMES = 18,
    FMT_CHANNEL_MASK = 20,
    SMPL_LOOP_COUNT = 28,
    SMPL_LOOP_TYPE = 40,
    SMPL_LOOP_FIRST = 44,
    SMPL_LOOP_LAST = 48
};

enum {
    ENCODING_MS_ADPCM = 0x02,
    ENCODING_IMA_ADPCM = 0x11,
    ENCODING_GSM = 0x31,
    ENCODING_MP2 = 0x50,
    ENCODING_MP3 = 0x55,
    ENCODING_OGG_VORBIS = 0x674F,
    ENCODING_EXTENSIBLE = 0xFFFE
};

/* More than any header that is made here. */
#define HEADER_ROOM_BYTES 65536U

static void read_loop(const chunk_list *list, source_notes *notes) {
    file_range smpl = chunks_find(list, "smpl");
    uint64_t first = chunk_number(list, smpl, SMPL_LOOP_FIRST, 4);
    uint64_t last = chunk_number(list, smpl, SMPL_LOOP_LAST, 4);
    /* Samplers mark a sound without a loop by one from 0 to 0. */
    if (chunk_number(list, smpl, SMPL_LOOP_COUNT, 4) == 0 || (first == 0 && last == 0)) {
        return;
    }
    notes_set_loop(notes, first, last + 1);
    notes->loop_end_may_overshoot = true;
    if (chunk_number(list, smpl, SMPL_LOOP_TYPE, 4) != 0) {
        notes_warn(notes, "its loop is not a forward one, but is played as one");
    }
}

/* Compressed audio comes in blocks. The last may be short, and `fact` says where it truly ends. */
static void fit_last_block(const chunk_list *list, plain_file *plain) {
    file_range fmt = chunks_find(list, "fmt ");
    uint64_t block_bytes = chunk_number(list, fmt, FMT_BLOCK_BYTES, 2);
    uint64_t block_frames = chunk_number(list, fmt, FMT_BLOCK_FRAMES, 2);
    if (block_bytes == 0 || block_frames == 0) {
        return;
    }
    uint64_t bytes = plain->samples.bytes;
    uint64_t blocks = (bytes + block_bytes - 1) / block_bytes;
    uint64_t stated_frames = chunk_number(list, chunks_find(list, "fact"), 0, 4);
    bool is_believable = stated_frames > 0 && stated_frames <= blocks * block_frames &&
                         stated_frames + block_frames > bytes / block_bytes * block_frames;
    plain->padding_bytes = blocks * block_bytes - bytes;
    plain->max_frames = is_believable ? stated_frames : bytes * block_frames / block_bytes;
}

static GByteArray *make_header(const chunk_list *list, uint64_t audio_bytes) {
    bool is_long = audio_bytes > UINT32_MAX - HEADER_ROOM_BYTES;
    const char *short_id = list->big_endian ? "RIFX" : "RIFF";
    GByteArray *header = g_byte_array_new();
    chunk_append_start(list, header, is_long ? "RF64" : short_id, audio_bytes + HEADER_ROOM_BYTES);
    g_byte_array_append(header, (const uint8_t *)"WAVE", 4);
    if (is_long) {
        chunk_append_start(list, header, "ds64", 28);
        chunk_append_number(list, header, audio_bytes + HEADER_ROOM_BYTES, 8);
        chunk_append_number(list, header, audio_bytes, 8);
        chunk_append_number(list, header, 0, 8); /* frames, which follow from the bytes */
        chunk_append_number(list, header, 0, 4); /* no other chunk is long */
    }
    chunk_append_copy(list, header, "fmt ");
    chunk_append_start(list, header, "data", is_long ? UINT32_MAX : audio_bytes);
    return header;
}

bool read_wav(file_range file, audio_sink *sink, source_notes *notes, GError **error) {
    chunk_list list = {.big_endian = range_has_at(file, 0, "RIFX"), .audio_id = "data"};
    if (range_has_at(file, 12, "ds64")) {
        list.long_audio_bytes = chunk_number(&list, file, 28, 8);
    }
    if (!chunks_read(&list, file, notes, error)) {
        return false;
    }
    read_loop(&list, notes);
    plain_file plain = {.samples = chunks_find(&list, "data"), .max_frames = UINT64_MAX};
    file_range fmt = chunks_find(&list, "fmt ");
    switch (chunk_number(&list, fmt, FMT_ENCODING, 2)) {
    case ENCODING_MP2:
    case ENCODING_MP3:
        return read_mp3(plain.samples, sink, notes, error);
    case ENCODING_OGG_VORBIS:
        return read_vorbis(plain.samples, sink, notes, error);
    case ENCODING_MS_ADPCM:
    case ENCODING_IMA_ADPCM:
    case ENCODING_GSM:
        fit_last_block(&list, &plain);
        break;
    case ENCODING_EXTENSIBLE:
        plain.channel_mask = (uint32_t)chunk_number(&list, fmt, FMT_CHANNEL_MASK, 4);
        break;
    default:
        break;
    }
    g_autoptr(GByteArray) header = make_header(&list, plain.samples.bytes + plain.padding_bytes);
    plain.header = header;
    return plain_file_read(&plain, sink, error);
}
