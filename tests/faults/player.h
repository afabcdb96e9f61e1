/* Gives random commands and questions of every kind, for the project of editions.h. For one thread
 * at a time. It asserts nothing, so any thread may have one. */
#ifndef EAR_TESTS_FAULTS_PLAYER_H
#define EAR_TESTS_FAULTS_PLAYER_H

#include "faults/books.h"
#include "faults/editions.h"

#define RECENT_PLAYS 6

typedef struct recent_play {
    ear_instance handle;
    int64_t frame;
    bool may_come_back; /* `music` may take it over, and undo a stop */
} recent_play;

typedef struct player {
    ear_engine *engine;
    books *kept;
    editions *banks;
    GRand *dice;
    ear_object object;
    recent_play recent[RECENT_PLAYS];
    unsigned char save[4096];
    size_t save_bytes;
    uint64_t acts;
} player;

player player_new(ear_engine *engine, books *kept, editions *banks, uint32_t seed);
void player_clear(player *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(player, player_clear)

void player_act(player *self);

/* Three of its acts. */
void player_save_and_restore(player *self);
void player_reload(player *self);
ear_instance player_play(player *self, const char *event);

/* Removes its object, and stops all that plays. A `do` may start more, so repeat it until all is
 * quiet. */
void player_stop_everything(player *self);

#endif
