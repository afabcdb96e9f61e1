/* The screens, and what the keys do on each. It knows nothing of SDL, so a test can play it. */
#ifndef RHYTHM_GAME_H
#define RHYTHM_GAME_H

#include "calibration.h"
#include "song.h"

typedef enum screen {
    SCREEN_TITLE,
    SCREEN_SONG,
    SCREEN_RESULTS,
    SCREEN_CALIBRATION,
} screen;

typedef struct game {
    ear_engine *audio;
    const char *options_path;
    const char *news; /* a line for the title screen */
    screen screen;
    song song;
    calibration calibration;
} game;

#define KEY_ESCAPE '\033'

/* The engine and the path must outlast the game. */
void game_start(game *state, ear_engine *audio, const char *options_path);

/* `key` is a capital letter, a space or KEY_ESCAPE. The timestamp is on the clock of ear_now. */
void game_key(game *state, int key, bool is_down, double timestamp_s);

/* Once a frame, after its keys. */
void game_update(game *state);

#endif
