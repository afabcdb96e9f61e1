/* Handing a new bank to the audio thread, and watching for one. */
#ifndef EAR_ENGINE_LIVE_RELOAD_H
#define EAR_ENGINE_LIVE_RELOAD_H

#include "engine/world.h"
#include "platform/thread.h"

typedef enum ear_swap_stage {
    EAR_SWAP_NONE,
    EAR_SWAP_OFFERED,
    EAR_SWAP_TAKEN,
    /* Playback keeps what it has to tell until the game's side has switched too. */
    EAR_SWAP_SWAPPED,
} ear_swap_stage;

typedef struct ear_reloading {
    ear_mutex *mutex; /* one reload at a time, and over the older worlds */
    char *path;       /* of the bank, or NULL with the game's own reader */
    uint64_t stamp;   /* of the file that was last opened */
    ear_queue texts;
    const ear_reload *offer;
    _Atomic int stage;
    _Atomic bool wants_turn;
    ear_thread *watcher;
} ear_reloading;

/* Audio thread, at the start of a step. Returns whether it may publish to the game. */
bool ear_reload_look(ear_engine *engine);

/* The watcher's thread. `user` is the engine. */
void ear_reload_watch(void *user);

/* Frees the worlds that playback has finished with, or all the older ones once it has stopped. */
void ear_reload_sweep(ear_engine *engine, bool has_stopped);

#endif
