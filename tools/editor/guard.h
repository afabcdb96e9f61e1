/* Who may talk to the editor. Any page in the user's browser can send it requests, and so can other
 * users of the machine. Any thread. */
#ifndef EAR_TOOLS_EDITOR_GUARD_H
#define EAR_TOOLS_EDITOR_GUARD_H

#include <stdbool.h>
#include <stdint.h>

#define GUARD_TOKEN_LENGTH 32

typedef struct guard_token {
    char text[GUARD_TOKEN_LENGTH + 1];
} guard_token;

/* False if the system has no randomness to give. */
bool guard_make_token(guard_token *token);

/* Whether the Host header names this machine and port, which a rebound DNS name does not, and the
 * Origin, if there is one, is that same host. Either may be NULL. */
bool guard_is_own_site(const char *host, const char *origin, uint16_t port);

/* Whether an Authorization header, or NULL, has the token. Its time says nothing of the token. */
bool guard_has_token(const char *authorization, const guard_token *token);

#endif
