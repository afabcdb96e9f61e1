#include "link/socket.h"

#include <limits.h>
#include <winsock2.h>

enum {
    BACKLOG = 16
};

/* Winsock counts its users, so each socket is one, and the game's own use is not disturbed. */
static bool start_winsock(void) {
    WSADATA version;
    return WSAStartup(MAKEWORD(2, 2), &version) == 0;
}

/* It never blocks, and the programs that the game starts do not inherit it. */
static ear_socket prepared(SOCKET made) {
    u_long on = 1;
    if (made == INVALID_SOCKET) {
        WSACleanup();
        return EAR_NO_SOCKET;
    }
    if (!SetHandleInformation((HANDLE)made, HANDLE_FLAG_INHERIT, 0) ||
        ioctlsocket(made, (long)FIONBIO, &on) != 0) {
        ear_socket_close((ear_socket)made);
        return EAR_NO_SOCKET;
    }
    return (ear_socket)made;
}

ear_socket ear_socket_listen(uint16_t *port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(*port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int bytes = sizeof address;
    const BOOL on = TRUE;
    ear_socket listener =
        start_winsock() ? prepared(socket(AF_INET, SOCK_STREAM, 0)) : EAR_NO_SOCKET;
    SOCKET handle = (SOCKET)listener;
    /* Without SO_EXCLUSIVEADDRUSE, another program could take the port, and be sent the token. */
    if (listener == EAR_NO_SOCKET ||
        setsockopt(handle, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, (const char *)&on, sizeof on) != 0 ||
        bind(handle, (struct sockaddr *)&address, bytes) != 0 || listen(handle, BACKLOG) != 0 ||
        getsockname(handle, (struct sockaddr *)&address, &bytes) != 0) {
        ear_socket_close(listener);
        return EAR_NO_SOCKET;
    }
    *port = ntohs(address.sin_port);
    return listener;
}

ear_socket ear_socket_accept(ear_socket listener) {
    return start_winsock() ? prepared(accept((SOCKET)listener, NULL, NULL)) : EAR_NO_SOCKET;
}

static int one_call(size_t bytes) {
    return bytes < INT_MAX ? (int)bytes : INT_MAX;
}

static ptrdiff_t outcome_of(int moved) {
    if (moved > 0) {
        return moved;
    }
    return moved < 0 && WSAGetLastError() == WSAEWOULDBLOCK ? 0 : -1;
}

ptrdiff_t ear_socket_receive(ear_socket peer, char *into, size_t capacity) {
    return outcome_of(recv((SOCKET)peer, into, one_call(capacity), 0));
}

ptrdiff_t ear_socket_send(ear_socket peer, const char *bytes, size_t length, int wait_ms) {
    WSAPoll(&(WSAPOLLFD){.fd = (SOCKET)peer, .events = POLLOUT}, 1, wait_ms);
    return outcome_of(send((SOCKET)peer, bytes, one_call(length), 0));
}

bool ear_sockets_await(const ear_socket *sockets, size_t count, int wait_ms) {
    WSAPOLLFD awaited[EAR_MAX_AWAITED_SOCKETS] = {0};
    ULONG used = 0;
    for (size_t i = 0; i < count; i++) {
        if (sockets[i] != EAR_NO_SOCKET) {
            awaited[used++] = (WSAPOLLFD){.fd = (SOCKET)sockets[i], .events = POLLIN};
        }
    }
    return used > 0 && WSAPoll(awaited, used, wait_ms) > 0 && sockets[0] != EAR_NO_SOCKET &&
           awaited[0].revents != 0;
}

void ear_socket_close(ear_socket socket) {
    if (socket != EAR_NO_SOCKET) {
        closesocket((SOCKET)socket);
        WSACleanup();
    }
}
