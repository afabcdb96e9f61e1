/* Two threads. The supervisor opens, watches and closes streams, any of which can block for long.
 * The clock only keeps time. Waits are counted in ticks, not read from the wall clock, so that a
 * process that stood still does not blame its device. */
#include "platform/device.h"

#include "base/maths.h"
#include "platform/driver.h"
#include "platform/relay.h"
#include "platform/thread.h"

#define TICKS_OF_MS(ms) ((ms) / (EAR_RELAY_TICK_US / 1000))

enum {
    /* A new stream fills its buffer at once, but may then take seconds to wake its device. */
    WARM_UP_BLOCKS = 4,
    START_TICKS = TICKS_OF_MS(3000),   /* the longest that the game waits for that */
    STALL_TICKS = TICKS_OF_MS(250),    /* with no block asked for, the clock takes over */
    GIVE_UP_TICKS = TICKS_OF_MS(3000), /* and the stream is replaced */
    DRAIN_TICKS = 2 + 2 * EAR_DEVICE_LATENCY_FRAMES / EAR_RELAY_TICK_FRAMES,
    LOOK_TICKS = TICKS_OF_MS(100), /* between looks at the driver's stamp */
    FIRST_RETRY_TICKS = TICKS_OF_MS(100),
    LAST_RETRY_TICKS = TICKS_OF_MS(600000),
};

struct ear_device {
    ear_driver driver;
    ear_relay relay;
    ear_thread *supervisor;
    ear_thread *clock;
    atomic_uint_least64_t blocks; /* that the open stream has asked for */
    atomic_bool failed;           /* the open stream has */
    atomic_bool tried;
    atomic_bool stopping;
};

static void fill_stream(void *user, float *stereo, size_t frames) {
    ear_device *device = user;
    atomic_fetch_add(&device->blocks, 1);
    ear_relay_fill(&device->relay, stereo, frames);
}

static void fail_stream(void *user) {
    ear_device *device = user;
    atomic_store(&device->failed, true);
}

/* False once the device is being stopped. */
static bool sleep_a_tick(const ear_device *device) {
    if (!atomic_load(&device->stopping)) {
        ear_sleep_us(EAR_RELAY_TICK_US);
    }
    return !atomic_load(&device->stopping);
}

/* Gives the stream its turn for as long as it asks for blocks. Returns whether it ever had it. */
static bool watch_stream(ear_device *device) {
    bool was_heard = false;
    uint64_t blocks_seen = 0;
    int idle_ticks = 0;
    while (idle_ticks < GIVE_UP_TICKS && sleep_a_tick(device) && !atomic_load(&device->failed)) {
        uint64_t blocks = atomic_load(&device->blocks);
        idle_ticks = blocks == blocks_seen ? idle_ticks + 1 : 0;
        blocks_seen = blocks;
        bool flows = blocks >= WARM_UP_BLOCKS && idle_ticks < STALL_TICKS;
        atomic_store(&device->relay.audible, flows);
        was_heard = was_heard || flows;
    }
    return was_heard;
}

/* Closing a stream drops what it has buffered, which is the end of the last sound. */
static void drain_stream(ear_device *device) {
    atomic_store(&device->relay.closing, true);
    ear_sleep_us(DRAIN_TICKS * EAR_RELAY_TICK_US);
}

/* One stream, from its opening to its loss. Returns whether it was heard. */
static bool run_stream(ear_device *device) {
    const ear_stream_client client = {.user = device, .fill = fill_stream, .fail = fail_stream};
    atomic_store(&device->blocks, 0);
    atomic_store(&device->failed, false);
    if (!device->driver.open(device->driver.user, &client)) {
        return false;
    }
    bool was_heard = watch_stream(device);
    if (atomic_load(&device->stopping) && ear_device_is_open(device)) {
        drain_stream(device);
    }
    atomic_store(&device->relay.audible, false);
    device->driver.close(device->driver.user);
    return was_heard;
}

/* Returns true, early, if a device may have come. */
static bool wait_for_change(const ear_device *device, int64_t ticks) {
    uint64_t stamp = device->driver.stamp(device->driver.user);
    for (int64_t tick = 1; tick <= ticks && sleep_a_tick(device); tick++) {
        if (tick % LOOK_TICKS == 0 && device->driver.stamp(device->driver.user) != stamp) {
            return true;
        }
    }
    return false;
}

/* Each try may start a sound server, so tries grow rare until there is a reason for one. */
static void supervise(void *user) {
    ear_device *device = user;
    int64_t retry_ticks = FIRST_RETRY_TICKS;
    while (!atomic_load(&device->stopping)) {
        if (run_stream(device)) {
            retry_ticks = FIRST_RETRY_TICKS;
        }
        atomic_store(&device->tried, true);
        bool changed = wait_for_change(device, retry_ticks);
        retry_ticks = changed ? FIRST_RETRY_TICKS : ear_min(2 * retry_ticks, LAST_RETRY_TICKS);
    }
}

static void keep_time(void *user) {
    ear_device *device = user;
    int64_t before_ns = ear_monotonic_ns();
    while (sleep_a_tick(device)) {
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

ear_device *ear_device_start_with(ear_arena *arena, ear_driver driver, ear_device_pull pull,
                                  void *user) {
    ear_device *device = EAR_NEW(arena, ear_device, 1);
    if (!device) {
        return NULL;
    }
    device->driver = driver;
    device->relay.pull = pull;
    device->relay.user = user;
    if (driver.open) {
        device->supervisor = ear_thread_start(arena, "earshot device", supervise, device);
        if (!device->supervisor) {
            return NULL;
        }
        wait_for_first_try(device);
    }
    device->clock = ear_thread_start(arena, "earshot clock", keep_time, device);
    if (!device->clock) {
        ear_device_stop(device);
        return NULL;
    }
    return device;
}

ear_device *ear_device_start(ear_arena *arena, ear_device_pull pull, void *user) {
    ear_driver driver = ear_system_driver(arena);
    return arena->failed ? NULL : ear_device_start_with(arena, driver, pull, user);
}

void ear_device_stop(ear_device *device) {
    if (device) {
        atomic_store(&device->stopping, true);
        ear_thread_join(device->clock);
        ear_thread_join(device->supervisor);
    }
}

bool ear_device_is_open(const ear_device *device) {
    return atomic_load(&device->relay.audible);
}
