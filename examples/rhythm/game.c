#include "game.h"

void game_start(game *state, ear_engine *audio, const char *options_path) {
    *state = (game){.audio = audio, .options_path = options_path};
    state->news = load_options(audio, options_path) ? "" : "NOT CALIBRATED YET";
}

static void press_in_menu(game *state, int key) {
    state->news = "";
    if (key == ' ') {
        song_start(&state->song, state->audio);
        state->screen = SCREEN_SONG;
    } else if (key == 'C') {
        calibration_start(&state->calibration, state->audio);
        state->screen = SCREEN_CALIBRATION;
    }
}

static void press_in_song(game *state, int key) {
    if (key == KEY_ESCAPE || (key == ' ' && state->song.is_paused)) {
        song_set_paused(&state->song, !state->song.is_paused);
    } else if (key == 'Q' && state->song.is_paused) {
        ear_stop(state->audio, state->song.play, EAR_DEFAULT_FADE);
        state->screen = SCREEN_TITLE;
    }
}

static void press_in_calibration(game *state, int key, double timestamp_s) {
    if (key != KEY_ESCAPE) {
        if (!calibration_tap(&state->calibration, timestamp_s)) {
            return;
        }
        state->news = save_options(state->audio, state->options_path)
                          ? "CALIBRATED AND SAVED"
                          : "CALIBRATED - BUT IT COULD NOT BE SAVED";
    }
    calibration_stop(&state->calibration);
    state->screen = SCREEN_TITLE;
}

void game_key(game *state, int key, bool is_down, double timestamp_s) {
    for (int lane = 0; lane < LANES; lane++) {
        if (key == LANE_KEYS[lane] && state->screen == SCREEN_SONG) {
            song_key(&state->song, lane, is_down, timestamp_s);
        }
    }
    if (!is_down) {
        return;
    }
    if (state->screen == SCREEN_SONG) {
        press_in_song(state, key);
    } else if (state->screen == SCREEN_CALIBRATION) {
        press_in_calibration(state, key, timestamp_s);
    } else {
        press_in_menu(state, key);
    }
}

void game_update(game *state) {
    for (ear_notice notice; ear_poll_heard(state->audio, &notice);) {
        if (state->screen != SCREEN_SONG || notice.instance.bits != state->song.play.bits) {
            continue;
        }
        if (notice.type == EAR_NOTICE_CUE_SOON) {
            song_announce(&state->song, &notice);
        } else if (notice.type == EAR_NOTICE_END || notice.type == EAR_NOTICE_REFUSED) {
            state->screen = SCREEN_RESULTS;
        }
    }
    if (state->screen == SCREEN_SONG) {
        song_update(&state->song);
    }
    ear_update(state->audio);
}
