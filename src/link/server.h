/* The link's thread. It has all its memory from the start, and holds none of the engine's locks
 * while it waits for a client. */
#ifndef EAR_LINK_SERVER_H
#define EAR_LINK_SERVER_H

#include "link/protocol.h"
#include "link/socket.h"

#include <stdatomic.h>

#define EAR_LINK_CLIENTS 8

/* One that has yet to finish its line. */
typedef struct ear_client {
    ear_socket socket;
    int64_t deadline_ns;
    size_t length;
    char request[EAR_LINK_MAX_REQUEST_BYTES];
} ear_client;

typedef struct ear_server {
    ear_engine *engine;
    ear_link_address address;
    ear_socket listener;
    char *report;
    size_t report_capacity;
    _Atomic bool is_closing;
    ear_client clients[EAR_LINK_CLIENTS];
} ear_server;

/* `user` is the server. It returns soon after `is_closing` is set. */
void ear_server_run(void *user);

#endif
