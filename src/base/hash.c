#include "base/hash.h"

#include <string.h>

#define NAME_BIT (UINT64_C(1) << 63)

/* FNV-1a with the top bit set, which keeps names apart from numeric ids. */
ear_id ear_id_of_bytes(const char *name, size_t length) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    uint64_t number = 0;
    bool numeric = length > 0;
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)name[i];
        hash = (hash ^ byte) * UINT64_C(0x100000001B3);
        number = number * 10 + (uint64_t)(byte - '0');
        numeric = numeric && byte >= '0' && byte <= '9' && number <= UINT32_MAX;
    }
    return numeric ? number : hash | NAME_BIT;
}

ear_id ear_id_of(const char *name) {
    return name ? ear_id_of_bytes(name, strlen(name)) : EAR_NO_ID;
}

enum {
    LANES = 4
};

static void absorb(uint64_t lanes[LANES], const unsigned char *block) {
    for (size_t lane = 0; lane < LANES; lane++) {
        uint64_t word = 0;
        memcpy(&word, block + lane * sizeof word, sizeof word);
        uint64_t product = (lanes[lane] ^ word) * UINT64_C(0x9E3779B97F4A7C15);
        lanes[lane] = product ^ (product >> 29);
    }
}

uint64_t ear_checksum(const void *bytes, size_t length) {
    uint64_t lanes[LANES] = {1, 2, 3, 4};
    const unsigned char *next = bytes;
    size_t left = length;
    for (; left >= sizeof lanes; left -= sizeof lanes, next += sizeof lanes) {
        absorb(lanes, next);
    }
    if (left > 0) {
        unsigned char last[sizeof lanes] = {0};
        memcpy(last, next, left);
        absorb(lanes, last);
    }
    uint64_t sum = length;
    for (size_t lane = 0; lane < LANES; lane++) {
        sum = ear_scramble(sum ^ lanes[lane]);
    }
    return sum;
}
