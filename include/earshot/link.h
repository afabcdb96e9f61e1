/* Letting the editor's profiler look at a running game. A game listens to nothing until it asks. */
#ifndef EARSHOT_LINK_H
#define EARSHOT_LINK_H

#include <earshot/types.h>

#define EAR_LINK_MIN_TOKEN 16
#define EAR_LINK_MAX_TOKEN 64

/* Zero for the defaults. */
typedef struct ear_link_options {
    const char *name;  /* UTF-8: what the editor lists it as. Default: "Game" */
    const char *token; /* 16 to 64 of A-Z, a-z, 0-9, - and _. Default: a random one */
    uint16_t port;     /* default: any that is free */
} ear_link_options;

typedef struct ear_link_address {
    uint16_t port;
    char token[EAR_LINK_MAX_TOKEN + 1];
} ear_link_address;

/* Starts a thread that listens on 127.0.0.1, and tells a client that shows the token what the
 * engine is doing. A client can change nothing. The port and the token are left in a file that only
 * this user can read, so that `earshot edit` lists the game. It lasts until ear_close_link or
 * ear_destroy. `options` and `address` may be NULL. Windows has no such file, so there it needs a
 * `token` or an `address`, for the game to pass on.
 *
 * Fails with EAR_ERROR_ARGUMENT (also if the link is open), _MEMORY or _LINK, and always with
 * EAR_ERROR_UNSUPPORTED in a library built with -DEARSHOT_LINK=OFF. */
EAR_API ear_result ear_open_link(ear_engine *engine, const ear_link_options *options,
                                 ear_link_address *address);

/* Stops listening, and waits for the thread. Without a link, or for NULL, it does nothing. */
EAR_API void ear_close_link(ear_engine *engine);

#endif
