#include "platform/sound_system.h"

#include "platform/thread.h"

#include <objbase.h>

#define LOOK_NS INT64_C(2000000000)

const ear_sound_system *ear_sound_system_find(ear_arena *arena) {
    (void)arena;
    return NULL;
}

/* Trying to open a device starts nothing here, so it is itself the way to look. */
uint64_t ear_sound_system_stamp(const ear_sound_system *system) {
    (void)system;
    return (uint64_t)(ear_monotonic_ns() / LOOK_NS);
}

/* cubeb aborts on a thread without COM. A game's thread may already have the other kind of
 * apartment, which serves for listing devices, and is then left as it is. */
bool ear_sound_system_enter(void) {
    return SUCCEEDED(CoInitializeEx(NULL, COINIT_MULTITHREADED));
}

void ear_sound_system_leave(bool has_entered) {
    if (has_entered) {
        CoUninitialize();
    }
}
