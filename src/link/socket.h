/* TCP on 127.0.0.1. Only the two that take a time ever wait. */
#ifndef EAR_LINK_SOCKET_H
#define EAR_LINK_SOCKET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
typedef intptr_t ear_socket;
#else
typedef int ear_socket;
#endif

#define EAR_NO_SOCKET (-1)
#define EAR_MAX_AWAITED_SOCKETS 16

/* These two give EAR_NO_SOCKET on failure. A port of 0 is replaced by a free one. */
ear_socket ear_socket_listen(uint16_t *port);
ear_socket ear_socket_accept(ear_socket listener);

/* These two give the bytes moved, which may be 0, or -1 once the other end has gone. */
ptrdiff_t ear_socket_receive(ear_socket peer, char *into, size_t capacity);
ptrdiff_t ear_socket_send(ear_socket peer, const char *bytes, size_t length, int wait_ms);

/* Waits for any of them to have something, and says whether the first has. These two ignore
 * EAR_NO_SOCKET. */
bool ear_sockets_await(const ear_socket *sockets, size_t count, int wait_ms);
void ear_socket_close(ear_socket socket);

#endif
