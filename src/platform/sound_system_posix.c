#include "platform/sound_system.h"

#include "platform/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct ear_sound_system {
    char server_socket[256]; /* PulseAudio's, which PipeWire serves too */
};

const ear_sound_system *ear_sound_system_find(ear_arena *arena) {
    ear_sound_system *system = EAR_NEW(arena, ear_sound_system, 1);
    const char *server = getenv("PULSE_SERVER");
    const char *runtime_folder = getenv("XDG_RUNTIME_DIR");
    if (system && server && strchr(server, '/')) {
        snprintf(system->server_socket, sizeof system->server_socket, "%s", strchr(server, '/'));
    } else if (system && runtime_folder) {
        snprintf(system->server_socket, sizeof system->server_socket, "%s/pulse/native",
                 runtime_folder);
    }
    return system;
}

uint64_t ear_sound_system_stamp(const ear_sound_system *system) {
    return ear_file_stamp("/dev/snd") + ear_file_stamp(system->server_socket);
}

bool ear_sound_system_enter(void) {
    return true;
}

void ear_sound_system_leave(bool has_entered) {
    (void)has_entered;
}
