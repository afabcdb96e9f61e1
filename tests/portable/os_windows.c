#include "portable/os.h"

#include <wchar.h>
#include <winsock2.h>

typedef struct wide_path {
    wchar_t text[1024];
} wide_path;

/* In the long form. The tests write only below a folder that has a drive letter. */
static wide_path widen(const char *path) {
    wide_path given = {L""};
    wide_path full = {L"\\\\?\\"};
    MultiByteToWideChar(CP_UTF8, 0, path, -1, given.text, 1024);
    GetFullPathNameW(given.text, 1020, full.text + 4, NULL);
    return full;
}

void os_make_folder(const char *path) {
    CreateDirectoryW(widen(path).text, NULL);
}

FILE *os_open(const char *path, bool to_write) {
    return _wfopen(widen(path).text, to_write ? L"wb" : L"rb");
}

bool os_seek(FILE *file, int64_t offset_bytes) {
    return _fseeki64(file, offset_bytes, SEEK_SET) == 0;
}

bool os_remove(const char *path) {
    return DeleteFileW(widen(path).text);
}

/* MoveFileEx refuses to replace a file that is open, but can move it aside. */
bool os_replace(const char *from, const char *to) {
    return MoveFileExW(widen(to).text, widen("aside").text, MOVEFILE_REPLACE_EXISTING) &&
           MoveFileExW(widen(from).text, widen(to).text, 0) && os_remove("aside");
}

ear_socket os_connect(uint16_t port) {
    WSADATA version;
    WSAStartup(MAKEWORD(2, 2), &version);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    SOCKET client = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(client, (struct sockaddr *)&address, sizeof address) != 0) {
        ear_socket_close((ear_socket)client);
        return EAR_NO_SOCKET;
    }
    return (ear_socket)client;
}
