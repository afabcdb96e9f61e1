/* The sound device. Whether or not there is one, `pull` is called in real time at EAR_CLOCK_HZ, by
 * one thread at a time: a device that goes away is replaced by a silent clock until it is back. */
#ifndef EAR_PLATFORM_DEVICE_H
#define EAR_PLATFORM_DEVICE_H

#include "base/memory.h"

#include <earshot/device.h>
#include <string.h>

typedef struct ear_device ear_device;
typedef void (*ear_device_pull)(void *user, float *stereo, size_t frames);

typedef struct ear_device_client {
    void *user;
    ear_device_pull pull;
    /* While a device plays, one thread, not the audio thread, says every few milliseconds how many
     * of all the frames pulled have been heard. It may be NULL. */
    void (*heard)(void *user, int64_t frames);
    const char *chosen_id; /* as for ear_device_choose */
} ear_device_client;

/* Returns once a device plays or has failed, or after 3 s. The client may be called before that.
 * The memory is the arena's. NULL only if memory or a thread could not be had. */
ear_device *ear_device_start(ear_arena *arena, const ear_device_client *client);

/* Fades out, and lets the device play what it holds. After this, the client is not called again.
 * NULL is ignored. */
void ear_device_stop(ear_device *device);

/* The rest are for any thread. */

/* Whether the sound is going to a real device. */
bool ear_device_is_open(const ear_device *device);

/* That device, or all zero. While the sound moves from one to another, it is still the first. */
ear_device_info ear_device_current(ear_device *device);

/* The id must fit. NULL or "" follows the default. */
void ear_device_choose(ear_device *device, const char *id);

static inline bool ear_device_id_fits(const char *id) {
    return !id || strlen(id) < EAR_DEVICE_TEXT_BYTES;
}

/* ear_list_devices. */
size_t ear_system_devices(ear_device_info *devices, size_t capacity);

#endif
