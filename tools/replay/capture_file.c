#include "replay/capture_file.h"

#include "base/hash.h"

typedef enum reading {
    READING_GOES_ON,
    READING_ENDED,
    READING_OVERFLOWED,
    READING_CUT_SHORT,
    READING_DAMAGED,
} reading;

static GHashTable *new_table(void) {
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free,
                                 (GDestroyNotify)g_bytes_unref);
}

GBytes *capture_block(GHashTable *table, uint64_t number) {
    return g_hash_table_lookup(table, &number);
}

static reading take_block(capture_file *capture, const ear_block_header *header, GBytes *bytes) {
    GHashTable *const tables[EAR_BLOCK_END + 1] = {[EAR_BLOCK_TABLES] = capture->tables,
                                                   [EAR_BLOCK_CHUNK] = capture->chunks,
                                                   [EAR_BLOCK_CUES] = capture->cue_lists};
    if (header->kind == EAR_BLOCK_END) {
        return header->number != 0 ? READING_OVERFLOWED : READING_ENDED;
    }
    if (header->kind == EAR_BLOCK_SETUP && header->bytes == sizeof capture->setup) {
        memcpy(&capture->setup, g_bytes_get_data(bytes, NULL), sizeof capture->setup);
    } else if (header->kind == EAR_BLOCK_INPUTS && header->bytes % sizeof(ear_input) == 0 &&
               header->number < (uint64_t)EAR_NEVER) {
        g_ptr_array_add(capture->inputs, g_bytes_ref(bytes));
        capture->frames = (int64_t)header->number;
    } else if (header->kind < EAR_BLOCK_END && tables[header->kind]) {
        g_hash_table_insert(tables[header->kind], g_memdup2(&header->number, sizeof header->number),
                            g_bytes_ref(bytes));
    } else {
        return READING_DAMAGED;
    }
    return READING_GOES_ON;
}

static reading read_block(capture_file *capture, const char *data, size_t length, size_t *at) {
    ear_block_header header;
    if (length - *at < sizeof header) {
        return READING_CUT_SHORT;
    }
    memcpy(&header, data + *at, sizeof header);
    const char *body = data + *at + sizeof header;
    if (header.header_checksum !=
        ear_checksum(&header, offsetof(ear_block_header, header_checksum))) {
        return READING_DAMAGED;
    }
    if (length - *at - sizeof header < header.bytes) {
        return READING_CUT_SHORT;
    }
    if (header.checksum != ear_checksum(body, header.bytes)) {
        return READING_DAMAGED;
    }
    *at += sizeof header + header.bytes;
    g_autoptr(GBytes) bytes = g_bytes_new_static(body, header.bytes);
    return take_block(capture, &header, bytes);
}

static bool read_blocks(capture_file *capture, diagnostics *list) {
    text_place place = {capture->path, 0, 0};
    const char *data = g_mapped_file_get_contents(capture->mapping);
    size_t length = g_mapped_file_get_length(capture->mapping);
    ear_capture_header header;
    if (length < sizeof header || memcmp(data, EAR_CAPTURE_MAGIC, sizeof header.magic) != 0) {
        diagnose_error(list, place, "this is not an Earshot capture");
        return false;
    }
    memcpy(&header, data, sizeof header);
    if (header.version != EAR_CAPTURE_VERSION) {
        diagnose_error(list, place, "a newer Earshot made this capture");
        return false;
    }
    size_t at = sizeof header;
    reading state = READING_GOES_ON;
    while (state == READING_GOES_ON) {
        state = read_block(capture, data, length, &at);
    }
    double seconds = (double)capture->frames / EAR_CLOCK_HZ;
    if (state == READING_DAMAGED || !capture_block(capture->tables, 0)) {
        diagnose_error(list, place, "the capture is damaged or cut short at byte %zu", at);
        return false;
    }
    if (state == READING_CUT_SHORT) {
        diagnose_warning(list, place,
                         "the capture breaks off after %.3f s: the game crashed or is still "
                         "running, or the disk was full",
                         seconds);
    } else if (state == READING_OVERFLOWED) {
        diagnose_warning(list, place,
                         "the capture stops after %.3f s, where the disk could not keep up",
                         seconds);
    }
    return true;
}

capture_file *capture_read(const char *path, diagnostics *list) {
    g_autoptr(GError) error = NULL;
    GMappedFile *mapping = g_mapped_file_new(path, FALSE, &error);
    if (!mapping) {
        diagnose_error(list, (text_place){path, 0, 0}, "cannot read it: %s", error->message);
        return NULL;
    }
    g_autoptr(capture_file) capture = g_new0(capture_file, 1);
    *capture =
        (capture_file){.path = g_strdup(path),
                       .mapping = mapping,
                       .inputs = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
                       .tables = new_table(),
                       .chunks = new_table(),
                       .cue_lists = new_table()};
    return read_blocks(capture, list) ? g_steal_pointer(&capture) : NULL;
}

void capture_free(capture_file *capture) {
    g_ptr_array_unref(capture->inputs);
    g_hash_table_unref(capture->tables);
    g_hash_table_unref(capture->chunks);
    g_hash_table_unref(capture->cue_lists);
    g_mapped_file_unref(capture->mapping);
    g_free(capture->path);
    g_free(capture);
}
