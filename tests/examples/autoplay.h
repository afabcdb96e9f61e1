/* Plays the rhythm game on an offline engine. Time is the sound that has been pulled, so a run does
 * not depend on the speed of the machine. */
#ifndef EAR_TESTS_AUTOPLAY_H
#define EAR_TESTS_AUTOPLAY_H

#include "game.h"
#include "support/sandbox.h"

#define CHART_NOTES 74
#define CHART_HOLDS 10

typedef struct autoplay {
    game state;
    GArray *strokes; /* those still to come, in order of time */
    size_t frames_per_update;
} autoplay;

typedef struct player_style {
    double late_s;
    double held; /* how much of each hold the player keeps down, from 0 to 1 */
} player_style;

/* The game at its title screen, with its options in the sandbox. It lasts as long as the sandbox,
 * but must be closed. */
autoplay *autoplay_open(sandbox *box);
void autoplay_close(autoplay *run);

/* Presses a key now. */
void autoplay_press(autoplay *run, int key);

/* Plans a key to go down at a time on the engine's clock, and up again. */
void autoplay_plan(autoplay *run, int key, double at_s, double length_s);

/* Starts the song, and plans every note of it. */
void autoplay_song(sandbox *box, autoplay *run, player_style style);

/* Runs the game. Each key is handed over in the first frame after its time, with its own stamp. */
void autoplay_run(autoplay *run, double length_s);

/* Pauses for that long, and puts the plan off likewise. */
void autoplay_pause(autoplay *run, double length_s);

#endif
