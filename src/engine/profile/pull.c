/* The profiler's work on the audio thread. */
#include "engine/profile/state.h"

typedef struct watched_pull {
    ear_engine *engine;
    ear_step_source step;
} watched_pull;

static void continue_census(ear_engine *engine) {
    ear_profile *profile = engine->profile;
    /* Offline, a reload swaps playback's parts between two steps, from its own thread. */
    bool is_offline = engine->config.output == EAR_OUTPUT_OFFLINE;
    if (is_offline) {
        ear_mutex_lock(engine->turn_mutex);
    }
    if (ear_census_continue(&profile->census, engine->playback)) {
        profile->census_frame = ear_gauge_read(&engine->mailbox, EAR_GAUGE_FRAME);
        profile->census_turn = EAR_CENSUS_DONE;
    }
    if (is_offline) {
        ear_mutex_unlock(engine->turn_mutex);
    }
}

static void watched_step(void *user, const float *planes[2]) {
    const watched_pull *pull = user;
    ear_profile *profile = pull->engine->profile;
    int64_t began_ns = ear_monotonic_ns();
    pull->step(pull->engine, planes);
    if (profile->census_turn == EAR_CENSUS_ASKED) {
        continue_census(pull->engine);
    }
    int64_t took_ns = ear_monotonic_ns() - began_ns;
    if (took_ns > profile->worst_step_ns) {
        profile->worst_step_ns = took_ns;
    }
}

void ear_profile_pull(ear_engine *engine, ear_step_source step, float *stereo, size_t frames) {
    ear_profile *profile = engine->profile;
    if (!profile || ear_gauge_read(&engine->mailbox, EAR_GAUGE_FRAME) >= profile->watch_end_frame) {
        ear_output_pull(engine->output, step, engine, stereo, frames);
        return;
    }
    int64_t began_ns = ear_monotonic_ns();
    ear_output_pull(engine->output, watched_step, &(watched_pull){engine, step}, stereo, frames);
    profile->load +=
        ((uint64_t)frames << EAR_LOAD_TIME_BITS) + (uint64_t)(ear_monotonic_ns() - began_ns);
}
