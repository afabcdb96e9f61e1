#include "platform/device.h"

#include "platform/supervisor.h"

#include <stdio.h>

/* A server that hangs can take the supervisor with it, so the clock too looks out for a stall. */
static void keep_time(void *user) {
    ear_device *device = user;
    int64_t before_ns = ear_monotonic_ns();
    uint64_t blocks_seen = 0;
    int64_t idle_ticks = 0;
    while (sleep_a_tick(device)) {
        uint64_t blocks = atomic_load(&device->blocks);
        idle_ticks = blocks == blocks_seen ? idle_ticks + 1 : 0;
        blocks_seen = blocks;
        if (idle_ticks == STALL_TICKS + LOOK_TICKS) {
            atomic_store(&device->relay.audible, false);
        }
        int64_t now_ns = ear_monotonic_ns();
        ear_relay_tick(&device->relay, now_ns - before_ns);
        before_ns = now_ns;
    }
}

/* So that the game's first sound is not spent on the silent clock. */
static void wait_for_first_try(const ear_device *device) {
    for (int tick = 0; tick < START_TICKS; tick++) {
        if (atomic_load(&device->tried) || ear_device_is_open(device)) {
            return;
        }
        ear_sleep_us(EAR_RELAY_TICK_US);
    }
}

static bool start_threads(ear_device *device, ear_arena *arena) {
    if (device->driver.open) {
        device->supervisor = ear_thread_start(arena, "earshot device", ear_supervise, device);
        if (!device->supervisor) {
            return false;
        }
        wait_for_first_try(device);
    }
    device->clock = ear_thread_start(arena, "earshot clock", keep_time, device);
    return device->clock != NULL;
}

ear_device *ear_device_start_with(ear_arena *arena, ear_driver driver,
                                  const ear_device_client *client) {
    ear_device *device = EAR_NEW(arena, ear_device, 1);
    ear_mutex *mutex = device ? ear_mutex_create(arena) : NULL;
    if (!mutex) {
        return NULL;
    }
    device->mutex = mutex;
    device->driver = driver;
    device->heard = client->heard;
    device->relay.pull = client->pull;
    device->relay.user = client->user;
    ear_device_choose(device, client->chosen_id);
    if (!start_threads(device, arena)) {
        ear_device_stop(device);
        return NULL;
    }
    return device;
}

ear_device *ear_device_start(ear_arena *arena, const ear_device_client *client) {
    ear_driver driver = ear_system_driver(arena);
    return arena->failed ? NULL : ear_device_start_with(arena, driver, client);
}

void ear_device_stop(ear_device *device) {
    if (device) {
        atomic_store(&device->stopping, true);
        ear_thread_join(device->clock);
        ear_thread_join(device->supervisor);
        ear_mutex_destroy(device->mutex);
    }
}

bool ear_device_is_open(const ear_device *device) {
    return atomic_load(&device->relay.audible);
}

ear_device_info ear_device_current(ear_device *device) {
    ear_mutex_lock(device->mutex);
    bool has_one = ear_device_is_open(device) || atomic_load(&device->moving);
    ear_device_info current = has_one ? device->current : (ear_device_info){0};
    ear_mutex_unlock(device->mutex);
    return current;
}

void ear_device_choose(ear_device *device, const char *id) {
    ear_mutex_lock(device->mutex);
    snprintf(device->chosen.text, sizeof device->chosen.text, "%s", id ? id : "");
    ear_mutex_unlock(device->mutex);
    atomic_store(&device->has_new_choice, true);
}
