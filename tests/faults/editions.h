/* A project with every feature and tiny pools, in several random editions, on a disk that can be
 * slow and can fail. */
#ifndef EAR_TESTS_FAULTS_EDITIONS_H
#define EAR_TESTS_FAULTS_EDITIONS_H

#include "engine/game.h"

#include <stdatomic.h>

#define MOST_EDITIONS 8

typedef struct edition {
    struct editions *owner;
    const char *bytes;
    size_t length;
} edition;

typedef struct editions {
    edition banks[MOST_EDITIONS];
    int count;
    atomic_size_t reads;
    atomic_size_t first_failing_read; /* reads count from 1, so zeros fail none */
    atomic_size_t last_failing_read;
    atomic_bool is_flaky; /* then one read in some hundreds fails */
    gulong longest_read_us;
} editions;

/* They belong to the sandbox. The game's configuration gets the first, and the source and the
 * effect that the project names. */
editions *editions_build(game *g, GRand *dice, int count);

/* Any thread may use it. */
ear_reader edition_reader(edition *bank);

/* Replaces each <a|b|c> in the text, which may nest, by one of its parts. The caller frees it. */
char *choose_in(const char *text, GRand *dice);

#endif
