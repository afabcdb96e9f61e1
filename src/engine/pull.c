/* The render step, on the audio thread or offline. */
#include "engine/offline.h"
#include "engine/state.h"

#include <string.h>

static void live_step(void *user, const float *planes[2]) {
    ear_playback *playback = ((ear_engine *)user)->playback;
    bool may_send = ear_reload_look(user);
    ear_playback_receive(playback);
    while (ear_playback_advance(playback)) {
    }
    ear_playback_finish_step(playback, planes);
    if (may_send) {
        ear_playback_send(playback);
    }
}

/* Plays the game's and the loader's parts until neither has anything more for this frame. */
void ear_engine_settle(ear_engine *engine) {
    for (bool is_busy = true; is_busy;) {
        ear_playback_send(engine->playback);
        ear_mutex_lock(engine->mutex);
        ear_engine_collect_notices(engine);
        ear_engine_flush_commands(engine);
        ear_mutex_unlock(engine->mutex);
        ear_capture_flush(engine->capture);
        is_busy = ear_loader_work(engine->world->loader);
        is_busy = ear_playback_receive(engine->playback) || is_busy;
    }
}

static void offline_step(void *user, const float *planes[2]) {
    ear_engine *engine = user;
    ear_mutex_lock(engine->turn_mutex);
    do {
        ear_engine_settle(engine);
    } while (ear_playback_advance(engine->playback));
    ear_playback_finish_step(engine->playback, planes);
    ear_playback_send(engine->playback);
    ear_mutex_unlock(engine->turn_mutex);
}

bool ear_offline_advance(ear_engine *engine) {
    ear_mutex_lock(engine->turn_mutex);
    ear_engine_settle(engine);
    bool has_advanced = ear_playback_advance(engine->playback);
    ear_engine_settle(engine);
    ear_mutex_unlock(engine->turn_mutex);
    return has_advanced;
}

void ear_engine_pull(void *user, float *stereo, size_t frames) {
    ear_engine *engine = user;
    bool is_offline = engine->config.output == EAR_OUTPUT_OFFLINE;
    ear_clock_note_pull(engine, frames);
    ear_profile_pull(engine, is_offline ? offline_step : live_step, stereo, frames);
}

ear_result ear_pull(ear_engine *engine, float *stereo, size_t frames) {
    if (!stereo) {
        return EAR_ERROR_ARGUMENT;
    }
    if (!engine || engine->config.output == EAR_OUTPUT_DEVICE) {
        memset(stereo, 0, frames * 2 * sizeof *stereo);
        return EAR_ERROR_ARGUMENT;
    }
    ear_engine_pull(engine, stereo, frames);
    return EAR_OK;
}

uint32_t ear_pull_delay_frames(const ear_engine *engine) {
    return engine ? ear_output_delay_frames(engine->output) : 0;
}
