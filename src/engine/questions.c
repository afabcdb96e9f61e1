/* What the game can ask. */
#include "engine/state.h"

ear_stats ear_get_stats(ear_engine *engine) {
    if (!engine) {
        return (ear_stats){0};
    }
    const ear_mailbox *mailbox = &engine->mailbox;
    ear_mutex_lock(engine->mutex);
    uint64_t dropped_here = engine->dropped_notices;
    ear_simd simd = engine->playback ? ear_playback_simd(engine->playback) : EAR_SIMD_NONE;
    ear_mutex_unlock(engine->mutex);
    return (ear_stats){
        .frame = ear_gauge_read(mailbox, EAR_GAUGE_FRAME),
        .instances = (uint32_t)ear_gauge_read(mailbox, EAR_GAUGE_INSTANCES),
        .paused = (uint32_t)ear_gauge_read(mailbox, EAR_GAUGE_PAUSED),
        .looping = (uint32_t)ear_gauge_read(mailbox, EAR_GAUGE_LOOPING),
        .real_voices = (uint32_t)ear_gauge_read(mailbox, EAR_GAUGE_REAL_VOICES),
        .virtual_voices = (uint32_t)ear_gauge_read(mailbox, EAR_GAUGE_VIRTUAL_VOICES),
        .loads_pending = (uint32_t)ear_gauge_read(mailbox, EAR_GAUGE_LOADS_PENDING),
        .media_bytes = (uint64_t)ear_gauge_read(mailbox, EAR_GAUGE_MEDIA_BYTES),
        .dropped_notices =
            dropped_here + (uint64_t)ear_gauge_read(mailbox, EAR_GAUGE_DROPPED_NOTICES),
        .simd = simd,
        .capture_has_failed = ear_capture_has_failed(engine->capture),
        .sounding = ear_gauge_read(mailbox, EAR_GAUGE_SOUNDING) != 0,
        .has_device = engine->device && ear_device_is_open(engine->device),
    };
}

/* Takes the mutex, unless the engine is NULL. */
static uint32_t lock_and_find_event(ear_engine *engine, ear_id event) {
    if (!engine) {
        return EAR_NONE;
    }
    ear_mutex_lock(engine->mutex);
    return ear_bank_find(&engine->bank, EAR_SCOPE_EVENT, event);
}

static void unlock(ear_engine *engine) {
    if (engine) {
        ear_mutex_unlock(engine->mutex);
    }
}

bool ear_has_event(ear_engine *engine, ear_id event) {
    uint32_t index = lock_and_find_event(engine, event);
    unlock(engine);
    return index != EAR_NONE;
}

bool ear_is_ready(ear_engine *engine, ear_id event) {
    uint32_t index = lock_and_find_event(engine, event);
    bool is_ready = index != EAR_NONE && ear_loader_is_ready(engine->world->loader, index);
    unlock(engine);
    return is_ready;
}

size_t ear_event_files(ear_engine *engine, ear_id event, ear_file_info *files, size_t capacity) {
    uint32_t index = lock_and_find_event(engine, event);
    size_t count = index == EAR_NONE ? 0
                                     : ear_loader_event_files(engine->world->loader, index, files,
                                                              files ? capacity : 0);
    unlock(engine);
    return count;
}

size_t ear_file_holders(ear_engine *engine, const char *path, ear_holder *holders,
                        size_t capacity) {
    if (!engine || !path) {
        return 0;
    }
    ear_mutex_lock(engine->mutex);
    uint32_t file = ear_bank_find_file(&engine->bank, path);
    size_t count = file == EAR_NONE ? 0
                                    : ear_loader_file_holders(engine->world->loader, file, holders,
                                                              holders ? capacity : 0);
    ear_mutex_unlock(engine->mutex);
    return count;
}
