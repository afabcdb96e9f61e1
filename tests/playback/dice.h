/* Seeded draws for the property tests. */
#ifndef EAR_TESTS_DICE_H
#define EAR_TESTS_DICE_H

#include <glib.h>

/* Both ends are included. */
static inline int roll(GRand *dice, int low, int high) {
    return g_rand_int_range(dice, low, high + 1);
}

static inline gboolean one_in(GRand *dice, int count) {
    return roll(dice, 1, count) == 1;
}

#define ANY_OF(dice, array) (array)[roll(dice, 0, (int)G_N_ELEMENTS(array) - 1)]

/* EARSHOT_TEST_SEEDS asks for a longer search than the usual one. */
static inline guint32 seed_count(guint32 usual) {
    const char *text = g_getenv("EARSHOT_TEST_SEEDS");
    return text ? (guint32)g_ascii_strtoull(text, NULL, 10) : usual;
}

#endif
