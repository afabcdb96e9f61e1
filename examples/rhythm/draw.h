/* What the player sees. Everything that moves is placed by the draw clock alone. */
#ifndef RHYTHM_DRAW_H
#define RHYTHM_DRAW_H

#include "game.h"
#include "paint.h"

/* The sky and the road. `now` may be all zero, for a still picture. */
void draw_scenery(SDL_Renderer *canvas, ear_position now);

/* The notes and the keys, on the road. */
void draw_notes(SDL_Renderer *canvas, const song *go, ear_position now);

/* The whole of the present screen. */
void draw_game(SDL_Renderer *canvas, const game *state);

#endif
