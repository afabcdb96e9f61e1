#include "fuzz/mutate.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#define DIGITS "0123456789."
#define LETTERS G_CSET_A_2_Z G_CSET_a_2_z "_" DIGITS

static const char *const EXTREMES[] = {
    "0",       "1",   "2",          "3",    "0.5",  "0.001", "0.00000001", "1e-40",
    "48",      "64",  "128",        "1999", "9999", "65536", "86400",      "604800",
    "1000000", "1e9", "4294967295", "1e30", "-1",   "-48",   "-1e9",       "1e308"};

/* Small counts, EAR_NONE, and floats: the largest, infinity, NaN, the least, 1e9 and -1. */
static const uint32_t FIELDS[] = {0,          1,          2,          255,
                                  0x7FFFFFFF, 0xFFFFFFFF, 0x7F7FFFFF, 0x7F800000,
                                  0x7FC00000, 0x00800000, 0x4E6E6B28, 0xBF800000};

typedef struct stretch {
    size_t start;
    size_t length;
} stretch;

static size_t pick(GRand *random, size_t count) {
    return (size_t)g_rand_int_range(random, 0, (gint32)count);
}

/* The next run of those characters from a random place on. It is empty if there is none. */
static stretch pick_run(GRand *random, const GString *text, const char *characters) {
    size_t start = pick(random, text->len);
    start += strcspn(text->str + start, characters);
    while (start > 0 && strchr(characters, text->str[start - 1])) {
        start--;
    }
    return (stretch){start, strspn(text->str + start, characters)};
}

static stretch pick_line(GRand *random, const GString *text) {
    size_t start = pick(random, text->len);
    while (start > 0 && text->str[start - 1] != '\n') {
        start--;
    }
    return (stretch){start, MIN(strcspn(text->str + start, "\n") + 1, text->len - start)};
}

static void mutate_text(GRand *random, GString *text) {
    size_t way = pick(random, 4);
    stretch to =
        way == 0 ? pick_line(random, text) : pick_run(random, text, way == 1 ? LETTERS : DIGITS);
    stretch from = way == 0 ? pick_line(random, text) : pick_run(random, text, LETTERS);
    g_autofree char *replacement = way < 2
                                       ? g_strndup(text->str + from.start, from.length)
                                       : g_strdup(EXTREMES[pick(random, G_N_ELEMENTS(EXTREMES))]);
    bool only_inserts = way == 0 && g_rand_boolean(random);
    g_string_erase(text, (gssize)to.start, only_inserts ? 0 : (gssize)to.length);
    g_string_insert(text, (gssize)to.start, replacement);
}

static void mutate_field(GRand *random, uint8_t *bytes, size_t field_count) {
    uint32_t field = 0;
    uint8_t *at = bytes + pick(random, field_count) * sizeof field;
    size_t way = pick(random, 4);
    memcpy(&field, way == 0 ? bytes + pick(random, field_count) * sizeof field : at, sizeof field);
    if (way == 1) {
        field = FIELDS[pick(random, G_N_ELEMENTS(FIELDS))];
    } else if (way > 1) {
        field += (uint32_t)pick(random, 9) - 4;
    }
    memcpy(at, &field, sizeof field);
}

size_t mutate_gently(uint8_t *bytes, size_t length, size_t capacity, uint32_t seed) {
    if (length < sizeof(uint32_t)) {
        return length;
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    if (memchr(bytes, 0, length)) {
        mutate_field(random, bytes, length / sizeof(uint32_t));
        return length;
    }
    g_autoptr(GString) text = g_string_new_len((const char *)bytes, (gssize)length);
    mutate_text(random, text);
    length = MIN(text->len, capacity);
    memcpy(bytes, text->str, length);
    return length;
}
