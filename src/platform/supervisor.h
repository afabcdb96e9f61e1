/* The state of a device, which has two threads. The supervisor opens, watches and closes streams,
 * any of which can block for long. The clock only keeps time. Waits are counted in ticks, not read
 * from the wall clock, so that a process that stood still does not blame its device. */
#ifndef EAR_PLATFORM_SUPERVISOR_H
#define EAR_PLATFORM_SUPERVISOR_H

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
    LOOK_TICKS = TICKS_OF_MS(100),   /* between looks at the driver's stamp */
    SURVEY_TICKS = TICKS_OF_MS(500), /* between looks at its devices, while one plays */
    FIRST_RETRY_TICKS = TICKS_OF_MS(100),
    LAST_RETRY_TICKS = TICKS_OF_MS(600000),
};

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

/* False once the device is being stopped. */
static inline bool sleep_a_tick(const ear_device *device) {
    if (!atomic_load(&device->stopping)) {
        ear_sleep_us(EAR_RELAY_TICK_US);
    }
    return !atomic_load(&device->stopping);
}

/* The supervisor's thread. `user` is the device. */
void ear_supervise(void *user);

#endif
