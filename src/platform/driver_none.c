#include "platform/driver.h"

ear_driver ear_system_driver(ear_arena *arena) {
    (void)arena;
    return (ear_driver){0};
}

size_t ear_system_devices(ear_device_info *devices, size_t capacity) {
    (void)devices;
    (void)capacity;
    return 0;
}
