/* A project with some of everything under a tight budget, and a player who does it all at random.
 */
#ifndef EAR_TESTS_BUSY_H
#define EAR_TESTS_BUSY_H

#include "engine/game.h"

/* Its events are click, step, tune (a sequence), chord (layers), hum (a loop in memory), wind (a
 * looping PCM stream) and song (a looping Vorbis stream). */
void busy_build(game *g);

/* For one thread at a time. It asserts nothing, so any thread may have one. */
typedef struct busy_player {
    ear_engine *engine;
    GRand *random;
    ear_object object;
    GArray *plays; /* of ear_instance: all that were accepted */
} busy_player;

busy_player busy_player_new(ear_engine *engine, uint32_t seed);
void busy_player_clear(busy_player *player);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(busy_player, busy_player_clear)

void busy_play(busy_player *player, const char *event);

/* Gives one command, or asks one question. */
void busy_act(busy_player *player);

void busy_stop_all(busy_player *player);

#endif
