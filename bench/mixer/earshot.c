/* Earshot through its public API, pulled as a host's audio thread would pull it. */
#include "contender.h"

#include <earshot/earshot.h>
#include <glib.h>
#include <math.h>

#define LOAD_TIMEOUT_US ((gint64)30 * G_USEC_PER_SEC)

static void require(ear_result result) {
    if (result != EAR_OK) {
        g_error("Earshot: %s", ear_result_text(result));
    }
}

static ear_id event_of(uint32_t clip) {
    return (ear_id)clip + 1;
}

static void render(void *engine, float *stereo, size_t frames) {
    require(ear_pull(engine, stereo, frames));
}

static void load_clips(ear_engine *engine) {
    for (uint32_t clip = 0; clip < WORKLOAD_CLIPS; clip++) {
        require(ear_load(engine, event_of(clip)));
    }
    gint64 deadline_us = g_get_monotonic_time() + LOAD_TIMEOUT_US;
    for (uint32_t loaded = 0; loaded < WORKLOAD_CLIPS; g_usleep(1000)) {
        float stereo[2 * WORKLOAD_BLOCK_FRAMES];
        ear_update(engine);
        render(engine, stereo, WORKLOAD_BLOCK_FRAMES);
        for (ear_notice notice; ear_poll(engine, &notice);) {
            loaded += notice.type == EAR_NOTICE_LOADED;
        }
        if (g_get_monotonic_time() > deadline_us) {
            g_error("Earshot loaded only %u clips", loaded);
        }
    }
}

static void start_voices(ear_engine *engine, const workload *load) {
    for (size_t i = 0; i < WORKLOAD_VOICES; i++) {
        const workload_voice *voice = &load->voices[i];
        ear_command_data play = ear_default_command(EAR_COMMAND_PLAY);
        play.name = event_of(voice->clip);
        play.object = ear_create_object(engine);
        play.volume_db = (float)WORKLOAD_VOLUME_DB;
        play.pitch_st = (float)(12 * log2(voice->pitch));
        play.time_s = voice->start_s;
        require(ear_send(engine, &play, NULL));
    }
    ear_update(engine);
}

static void update(void *engine, double time_s) {
    (void)time_s;
    ear_update(engine);
    for (ear_notice notice; ear_poll(engine, &notice);) {
        if (notice.type != EAR_NOTICE_START && notice.type != EAR_NOTICE_LOAD) {
            g_error("Earshot gave the notice '%s'", ear_notice_type_name(notice.type));
        }
    }
}

static void destroy(void *engine) {
    ear_destroy(engine);
}

contender earshot_open(const workload *load, const char *bank_path, ear_simd simd) {
    static const char *const simd_names[] = {
        [EAR_SIMD_NONE] = "plain C", [EAR_SIMD_SSE2] = "SSE2", [EAR_SIMD_AVX2] = "AVX2"};
    ear_config config = ear_default_config();
    config.bank_path = bank_path;
    config.output = EAR_OUTPUT_PULL;
    config.pull_rate_hz = WORKLOAD_OUTPUT_HZ;
    config.simd = simd;
    ear_engine *engine = NULL;
    require(ear_create(&config, &engine));
    load_clips(engine);
    start_voices(engine, load);
    return (contender){.name =
                           g_strdup_printf("Earshot, %s", simd_names[ear_get_stats(engine).simd]),
                       .state = engine,
                       .update = update,
                       .render = render,
                       .close = destroy};
}
