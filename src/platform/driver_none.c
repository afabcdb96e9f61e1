#include "platform/driver.h"

ear_driver ear_system_driver(ear_arena *arena) {
    (void)arena;
    return (ear_driver){0};
}
