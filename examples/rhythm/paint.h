/* Shapes and letters, on a canvas of a fixed size. */
#ifndef RHYTHM_PAINT_H
#define RHYTHM_PAINT_H

#include <SDL.h>

#define CANVAS_WIDTH 960
#define CANVAS_HEIGHT 540

/* A level edge of a shape. */
typedef struct edge {
    float left;
    float right;
    float y;
    SDL_Color colour;
} edge;

/* The colour, with an opacity that is held within 0 to 1. */
SDL_Color faded(SDL_Color colour, double opacity);

/* Fills the space between two edges, blending from one's colour to the other's. */
void paint_between(SDL_Renderer *canvas, edge top, edge bottom);

/* Capitals, digits, + and -, centred on x. Each letter is 5 by 7 dots of that size. */
void paint_text(SDL_Renderer *canvas, int x, int y, int dot, SDL_Color colour, const char *format,
                ...) SDL_PRINTF_VARARG_FUNC(6);

#endif
