#include "portable/os.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <sys/stat.h>

void os_make_folder(const char *path) {
    mkdir(path, S_IRWXU);
}

FILE *os_open(const char *path, bool to_write) {
    return fopen(path, to_write ? "wb" : "rb");
}

bool os_seek(FILE *file, int64_t offset_bytes) {
    return fseeko(file, offset_bytes, SEEK_SET) == 0;
}

bool os_remove(const char *path) {
    return remove(path) == 0;
}

bool os_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

ear_socket os_connect(uint16_t port) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    ear_socket client = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(client, (struct sockaddr *)&address, sizeof address) != 0) {
        ear_socket_close(client);
        return EAR_NO_SOCKET;
    }
    return client;
}
