/* Writes .pck archives, for tests and for the benchmark. */
#ifndef EAR_TESTS_ANGELICA_PACKER_H
#define EAR_TESTS_ANGELICA_PACKER_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define PACK_FOOT_BYTES 280

typedef struct packer {
    GByteArray *bytes;
    GByteArray *directory;
    uint32_t count;
    uint32_t keys[2];
    size_t record_bytes; /* 276 or 272 */
    bool packs_records;
} packer;

/* With the usual keys and packed records. The fields may be changed before the first member. */
packer packer_begin(void);

/* `name` is UTF-8. The data is deflated if that makes it smaller. */
void packer_add(packer *pack, const char *name, const void *data, size_t length);

/* An entry alone, which may tell lies. */
void packer_add_entry(packer *pack, const char *name, uint32_t offset, uint32_t bytes,
                      uint32_t packed_bytes);

/* The whole archive, which the caller frees. */
GByteArray *packer_finish(packer *pack);

void put_u32(uint8_t *at, uint32_t number);

/* The caller frees it. */
char *gbk_of(const char *text);

#endif
