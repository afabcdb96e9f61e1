#include "packer.h"

#include <zlib.h>

void put_u32(uint8_t *at, uint32_t number) {
    for (int i = 0; i < 4; i++) {
        at[i] = (uint8_t)(number >> (8 * i));
    }
}

char *gbk_of(const char *text) {
    char *bytes = g_convert(text, -1, "GB18030", "UTF-8", NULL, NULL, NULL);
    g_assert(bytes);
    return bytes;
}

static uint8_t *deflated(const void *data, size_t length, uLongf *packed_length) {
    *packed_length = compressBound(length);
    uint8_t *packed = g_malloc(*packed_length);
    int result = compress2(packed, packed_length, data, length, Z_BEST_SPEED);
    g_assert(result == Z_OK);
    return packed;
}

packer packer_begin(void) {
    static const uint8_t head[12] = "TAG1....TAG2";
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), head, sizeof head);
    return (packer){bytes, g_byte_array_new(), 0, {0xA8937462, 0x59374231}, 276, true};
}

void packer_add_entry(packer *pack, const char *name, uint32_t offset, uint32_t bytes,
                      uint32_t packed_bytes) {
    uint8_t record[276] = {0};
    g_autofree char *gbk = gbk_of(name);
    g_strlcpy((char *)record, gbk, 260);
    put_u32(record + 260, offset);
    put_u32(record + 264, bytes);
    put_u32(record + 268, packed_bytes);
    uLongf length = pack->record_bytes;
    g_autofree uint8_t *packed = pack->packs_records ? deflated(record, length, &length) : NULL;
    uint8_t lengths[8];
    put_u32(lengths, (uint32_t)length ^ pack->keys[0]);
    put_u32(lengths + 4, (uint32_t)length ^ pack->keys[0] ^ pack->keys[1]);
    g_byte_array_append(pack->directory, lengths, sizeof lengths);
    g_byte_array_append(pack->directory, packed ? packed : record, (guint)length);
    pack->count++;
}

void packer_add(packer *pack, const char *name, const void *data, size_t length) {
    uLongf packed_length = 0;
    g_autofree uint8_t *packed = deflated(data, length, &packed_length);
    uint32_t stored = (uint32_t)MIN(packed_length, length);
    packer_add_entry(pack, name, pack->bytes->len, (uint32_t)length, stored);
    g_byte_array_append(pack->bytes, stored < length ? packed : data, stored);
}

GByteArray *packer_finish(packer *pack) {
    uint8_t foot[PACK_FOOT_BYTES] = {0};
    put_u32(foot, 0xFDFDFEEE);
    put_u32(foot + 4, 0x20002);
    put_u32(foot + 8, pack->bytes->len ^ pack->keys[0]);
    put_u32(foot + 268, 0xF00DBEEF);
    put_u32(foot + 272, pack->count);
    put_u32(foot + 276, 0x20002);
    g_byte_array_append(pack->bytes, pack->directory->data, pack->directory->len);
    g_byte_array_append(pack->bytes, foot, sizeof foot);
    put_u32(pack->bytes->data + 4, pack->bytes->len);
    g_byte_array_unref(pack->directory);
    return pack->bytes;
}
