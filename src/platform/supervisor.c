#include "platform/supervisor.h"

#include "base/clock.h"
#include "base/maths.h"

typedef enum stream_end {
    NEVER_HEARD,
    LOST,
    MISPLACED,
} stream_end;

static void fill_stream(void *user, float *stereo, size_t frames) {
    ear_device *device = user;
    atomic_fetch_add(&device->blocks, 1);
    ear_relay_fill(&device->relay, stereo, frames);
}

static void fail_stream(void *user) {
    ear_device *device = user;
    atomic_store(&device->failed, true);
}

static device_id chosen_id(ear_device *device) {
    ear_mutex_lock(device->mutex);
    device_id chosen = device->chosen;
    ear_mutex_unlock(device->mutex);
    return chosen;
}

static void give_turn(ear_device *device, const ear_device_info *opened) {
    ear_mutex_lock(device->mutex);
    device->current = *opened;
    atomic_store(&device->relay.audible, true);
    atomic_store(&device->moving, false);
    ear_mutex_unlock(device->mutex);
}

/* Asking for the position takes the sound library's lock, so the audio thread does not ask. */
static void report_position(ear_device *device) {
    int64_t origin = atomic_load(&device->relay.stream_origin);
    uint64_t frames = 0;
    if (device->heard && origin != EAR_NEVER &&
        device->driver.position(device->driver.user, &frames)) {
        device->heard(device->relay.user, origin + (int64_t)frames);
    }
}

static bool is_misplaced(ear_device *device, int64_t tick) {
    bool is_due = atomic_exchange(&device->has_new_choice, false) || tick % SURVEY_TICKS == 0;
    return is_due && device->driver.is_misplaced(device->driver.user, chosen_id(device).text);
}

/* Gives the stream its turn for as long as it asks for blocks, and is the right one. */
static stream_end watch_stream(ear_device *device, const ear_device_info *opened) {
    stream_end end = NEVER_HEARD;
    uint64_t blocks_seen = 0;
    int idle_ticks = 0;
    for (int64_t tick = 1;
         idle_ticks < GIVE_UP_TICKS && sleep_a_tick(device) && !atomic_load(&device->failed);
         tick++) {
        uint64_t blocks = atomic_load(&device->blocks);
        idle_ticks = blocks == blocks_seen ? idle_ticks + 1 : 0;
        blocks_seen = blocks;
        if (blocks < WARM_UP_BLOCKS || idle_ticks >= STALL_TICKS) {
            atomic_store(&device->relay.audible, false);
            continue;
        }
        end = LOST;
        give_turn(device, opened);
        report_position(device);
        if (is_misplaced(device, tick)) {
            return MISPLACED;
        }
    }
    return end;
}

/* Closing a stream drops what it has buffered, which is the end of the last sound. */
static void drain_stream(ear_device *device) {
    atomic_store(&device->relay.closing, true);
    ear_sleep_us(DRAIN_TICKS * EAR_RELAY_TICK_US);
}

/* One stream, from its opening to its loss. */
static stream_end run_stream(ear_device *device) {
    const ear_stream_client client = {.user = device, .fill = fill_stream, .fail = fail_stream};
    ear_device_info opened = {0};
    atomic_store(&device->blocks, 0);
    atomic_store(&device->failed, false);
    atomic_store(&device->has_new_choice, false);
    ear_relay_begin_stream(&device->relay);
    if (!device->driver.open(device->driver.user, &client, chosen_id(device).text, &opened)) {
        atomic_store(&device->moving, false);
        return NEVER_HEARD;
    }
    stream_end end = watch_stream(device, &opened);
    atomic_store(&device->moving, end == MISPLACED);
    if ((end == MISPLACED || atomic_load(&device->stopping)) && ear_device_is_open(device)) {
        drain_stream(device);
    }
    atomic_store(&device->relay.audible, false);
    device->driver.close(device->driver.user);
    return end;
}

/* Returns true, early, if a device may have come or been chosen. */
static bool wait_for_change(const ear_device *device, int64_t ticks) {
    uint64_t stamp = device->driver.stamp(device->driver.user);
    for (int64_t tick = 1; tick <= ticks && sleep_a_tick(device); tick++) {
        if (atomic_load(&device->has_new_choice) ||
            (tick % LOOK_TICKS == 0 && device->driver.stamp(device->driver.user) != stamp)) {
            return true;
        }
    }
    return false;
}

/* Each try may start a sound server, so tries grow rare until there is a reason for one. */
void ear_supervise(void *user) {
    ear_device *device = user;
    int64_t retry_ticks = FIRST_RETRY_TICKS;
    while (!atomic_load(&device->stopping)) {
        stream_end end = run_stream(device);
        if (end != NEVER_HEARD) {
            retry_ticks = FIRST_RETRY_TICKS;
        }
        atomic_store(&device->tried, true);
        bool changed = end == MISPLACED || wait_for_change(device, retry_ticks);
        retry_ticks = changed ? FIRST_RETRY_TICKS : ear_min(2 * retry_ticks, LAST_RETRY_TICKS);
    }
}
