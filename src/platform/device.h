/* The sound device. Whether or not there is one, `pull` is called in real time at EAR_CLOCK_HZ, by
 * one thread at a time: a device that goes away is replaced by a silent clock until it is back. */
#ifndef EAR_PLATFORM_DEVICE_H
#define EAR_PLATFORM_DEVICE_H

#include "base/memory.h"

typedef struct ear_device ear_device;
typedef void (*ear_device_pull)(void *user, float *stereo, size_t frames);

/* Returns once the default device plays or has failed, or after 3 s. `pull` may be called before
 * that. The memory is the arena's. NULL only if memory or a thread could not be had. */
ear_device *ear_device_start(ear_arena *arena, ear_device_pull pull, void *user);

/* Fades out, and lets the device play what it holds. After this, `pull` is not called again. NULL
 * is ignored. */
void ear_device_stop(ear_device *device);

/* Any thread. Whether the sound is going to a real device. */
bool ear_device_is_open(const ear_device *device);

#endif
