/* The rhythm game's drawing, on a surface in memory. */
#include "draw.h"
#include "examples/autoplay.h"

#define KEYS_Y 466
#define THIRD_LANE_X 540

static SDL_Color colour_at(const autoplay *run, int x, int y) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, CANVAS_WIDTH, CANVAS_HEIGHT, 32, SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer *canvas = SDL_CreateSoftwareRenderer(surface);
    assert_non_null(canvas);
    draw_game(canvas, &run->state);
    SDL_RenderPresent(canvas);
    SDL_Color colour = ((const SDL_Color *)surface->pixels)[y * CANVAS_WIDTH + x];
    SDL_DestroyRenderer(canvas);
    SDL_FreeSurface(surface);
    return colour;
}

/* The first note is on the third lane, whose colour is gold, 2 s into the song. */
static void a_note_reaches_its_key_when_the_draw_clock_says(void **state) {
    autoplay *run = autoplay_open(*state);
    autoplay_press(run, ' ');
    autoplay_run(run, RUN_UP_S + 1.895);
    assert_true(colour_at(run, THIRD_LANE_X, KEYS_Y).r < 130);
    ear_calibrate(run->state.audio, EAR_OFFSET_VIDEO, 0.1);
    assert_true(colour_at(run, THIRD_LANE_X, KEYS_Y).r > 240);
    autoplay_close(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_note_reaches_its_key_when_the_draw_clock_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
