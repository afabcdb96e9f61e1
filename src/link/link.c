/* Opening and closing the link. */
#include "engine/state.h"
#include "link/listing.h"
#include "link/server.h"

#include <stdio.h>

enum {
    TOKEN_BYTES = 16
};

typedef struct open_link {
    ear_arena arena;
    ear_server server;
    ear_listing listing;
    ear_thread *thread;
} open_link;

static void close_link(void *user) {
    open_link *link = user;
    ear_allocator allocator = link->arena.allocator;
    ear_listing_remove(&link->listing);
    link->server.is_closing = true;
    ear_thread_join(link->thread);
    ear_socket_close(link->server.listener);
    ear_arena_free(&link->arena);
    ear_free(&allocator, link);
}

static bool make_token(char token[EAR_LINK_MAX_TOKEN + 1]) {
    unsigned char bytes[TOKEN_BYTES];
    if (!ear_system_random(bytes, sizeof bytes)) {
        return false;
    }
    for (size_t i = 0; i < sizeof bytes; i++) {
        snprintf(token + 2 * i, 3, "%02x", bytes[i]);
    }
    return true;
}

/* A game that knows its token can pass it on some other way, and so can do without the listing. */
static bool listen_and_list(open_link *link, ear_link_options options, bool is_token_known) {
    ear_link_address *address = &link->server.address;
    if (options.token) {
        snprintf(address->token, sizeof address->token, "%s", options.token);
    } else if (!make_token(address->token)) {
        return false;
    }
    address->port = options.port;
    link->server.listener = ear_socket_listen(&address->port);
    return link->server.listener != EAR_NO_SOCKET &&
           (ear_listing_add(&link->listing, address, options.name ? options.name : "Game") ||
            is_token_known);
}

static ear_result start(open_link *link, ear_link_options options, bool is_token_known) {
    ear_server *server = &link->server;
    if (!ear_profile_start(server->engine)) {
        return EAR_ERROR_MEMORY;
    }
    server->report_capacity = ear_profile_report_bytes(server->engine);
    server->report = EAR_NEW(&link->arena, char, server->report_capacity);
    if (!server->report) {
        return EAR_ERROR_MEMORY;
    }
    if (!listen_and_list(link, options, is_token_known)) {
        return EAR_ERROR_LINK;
    }
    link->thread = ear_thread_start(&link->arena, "earshot link", ear_server_run, server);
    return link->thread ? EAR_OK : EAR_ERROR_MEMORY;
}

static bool attach(ear_engine *engine, open_link *link) {
    ear_mutex_lock(engine->mutex);
    bool is_free = !engine->link.close;
    if (is_free) {
        engine->link = (ear_attachment){link, close_link};
    }
    ear_mutex_unlock(engine->mutex);
    return is_free;
}

ear_result ear_open_link(ear_engine *engine, const ear_link_options *options,
                         ear_link_address *address) {
    ear_link_options chosen = options ? *options : (ear_link_options){0};
    if (!engine || (chosen.token && !ear_link_token_is_valid(chosen.token))) {
        return EAR_ERROR_ARGUMENT;
    }
    open_link *link = ear_allocate(&engine->config.allocator, 1, sizeof *link);
    if (!link) {
        return EAR_ERROR_MEMORY;
    }
    link->arena.allocator = engine->config.allocator;
    link->server.engine = engine;
    link->server.listener = EAR_NO_SOCKET;
    ear_result result = start(link, chosen, chosen.token || address);
    ear_link_address given = link->server.address;
    if (result == EAR_OK && !attach(engine, link)) {
        result = EAR_ERROR_ARGUMENT;
    }
    if (result != EAR_OK) {
        close_link(link);
    } else if (address) {
        *address = given;
    }
    return result;
}

void ear_close_link(ear_engine *engine) {
    if (engine) {
        ear_engine_close_link(engine);
    }
}
