#include "draw.h"

#include <math.h>

#define HORIZON_Y 170
#define KEYS_Y 460
#define LANE_WIDTH 120 /* at the keys */
#define FAR_S 1.9      /* within the chart's `lead` */
#define NEAR_S (-0.2)
#define NOTE_S 0.022
#define FLASH_S 0.25

static const SDL_Color NIGHT = {12, 8, 34, 255};
static const SDL_Color DUSK = {112, 32, 110, 255};
static const SDL_Color GLOW = {255, 84, 170, 255};
static const SDL_Color WHITE = {255, 255, 255, 255};
static const SDL_Color ASH = {96, 92, 120, 255};
static const SDL_Color LANE_COLOURS[LANES] = {
    {64, 224, 255, 255}, {120, 255, 160, 255}, {255, 214, 90, 255}, {255, 104, 176, 255}};

/* A line across the road, `ahead_s` before it reaches the keys. Its ends count in lanes. */
static edge across(double from, double to, double ahead_s, SDL_Color colour) {
    double scale = 1 / (1 + 1.2 * fmax(ahead_s, NEAR_S));
    double middle = CANVAS_WIDTH / 2.0;
    return (edge){(float)(middle + (from - LANES / 2.0) * LANE_WIDTH * scale),
                  (float)(middle + (to - LANES / 2.0) * LANE_WIDTH * scale),
                  (float)(HORIZON_Y + (KEYS_Y - HORIZON_Y) * scale), colour};
}

static void pave(SDL_Renderer *canvas, double from, double to, double near_s, double far_s,
                 SDL_Color colour) {
    paint_between(canvas, across(from, to, far_s, colour), across(from, to, near_s, colour));
}

static void pave_fading(SDL_Renderer *canvas, double from, double to, double near_s, double far_s,
                        SDL_Color colour) {
    paint_between(canvas, across(from, to, far_s, faded(colour, 0)),
                  across(from, to, near_s, colour));
}

static void draw_sky(SDL_Renderer *canvas, double pulse) {
    paint_between(canvas, (edge){0, CANVAS_WIDTH, 0, NIGHT},
                  (edge){0, CANVAS_WIDTH, HORIZON_Y, DUSK});
    for (int star = 1; star < 60; star++) {
        SDL_SetRenderDrawColor(canvas, 255, 255, 255, (Uint8)(40 + star * 37 % 120));
        SDL_RenderFillRect(canvas, &(SDL_Rect){star * star * 131 % 953, star * 47 % 127, 2, 2});
    }
    int radius = (int)(104 + 6 * pulse);
    for (int height = 1; height < radius; height++) {
        int half = (int)sqrt(radius * radius - height * height);
        SDL_SetRenderDrawColor(canvas, 255, (Uint8)(80 + 140 * height / radius), 120, 255);
        if (height % 14 >= 5 - height / 14) {
            SDL_RenderFillRect(
                canvas, &(SDL_Rect){CANVAS_WIDTH / 2 - half, HORIZON_Y - height, 2 * half, 1});
        }
    }
}

void draw_scenery(SDL_Renderer *canvas, ear_position now) {
    double into_beat = now.beats - floor(now.beats);
    double pulse = pow(1 - into_beat, 3);
    draw_sky(canvas, pulse);
    paint_between(canvas, (edge){0, CANVAS_WIDTH, HORIZON_Y, {44, 14, 66, 255}},
                  (edge){0, CANVAS_WIDTH, CANVAS_HEIGHT, NIGHT});
    for (int line = -24; line <= LANES + 24; line += 2) {
        pave_fading(canvas, line - 0.02, line + 0.02, NEAR_S, 12, faded(GLOW, 0.45));
    }
    pave(canvas, 0, LANES, NEAR_S, 1000, faded(NIGHT, 0.92));
    for (int beat = 0; beat < 12; beat++) {
        double ahead_s = (beat - into_beat) * (now.bpm > 0 ? 60 / now.bpm : 0.5);
        pave(canvas, -40, 40, ahead_s, ahead_s + 0.005 * (1 + beat * beat / 2.0),
             faded(GLOW, 0.3 - 0.02 * beat));
    }
    for (int line = 0; line <= LANES; line++) {
        bool is_kerb = line % LANES == 0;
        double half = is_kerb ? 0.03 : 0.01;
        pave_fading(canvas, line - half, line + half, NEAR_S, 30,
                    is_kerb ? faded(GLOW, 0.7 + 0.3 * pulse) : faded(WHITE, 0.3));
    }
}

static void draw_note(SDL_Renderer *canvas, const note *shown, double song_s) {
    double lane = shown->lane;
    SDL_Color colour = shown->state == NOTE_LOST ? ASH : LANE_COLOURS[shown->lane];
    double head_s = shown->state == NOTE_HOLDING ? 0 : shown->at_s - song_s;
    double tail_s = fmin(shown->at_s + shown->length_s - song_s, FAR_S);
    double opacity = 3 * (FAR_S - head_s);
    if (shown->state == NOTE_DONE || shown->state == NOTE_HOLDING) {
        double flash = shown->state == NOTE_DONE ? 1 - (song_s - shown->done_s) / FLASH_S : 0.8;
        pave_fading(canvas, lane, lane + 1, 0, 0.5, faded(colour, 0.8 * flash));
    }
    if (shown->state == NOTE_DONE || head_s > FAR_S || tail_s < NEAR_S) {
        return;
    }
    if (tail_s > head_s) {
        pave(canvas, lane + 0.36, lane + 0.64, head_s, tail_s, faded(colour, fmin(opacity, 0.65)));
    }
    double half_s = NOTE_S * (1 + 1.2 * head_s);
    pave_fading(canvas, lane + 0.08, lane + 0.92, head_s, head_s + 5 * half_s,
                faded(colour, fmin(opacity, 0.35)));
    pave(canvas, lane + 0.08, lane + 0.92, head_s - half_s, head_s + half_s,
         faded(colour, opacity));
    pave(canvas, lane + 0.2, lane + 0.8, head_s - half_s / 4, head_s + half_s / 3,
         faded(WHITE, fmin(opacity, 0.8)));
}

void draw_notes(SDL_Renderer *canvas, const song *go, ear_position now) {
    for (int lane = 0; lane < LANES; lane++) {
        SDL_Color colour = LANE_COLOURS[lane];
        pave(canvas, lane + 0.04, lane + 0.96, -1.5 * NOTE_S, 1.5 * NOTE_S,
             faded(colour, go->is_down[lane] ? 0.9 : 0.3));
        edge label = across(lane, lane + 1, -0.08, colour);
        paint_text(canvas, (int)(label.left + label.right) / 2, (int)label.y, 4, colour, "%c",
                   LANE_KEYS[lane]);
    }
    pave(canvas, 0, LANES, -0.003, 0.003, WHITE);
    for (int i = MAX_NOTES - 1; i >= 0; i--) {
        if (go->notes[i].state != NOTE_UNANNOUNCED) {
            draw_note(canvas, &go->notes[i], now.song_s);
        }
    }
}
