#include "draw.h"

#define MIDDLE (CANVAS_WIDTH / 2)
#define VERDICT_S 0.6

static const SDL_Color WHITE = {255, 255, 255, 255};
static const SDL_Color LILAC = {190, 168, 235, 255};
static const SDL_Color GOLD = {255, 214, 90, 255};

static const struct {
    const char *name;
    SDL_Color colour;
} VERDICTS[JUDGEMENT_COUNT] = {
    [JUDGED_PERFECT] = {"PERFECT", {255, 255, 255, 255}},
    [JUDGED_GOOD] = {"GOOD", {120, 255, 160, 255}},
    [JUDGED_MISS] = {"MISS", {255, 96, 96, 255}},
    [JUDGED_HELD] = {"HELD", {64, 224, 255, 255}},
    [JUDGED_DROPPED] = {"DROPPED", {255, 160, 96, 255}},
};

static void draw_panel(SDL_Renderer *canvas, const char *title, const char *keys) {
    SDL_Color shade = {12, 8, 34, 244};
    paint_between(canvas, (edge){150, 810, 190, shade}, (edge){150, 810, 524, shade});
    paint_text(canvas, MIDDLE, 215, 7, WHITE, "%s", title);
    paint_text(canvas, MIDDLE, 474, 2, LILAC, "%s", keys);
}

static void draw_title(SDL_Renderer *canvas, const game *state) {
    draw_panel(canvas, "NIGHT DRIVE", "SPACE - PLAY     C - CALIBRATE");
    paint_text(canvas, MIDDLE, 305, 3, LILAC, "HIT THE NOTES WITH D F J K");
    paint_text(canvas, MIDDLE, 340, 3, LILAC, "AND HOLD THE LONG ONES");
    paint_text(canvas, MIDDLE, 398, 2, GOLD, "OFFSET %+.0f MS",
               1000 * ear_get_offset(state->audio, EAR_OFFSET_AUDIO));
    paint_text(canvas, MIDDLE, 422, 2, GOLD, "%s", state->news);
}

static void draw_song(SDL_Renderer *canvas, const song *go, ear_position now) {
    draw_notes(canvas, go, now);
    paint_text(canvas, 150, 40, 2, LILAC, "SCORE");
    paint_text(canvas, 150, 64, 6, WHITE, "%d", go->score);
    paint_text(canvas, 810, 40, 2, LILAC, "COMBO");
    paint_text(canvas, 810, 64, 6, go->combo >= 10 ? GOLD : WHITE, "%d", go->combo);
    double opacity = 3 * (1 - (now.song_s - go->last_s) / VERDICT_S);
    paint_text(canvas, MIDDLE, 190, 4, faded(VERDICTS[go->last].colour, opacity), "%s",
               VERDICTS[go->last].name);
    if (go->last == JUDGED_PERFECT || go->last == JUDGED_GOOD) {
        paint_text(canvas, MIDDLE, 226, 2, faded(LILAC, opacity), "%+.0f MS",
                   1000 * go->last_error_s);
    }
    if (go->is_paused) {
        draw_panel(canvas, "PAUSED", "SPACE - GO ON     Q - GIVE UP");
    }
}

static void draw_results(SDL_Renderer *canvas, const song *go) {
    draw_panel(canvas, "", "SPACE - PLAY AGAIN     C - CALIBRATE");
    paint_text(canvas, MIDDLE, 215, 7, GOLD, "%d", go->score);
    for (int i = 0; i < JUDGEMENT_COUNT; i++) {
        paint_text(canvas, MIDDLE, 284 + 28 * i, 3, VERDICTS[i].colour, "%-11s%4d",
                   VERDICTS[i].name, go->counts[i]);
    }
    paint_text(canvas, MIDDLE, 424, 3, GOLD, "BEST COMBO %4d", go->best_combo);
}

/* Nothing here moves with the beat, so that the player follows the sound and not the picture. */
static void draw_calibration(SDL_Renderer *canvas, const calibration *test) {
    draw_panel(canvas, "CALIBRATE", "ESC - CANCEL");
    paint_text(canvas, MIDDLE, 305, 3, LILAC, "TAP J ON EACH TICK THAT YOU HEAR");
    for (size_t tap = 0; tap < CALIBRATION_TAPS; tap++) {
        float left = (CANVAS_WIDTH - 32 * CALIBRATION_TAPS) / 2.0F + 32 * (float)tap + 4;
        SDL_Color colour = tap < test->taps ? GOLD : faded(LILAC, 0.25);
        paint_between(canvas, (edge){left, left + 24, 360, colour},
                      (edge){left, left + 24, 384, colour});
    }
    paint_text(canvas, MIDDLE, 422, 2, GOLD, "%s", test->was_uneven ? "TOO UNEVEN - AGAIN" : "");
}

void draw_game(SDL_Renderer *canvas, const game *state) {
    ear_position now = {0};
    if (state->screen == SCREEN_SONG) {
        now = ear_get_position(state->audio, state->song.play, EAR_TIME_DRAW);
    }
    SDL_SetRenderDrawColor(canvas, 0, 0, 0, 255);
    SDL_RenderClear(canvas);
    draw_scenery(canvas, now);
    switch (state->screen) {
    case SCREEN_TITLE:
        draw_title(canvas, state);
        break;
    case SCREEN_SONG:
        draw_song(canvas, &state->song, now);
        break;
    case SCREEN_RESULTS:
        draw_results(canvas, &state->song);
        break;
    case SCREEN_CALIBRATION:
        draw_calibration(canvas, &state->calibration);
        break;
    }
}
