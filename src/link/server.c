#include "link/server.h"

#include "link/request.h"
#include "platform/thread.h"

#include <stdio.h>

enum {
    NAP_MS = 50,
    CENSUS_PATIENCE_MS = 250,
    CLIENT_PATIENCE_NS = 2000000000,
};

static void hang_up(ear_client *client) {
    ear_socket_close(client->socket);
    *client = (ear_client){.socket = EAR_NO_SOCKET};
}

static void send_report(ear_server *server, ear_socket peer, size_t length) {
    int64_t deadline_ns = ear_monotonic_ns() + CLIENT_PATIENCE_NS;
    size_t done = 0;
    while (done < length && !server->is_closing && ear_monotonic_ns() < deadline_ns) {
        ptrdiff_t sent = ear_socket_send(peer, server->report + done, length - done, NAP_MS);
        if (sent < 0) {
            return;
        }
        done += (size_t)sent;
    }
}

static void hear(ear_server *server, ear_client *client) {
    ptrdiff_t got = ear_socket_receive(client->socket, client->request + client->length,
                                       sizeof client->request - client->length);
    client->length += got > 0 ? (size_t)got : 0;
    ear_look look = {0};
    ear_request_kind kind =
        ear_request_read(client->request, client->length, server->address.token, &look);
    if (kind == EAR_REQUEST_LOOK) {
        send_report(server, client->socket,
                    ear_profile_look(server->engine, look, CENSUS_PATIENCE_MS, server->report,
                                     server->report_capacity));
    } else if (kind == EAR_REQUEST_OTHER_VERSION) {
        send_report(server, client->socket,
                    (size_t)snprintf(server->report, server->report_capacity, "earshot\t%d\nend\n",
                                     EAR_PROFILE_VERSION));
    }
    if (kind != EAR_REQUEST_UNFINISHED || got < 0 || ear_monotonic_ns() > client->deadline_ns) {
        hang_up(client);
    }
}

/* A newcomer takes a free place, or else the oldest, so that silent clients keep no one out. */
static void admit(ear_server *server) {
    ear_socket peer = ear_socket_accept(server->listener);
    if (peer == EAR_NO_SOCKET) {
        ear_sleep_us(NAP_MS * 1000); /* out of descriptors, the listener would stay ready */
        return;
    }
    ear_client *place = server->clients;
    for (size_t i = 1; i < EAR_LINK_CLIENTS; i++) {
        place = server->clients[i].deadline_ns < place->deadline_ns ? &server->clients[i] : place;
    }
    hang_up(place);
    *place = (ear_client){.socket = peer, .deadline_ns = ear_monotonic_ns() + CLIENT_PATIENCE_NS};
}

void ear_server_run(void *user) {
    ear_server *server = user;
    for (size_t i = 0; i < EAR_LINK_CLIENTS; i++) {
        server->clients[i].socket = EAR_NO_SOCKET;
    }
    while (!server->is_closing) {
        ear_socket sockets[1 + EAR_LINK_CLIENTS] = {server->listener};
        for (size_t i = 0; i < EAR_LINK_CLIENTS; i++) {
            sockets[1 + i] = server->clients[i].socket;
        }
        if (ear_sockets_await(sockets, 1 + EAR_LINK_CLIENTS, NAP_MS)) {
            admit(server);
        }
        for (size_t i = 0; i < EAR_LINK_CLIENTS && !server->is_closing; i++) {
            if (server->clients[i].socket != EAR_NO_SOCKET) {
                hear(server, &server->clients[i]);
            }
        }
    }
    for (size_t i = 0; i < EAR_LINK_CLIENTS; i++) {
        hang_up(&server->clients[i]);
    }
}
