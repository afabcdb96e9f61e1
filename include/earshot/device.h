/* The sound devices, for EAR_OUTPUT_DEVICE. Sound goes to the chosen one while it is there, and to
 * the system's default while it is not. Each change after ear_create gives an EAR_NOTICE_DEVICE. */
#ifndef EARSHOT_DEVICE_H
#define EARSHOT_DEVICE_H

#include <earshot/types.h>

/* The room for an id or a name, its NUL included. */
#define EAR_DEVICE_TEXT_BYTES 256

typedef struct ear_device_info {
    char id[EAR_DEVICE_TEXT_BYTES];   /* the same from run to run, so it can go in the options */
    char name[EAR_DEVICE_TEXT_BYTES]; /* for the player, in UTF-8 */
    bool is_default;
} ear_device_info;

/* Fills in up to `capacity` devices, and returns how many there are: 0 with no sound system. Needs
 * no engine. It waits for the system's answer, so call it when a menu opens, not every frame. */
EAR_API size_t ear_list_devices(ear_device_info *devices, size_t capacity);

/* Chooses a device by its id, whether or not it is there now. NULL or "" follows the default. It
 * returns at once, and the sound moves soon after. Fails with EAR_ERROR_ARGUMENT if the id is too
 * long to be one, or the output is not EAR_OUTPUT_DEVICE. */
EAR_API ear_result ear_choose_device(ear_engine *engine, const char *id);

/* The device that sound is going to. False, and all zero, if there is none. */
EAR_API bool ear_get_device(ear_engine *engine, ear_device_info *device);

#endif
