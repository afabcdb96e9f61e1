/* A game's side of the API: a bank, an engine, and the notices polled so far. */
#ifndef EAR_TESTS_GAME_H
#define EAR_TESTS_GAME_H

#include "support/sound.h"

#include <earshot/earshot.h>

typedef struct game {
    sandbox *box;
    ear_config config; /* offline, until the test says otherwise */
    ear_engine *engine;
    GArray *notices; /* of ear_notice */
} game;

/* A test whose state is a game with no engine yet. */
#define GAME_TEST(test) cmocka_unit_test_setup_teardown(test, game_set_up, game_tear_down)
int game_set_up(void **state);
int game_tear_down(void **state);

/* Cooks the sandbox, with this as its earshot.yaml, into the config's bank. */
void game_build(game *g, const char *project);

/* Creates the engine, in place of any earlier one and its notices. */
void game_start(game *g);
void game_stop(game *g);

/* ear_update, then every notice. */
void game_update(game *g);

/* One frame of a game that pulls: sends the batch, pulls, and polls. */
sound game_run(game *g, size_t frames);

ear_instance game_play(game *g, const char *event);

size_t game_count(const game *g, ear_notice_type type);

/* The `end` and `refused` notices of plays that were given a handle. */
size_t game_count_answers(const game *g);

/* The play's `end` or `refused`, or NULL. Fails the test if there is more than one. */
const ear_notice *game_answer(const game *g, ear_instance play);

/* Fails the test unless the play's answer is this one. Returns its frame. */
int64_t assert_answer(const game *g, ear_instance play, ear_notice_type type, ear_reason reason);

/* Fails the test unless each of `plays`, an array of ear_instance, has exactly one answer. */
void assert_each_answered_once(const game *g, const GArray *plays);

#endif
