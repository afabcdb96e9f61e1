/* Plays a scene on the sound device, in real time. */
#ifndef EAR_TOOLS_AUDITION_H
#define EAR_TOOLS_AUDITION_H

#include "scene/audio.h"
#include "scene/scene.h"

typedef struct audition_options {
    uint64_t seed;
    const char *device_id; /* or NULL for the default */
    bool is_one_event;     /* then a loop plays on until it is interrupted, and a refusal fails */
    /* Waits a few milliseconds, and returns false if the user wants to stop. */
    bool (*wait)(void *user);
    void *user;
} audition_options;

/* Returns once the device has played the last of the sound. Messages go to `messages` as things
 * happen. False after an error, such as there being no device. */
bool audition(const audio_bank *audio, const scene *script, audition_options options,
              FILE *messages);

#endif
