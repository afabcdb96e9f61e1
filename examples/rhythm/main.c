/* Night Drive: the window, the keyboard and the loop. */
#include "draw.h"

#include <stdio.h>

#define FRAME_MS 8

/* False when the window is closed. */
static bool handle(game *state, const SDL_Event *event) {
    if ((event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) && !event->key.repeat &&
        event->key.keysym.sym < 128) {
        double age_s = (Uint32)(SDL_GetTicks() - event->key.timestamp) / 1000.0;
        game_key(state, SDL_toupper(event->key.keysym.sym), event->type == SDL_KEYDOWN,
                 ear_now(state->audio) - age_s);
    } else if (event->type == SDL_WINDOWEVENT && state->screen == SCREEN_SONG &&
               event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        song_set_paused(&state->song, true);
    }
    return event->type != SDL_QUIT;
}

/* SDL2 stamps an event when it collects it. So the time between frames is spent waiting for events,
 * and not for the display, which would round every stamp to a frame. */
static void run(game *state, SDL_Renderer *canvas) {
    Uint64 next_frame_ms = 0;
    for (;;) {
        Uint64 now_ms = SDL_GetTicks64();
        SDL_Event event;
        if (SDL_WaitEventTimeout(&event,
                                 now_ms < next_frame_ms ? (int)(next_frame_ms - now_ms) : 0)) {
            if (!handle(state, &event)) {
                return;
            }
        } else {
            next_frame_ms = SDL_GetTicks64() + FRAME_MS;
            game_update(state);
            draw_game(canvas, state);
            SDL_RenderPresent(canvas);
        }
    }
}

static bool run_in_window(ear_engine *audio) {
    SDL_Window *window = NULL;
    SDL_Renderer *canvas = NULL;
    char *folder = SDL_GetPrefPath("earshot", "rhythm");
    char *options_path = NULL;
    bool is_ready = folder && SDL_asprintf(&options_path, "%soptions.sav", folder) > 0 &&
                    SDL_Init(SDL_INIT_VIDEO) == 0 &&
                    SDL_CreateWindowAndRenderer(CANVAS_WIDTH, CANVAS_HEIGHT, SDL_WINDOW_RESIZABLE,
                                                &window, &canvas) == 0;
    if (is_ready) {
        SDL_SetWindowTitle(window, "Night Drive");
        SDL_RenderSetLogicalSize(canvas, CANVAS_WIDTH, CANVAS_HEIGHT);
        SDL_StopTextInput(); /* or an input method may take the keys */
        game state;
        game_start(&state, audio, options_path);
        run(&state, canvas);
        SDL_DestroyRenderer(canvas);
    } else {
        fprintf(stderr, "%s\n", SDL_GetError());
    }
    SDL_free(options_path);
    SDL_free(folder);
    SDL_Quit();
    return is_ready;
}

int main(int argc, char **argv) {
    ear_config config = ear_default_config();
    config.bank_path = argc > 1 ? argv[1] : BANK_PATH;
    ear_engine *audio = NULL;
    ear_result result = ear_create(&config, &audio);
    if (result != EAR_OK) {
        fprintf(stderr, "%s: %s\n", config.bank_path, ear_result_text(result));
        return 1;
    }
    bool has_run = run_in_window(audio);
    ear_destroy(audio);
    return has_run ? 0 : 1;
}
