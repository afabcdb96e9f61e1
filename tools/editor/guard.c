#include "editor/guard.h"

#include <glib.h>
#include <string.h>
#include <sys/random.h>

#define SCHEME "Bearer "

bool guard_make_token(guard_token *token) {
    uint8_t bytes[GUARD_TOKEN_LENGTH / 2];
    if (getentropy(bytes, sizeof bytes) != 0) {
        return false;
    }
    for (size_t i = 0; i < sizeof bytes; i++) {
        g_snprintf(token->text + 2 * i, 3, "%02x", bytes[i]);
    }
    return true;
}

/* Browsers leave out port 80. */
static bool is_host(const char *host, const char *name, uint16_t port) {
    g_autofree char *with_port = g_strdup_printf("%s:%u", name, port);
    return g_ascii_strcasecmp(host, with_port) == 0 ||
           (port == 80 && g_ascii_strcasecmp(host, name) == 0);
}

bool guard_is_own_site(const char *host, const char *origin, uint16_t port) {
    if (!host || !(is_host(host, "127.0.0.1", port) || is_host(host, "localhost", port))) {
        return false;
    }
    g_autofree char *own_origin = g_strconcat("http://", host, NULL);
    return !origin || g_ascii_strcasecmp(origin, own_origin) == 0;
}

bool guard_has_token(const char *authorization, const guard_token *token) {
    if (!authorization || !g_str_has_prefix(authorization, SCHEME) ||
        strlen(authorization) != strlen(SCHEME) + GUARD_TOKEN_LENGTH) {
        return false;
    }
    const char *given = authorization + strlen(SCHEME);
    volatile unsigned difference = 0;
    for (size_t i = 0; i < GUARD_TOKEN_LENGTH; i++) {
        difference |= (unsigned)(given[i] ^ token->text[i]);
    }
    return difference == 0;
}
