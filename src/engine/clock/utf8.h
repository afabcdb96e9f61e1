/* A timeline file is UTF-8, so a recorded cue's text must be. Any thread. */
#ifndef EAR_ENGINE_CLOCK_UTF8_H
#define EAR_ENGINE_CLOCK_UTF8_H

#include <earshot/types.h>

/* Reads one character, and returns how many bytes it took, or 0 if they are not UTF-8. */
static inline size_t ear_read_utf8(const char *text, uint32_t *character) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    size_t more = (size_t)(bytes[0] >= 0xC0) + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    *character = more == 0 ? bytes[0] : bytes[0] & (0x7FU >> more);
    for (size_t i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        *character = *character << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = *character >= 0xD800 && *character <= 0xDFFF;
    bool fits = *character >= least[more] && *character <= (more == 0 ? 0x7FU : 0x10FFFFU);
    return fits && !is_surrogate ? more + 1 : 0;
}

static inline bool ear_is_utf8(const char *text) {
    size_t bytes = 1;
    for (uint32_t character = 0; bytes > 0 && *text; text += bytes) {
        bytes = ear_read_utf8(text, &character);
    }
    return bytes > 0;
}

#endif
