/* The game's side of the sound device. */
#include "engine/state.h"

#include <string.h>

size_t ear_list_devices(ear_device_info *devices, size_t capacity) {
    return ear_system_devices(devices, devices ? capacity : 0);
}

static void take_device(ear_clock *clock, const ear_device_info *device) {
    clock->device = *device;
    if (device->id[0]) {
        clock->calibrated_device = ear_id_of(device->id);
    }
}

bool ear_clock_start_device(ear_engine *engine) {
    ear_device_client client = {.user = engine,
                                .pull = ear_engine_pull,
                                .heard = ear_clock_note_heard,
                                .chosen_id = engine->config.device_id};
    engine->device = ear_device_start(&engine->arena, &client);
    if (engine->device) {
        ear_device_info first = ear_device_current(engine->device);
        take_device(&engine->clock, &first);
    }
    return engine->device != NULL;
}

void ear_clock_watch_device(ear_engine *engine) {
    if (!engine->device) {
        return;
    }
    ear_device_info current = ear_device_current(engine->device);
    if (strcmp(current.id, engine->clock.device.id) != 0) {
        ear_notice_record notice = ear_blank_notice(EAR_NOTICE_DEVICE, EAR_REASON_NONE);
        notice.frame = ear_gauge_read(&engine->mailbox, EAR_GAUGE_FRAME);
        notice.amount = current.id[0] ? ear_clock_keep_text(engine, current.id) : EAR_NONE;
        if (current.id[0] && notice.amount == EAR_NONE) {
            return; /* until there is memory for the id */
        }
        ear_engine_queue_notice(engine, &notice);
    }
    take_device(&engine->clock, &current);
}

ear_result ear_choose_device(ear_engine *engine, const char *id) {
    if (!engine || !engine->device || !ear_device_id_fits(id)) {
        return EAR_ERROR_ARGUMENT;
    }
    ear_device_choose(engine->device, id);
    return EAR_OK;
}

bool ear_get_device(ear_engine *engine, ear_device_info *device) {
    if (!device) {
        return false;
    }
    *device = (ear_device_info){0};
    if (engine) {
        ear_mutex_lock(engine->mutex);
        ear_engine_collect_notices(engine);
        *device = engine->clock.device;
        ear_mutex_unlock(engine->mutex);
    }
    return device->id[0] != '\0';
}
