/* Two threads. The supervisor opens, watches and closes streams, any of which can block for long.
 * The clock only keeps time. Waits are counted in ticks, not read from the wall clock, so that a
 * process that stood still does not blame its device. */
#include "platform/device.h"

#include "base/clock.h"
#include "base/maths.h"
#include "platform/driver.h"
#include "platform/relay.h"
#include "platform/thread.h"

#include <stdio.h>

#define TICKS_OF_MS(ms) ((ms) / (EAR_RELAY_TICK_US / 1000))

enum {
    /* A new stream fills its buffer at once, but may then take seconds to wake its device. */
    WARM_UP_BLOCKS = 4,
    START_TICKS = TICKS_OF_MS(3000),   /* the longest that the game waits for that */
    STALL_TICKS = TICKS_OF_MS(250),    /* with no block asked for, the clock takes over */
    GIVE_UP_TICKS = TICKS_OF_MS(3000), /* and the stream is replaced */
    DRAIN_TICKS = 2 + 2 * EAR_DEVICE_LATENCY_FRAMES / EAR_RELAY_TICK_FRAMES,
    LOOK_TICKS = TICKS_OF_MS(100),   /* between looks at the driver's stamp */
    SURVEY_TICKS = TICKS_OF_MS(500), /* between looks at its devices, while one plays */
    FIRST_RETRY_TICKS = TICKS_OF_MS(100),
    LAST_RETRY_TICKS = TICKS_OF_MS(600000),
};

typedef enum stream_end {
    NEVER_HEARD,
    LOST,
    MISPLACED,
} stream_end;

typedef struct device_id {
    char text[EAR_DEVICE_TEXT_BYTES];
} device_id;

struct ear_device {
    ear_driver driver;
    void (*heard)(void *user, int64_t frames);
    ear_relay relay;
    ear_thread *supervisor;
    ear_thread *clock;
    atomic_uint_least64_t blocks; /* that the open stream has asked for */
    atomic_bool failed;           /* the open stream has */
    atomic_bool tried;
    atomic_bool stopping;
    atomic_bool moving; /* from one device to another */
    atomic_bool has_new_choice;

    ear_mutex *mutex; /* over these two, and never held while the driver is called */
    device_id chosen;
    ear_device_info current;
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
static void supervise(void *user) {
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
        device->supervisor = ear_thread_start(arena, "earshot device", supervise, device);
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
