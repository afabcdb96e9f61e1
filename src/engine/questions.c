/* What the game can ask. */
#include "engine/state.h"

ear_stats ear_get_stats(ear_engine *engine) {
    if (!engine) {
        return (ear_stats){0};
    }
    const ear_mailbox *mailbox = &engine->mailbox;
    ear_mutex_lock(engine->mutex);
    uint64_t dropped_here = engine->dropped_notices;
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
        .simd = ear_playback_simd(engine->playback),
        .sounding = ear_gauge_read(mailbox, EAR_GAUGE_SOUNDING) != 0,
        .has_device = engine->device && ear_device_is_open(engine->device),
    };
}

static uint32_t find_event(const ear_engine *engine, ear_id event) {
    return engine ? ear_bank_find(&engine->bank, EAR_SCOPE_EVENT, event) : EAR_NONE;
}

bool ear_has_event(ear_engine *engine, ear_id event) {
    return find_event(engine, event) != EAR_NONE;
}

bool ear_is_ready(ear_engine *engine, ear_id event) {
    uint32_t index = find_event(engine, event);
    return index != EAR_NONE && ear_loader_is_ready(engine->loader, index);
}

size_t ear_event_files(ear_engine *engine, ear_id event, ear_file_info *files, size_t capacity) {
    uint32_t index = find_event(engine, event);
    if (index == EAR_NONE) {
        return 0;
    }
    return ear_loader_event_files(engine->loader, index, files, files ? capacity : 0);
}

size_t ear_file_holders(ear_engine *engine, const char *path, ear_holder *holders,
                        size_t capacity) {
    uint32_t file = engine && path ? ear_bank_find_file(&engine->bank, path) : EAR_NONE;
    if (file == EAR_NONE) {
        return 0;
    }
    return ear_loader_file_holders(engine->loader, file, holders, holders ? capacity : 0);
}
