#include "platform/sound_system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

static uint64_t changed_at_ns(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
    return (uint64_t)status.st_ctim.tv_sec * 1000000000 + (uint64_t)status.st_ctim.tv_nsec;
}

uint64_t ear_sound_system_stamp(const ear_sound_system *system) {
    return changed_at_ns("/dev/snd") + changed_at_ns(system->server_socket);
}
