#include "common/spelling.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#define MOST_EDITS 4
#define LONGEST_DIFFERENCE_BYTES 64

typedef struct word {
    const char *text;
    size_t length;
} word;

static bool same_letter(char a, char b) {
    return a == b || g_ascii_tolower(a) == g_ascii_tolower(b);
}

static void drop_common_ends(word *a, word *b) {
    while (a->length > 0 && b->length > 0 && same_letter(*a->text, *b->text)) {
        *a = (word){a->text + 1, a->length - 1};
        *b = (word){b->text + 1, b->length - 1};
    }
    while (a->length > 0 && b->length > 0 &&
           same_letter(a->text[a->length - 1], b->text[b->length - 1])) {
        a->length--;
        b->length--;
    }
}

static bool ends_are_swapped(word a, size_t i, word b, size_t j) {
    return i > 1 && j > 1 && same_letter(a.text[i - 1], b.text[j - 2]) &&
           same_letter(a.text[i - 2], b.text[j - 1]);
}

/* Insertions, deletions, changes and swaps of neighbours. Anything over `limit` is limit + 1. */
static size_t count_edits(word a, word b, size_t limit, int64_t *steps_left) {
    size_t rows[3][LONGEST_DIFFERENCE_BYTES + 1] = {{0}};
    for (size_t j = 0; j <= b.length; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= a.length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        size_t least = row[0] = i;
        for (size_t j = 1; j <= b.length; j++) {
            size_t change = above[j - 1] + !same_letter(a.text[i - 1], b.text[j - 1]);
            size_t gap = MIN(above[j], row[j - 1]) + 1;
            size_t swap = ends_are_swapped(a, i, b, j) ? two_above[j - 2] + 1 : change;
            row[j] = MIN(change, gap);
            row[j] = MIN(row[j], swap);
            least = MIN(least, row[j]);
        }
        *steps_left -= (int64_t)b.length;
        if (least > limit) {
            return limit + 1;
        }
    }
    return rows[a.length % 3][b.length];
}

static size_t distance(word a, word b, size_t limit, int64_t *steps_left) {
    *steps_left -= (int64_t)b.length + 1;
    if (a.length > b.length + limit || b.length > a.length + limit) {
        return limit + 1;
    }
    drop_common_ends(&a, &b);
    if (a.length > LONGEST_DIFFERENCE_BYTES || b.length > LONGEST_DIFFERENCE_BYTES) {
        return limit + 1;
    }
    return count_edits(a, b, limit, steps_left);
}

const char *spelling_nearest(const char *name, const char *const *known, size_t known_count,
                             int64_t *steps_left) {
    word misspelt = {name, strlen(name)};
    size_t fewest = MIN((misspelt.length + 1) / 3, MOST_EDITS) + 1;
    const char *nearest = NULL;
    for (size_t i = 0; i < known_count && fewest > 0; i++) {
        if (*steps_left <= 0) {
            return NULL;
        }
        word candidate = {known[i], strlen(known[i])};
        size_t edits = distance(misspelt, candidate, fewest - 1, steps_left);
        if (edits < fewest) {
            fewest = edits;
            nearest = known[i];
        }
    }
    return nearest;
}
