#include "paint.h"

#define GLYPH_WIDTH 5
#define GLYPH_DOTS 35
#define GLYPH_ADVANCE 6

/* A bit for each dot, row by row, with the top left one highest. */
static const Uint64 GLYPHS[128] = {
    ['A'] = 0x3A31FC631, ['B'] = 0x7A31F463E, ['C'] = 0x3E108420F, ['D'] = 0x7A318C63E,
    ['E'] = 0x7E10F421F, ['F'] = 0x7E10F4210, ['G'] = 0x3E109C62F, ['H'] = 0x4631FC631,
    ['I'] = 0x7C842109F, ['J'] = 0x04210862E, ['K'] = 0x4654C5251, ['L'] = 0x42108421F,
    ['M'] = 0x4775AC631, ['N'] = 0x47359C631, ['O'] = 0x3A318C62E, ['P'] = 0x7A31F4210,
    ['Q'] = 0x3A318D64D, ['R'] = 0x7A31F4631, ['S'] = 0x3E107043E, ['T'] = 0x7C8421084,
    ['U'] = 0x46318C62E, ['V'] = 0x46318A944, ['W'] = 0x4631AD771, ['X'] = 0x462A22A31,
    ['Y'] = 0x463171084, ['Z'] = 0x7C222221F, ['0'] = 0x3A318C62E, ['1'] = 0x11842108E,
    ['2'] = 0x78217421F, ['3'] = 0x78217043E, ['4'] = 0x4631F8421, ['5'] = 0x7E10F043E,
    ['6'] = 0x3A10F462E, ['7'] = 0x7C2111084, ['8'] = 0x3A317462E, ['9'] = 0x3A317842E,
    ['+'] = 0x0084F9080, ['-'] = 0x0000F8000,
};

SDL_Color faded(SDL_Color colour, double opacity) {
    colour.a = (Uint8)(255 * SDL_clamp(opacity, 0, 1));
    return colour;
}

void paint_between(SDL_Renderer *canvas, edge top, edge bottom) {
    const SDL_Vertex corners[] = {
        {.position = {top.left, top.y}, .color = top.colour},
        {.position = {top.right, top.y}, .color = top.colour},
        {.position = {bottom.right, bottom.y}, .color = bottom.colour},
        {.position = {bottom.left, bottom.y}, .color = bottom.colour},
    };
    SDL_SetRenderDrawBlendMode(canvas, SDL_BLENDMODE_BLEND);
    SDL_RenderGeometry(canvas, NULL, corners, 4, (const int[]){0, 1, 2, 0, 2, 3}, 6);
}

void paint_text(SDL_Renderer *canvas, int x, int y, int dot, SDL_Color colour, const char *format,
                ...) {
    char text[64];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    SDL_SetRenderDrawBlendMode(canvas, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(canvas, colour.r, colour.g, colour.b, colour.a);
    int left = x - ((int)SDL_strlen(text) * GLYPH_ADVANCE - 1) * dot / 2;
    for (const char *letter = text; *letter; letter++, left += GLYPH_ADVANCE * dot) {
        for (int i = 0; i < GLYPH_DOTS; i++) {
            if (GLYPHS[*letter & 127] >> (GLYPH_DOTS - 1 - i) & 1) {
                SDL_RenderFillRect(canvas, &(SDL_Rect){left + i % GLYPH_WIDTH * dot,
                                                       y + i / GLYPH_WIDTH * dot, dot, dot});
            }
        }
    }
}
