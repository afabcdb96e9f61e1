#include "link/socket.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    BACKLOG = 16
};

/* It never blocks, and the programs that the game starts do not inherit it. */
static ear_socket prepared(ear_socket socket) {
    if (socket >= 0 &&
        (fcntl(socket, F_SETFD, FD_CLOEXEC) != 0 || fcntl(socket, F_SETFL, O_NONBLOCK) != 0)) {
        close(socket);
        return EAR_NO_SOCKET;
    }
    return socket;
}

ear_socket ear_socket_listen(uint16_t *port) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t bytes = sizeof address;
    const int on = 1;
    ear_socket listener = prepared(socket(AF_INET, SOCK_STREAM, 0));
    /* Without SO_REUSEADDR, a game that starts again could not have its port for a minute. */
    if (listener == EAR_NO_SOCKET ||
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
        bind(listener, (struct sockaddr *)&address, bytes) != 0 || listen(listener, BACKLOG) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &bytes) != 0) {
        ear_socket_close(listener);
        return EAR_NO_SOCKET;
    }
    *port = ntohs(address.sin_port);
    return listener;
}

ear_socket ear_socket_accept(ear_socket listener) {
    return prepared(accept(listener, NULL, NULL));
}

static ptrdiff_t outcome_of(ssize_t moved) {
    if (moved > 0) {
        return moved;
    }
    return moved < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : -1;
}

ptrdiff_t ear_socket_receive(ear_socket peer, char *into, size_t capacity) {
    return outcome_of(recv(peer, into, capacity, 0));
}

ptrdiff_t ear_socket_send(ear_socket peer, const char *bytes, size_t length, int wait_ms) {
    poll(&(struct pollfd){.fd = peer, .events = POLLOUT}, 1, wait_ms);
    return outcome_of(send(peer, bytes, length, MSG_NOSIGNAL));
}

bool ear_sockets_await(const ear_socket *sockets, size_t count, int wait_ms) {
    struct pollfd awaited[EAR_MAX_AWAITED_SOCKETS];
    for (size_t i = 0; i < count; i++) {
        awaited[i] = (struct pollfd){.fd = sockets[i], .events = POLLIN};
    }
    return poll(awaited, (nfds_t)count, wait_ms) > 0 && count > 0 && awaited[0].revents != 0;
}

void ear_socket_close(ear_socket socket) {
    if (socket != EAR_NO_SOCKET) {
        close(socket);
    }
}
