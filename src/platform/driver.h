/* What device.c needs from the system's sound library. All of it may block, and is called from one
 * thread. */
#ifndef EAR_PLATFORM_DRIVER_H
#define EAR_PLATFORM_DRIVER_H

#include "platform/device.h"

/* The delay asked of a device: 40 ms. The sound library's thread has no real-time priority, so
 * this must cover the time that a busy game keeps it waiting. */
#define EAR_DEVICE_LATENCY_FRAMES 1920

/* A stream's calls back to its owner, from any thread. They never block. */
typedef struct ear_stream_client {
    void *user;
    ear_device_pull fill;
    void (*fail)(void *user);
} ear_stream_client;

typedef struct ear_driver {
    void *user;

    /* Starts stereo at EAR_CLOCK_HZ, whatever the device's own rate, on the chosen device or else
     * the default, and says which. At most one stream is open. NULL in a driver that can never have
     * a device. */
    bool (*open)(void *user, const ear_stream_client *client, const char *chosen_id,
                 ear_device_info *opened);

    /* How many of the open stream's frames have been heard. False if it cannot say. */
    bool (*position)(void *user, uint64_t *frames);

    /* Whether the open stream should give way to a new one, because the devices or the choice have
     * changed. */
    bool (*is_misplaced)(void *user, const char *chosen_id);

    /* After this the client is not called again. */
    void (*close)(void *user);

    /* A number that changes when a device may have come. Cheap, and with no side effects. */
    uint64_t (*stamp)(void *user);
} ear_driver;

/* The driver that this build has. Its memory is the arena's, whose `failed` the caller tests. */
ear_driver ear_system_driver(ear_arena *arena);

/* As ear_device_start, with any driver. */
ear_device *ear_device_start_with(ear_arena *arena, ear_driver driver,
                                  const ear_device_client *client);

#endif
