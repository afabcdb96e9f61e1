/* The editor's engine, which goes from one bank to the next. For one thread at a time. */
#ifndef EAR_TOOLS_EDITOR_PLAYER_H
#define EAR_TOOLS_EDITOR_PLAYER_H

#include "scene/audio.h"

/* It starts as all zero, but for `source`. */
typedef struct bank_player {
    ear_engine *engine;            /* NULL until it has taken a bank */
    int descriptor;                /* of that bank's file */
    const ear_source_type *source; /* one to register when it starts, or NULL */
} bank_player;

/* Starts the engine, or reloads it. False, with an error, if the old bank plays on. */
bool player_take(bank_player *player, const audio_bank *audio, diagnostics *list);

void player_clear(bank_player *player);

#endif
