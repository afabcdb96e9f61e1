/* Follows every play through the notices, and holds the engine to its promises. Any thread may use
 * it, so a broken promise is remembered until books_close. */
#ifndef EAR_TESTS_FAULTS_BOOKS_H
#define EAR_TESTS_FAULTS_BOOKS_H

#include "engine/game.h"

#include <pthread.h>

typedef struct books {
    pthread_mutex_t mutex;
    GHashTable *plays;
    char fault[200];  /* the first, or empty */
    bool times_stops; /* offline, where a stop's delay is the engine's doing alone */
    uint64_t notices[EAR_NOTICE_TYPE_COUNT];
    uint64_t reasons[EAR_REASON_COUNT];
    uint64_t stops;
} books;

/* The books must be zeroed. */
void books_open(books *kept);
void books_clear(books *kept);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(books, books_clear)

void books_note_play(books *kept, ear_instance play);

/* The play must have had its answer soon after that frame. */
void books_note_stop(books *kept, ear_instance play, int64_t frame);

/* Sends the batch, and takes every notice. */
void books_update(books *kept, ear_engine *engine);

void books_check_sound(books *kept, const float *stereo, size_t frames);

/* Whether every play has had its answer; or else every one that was stopped. */
bool books_are_settled(books *kept, bool only_stopped);

/* For the test's thread. Fails the test on any fault so far, and forgets the plays. */
void books_close(books *kept);

#endif
