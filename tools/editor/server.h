/* The editor's web server, on the loopback interface only.
 *
 *   GET /PATH         A file of the page. These hold nothing of the user's, and need no token.
 *   POST /api/NAME    A route of a feature, with a JSON object.
 *   GET /api/token    The token, for the ticket of the single-use address.
 *   GET /api/events   What the session publishes: [TOPIC, DATA], one a line, without end. */
#ifndef EAR_TOOLS_EDITOR_SERVER_H
#define EAR_TOOLS_EDITOR_SERVER_H

#include "editor/session.h"

#define SERVER_MAX_BODY_BYTES (16 << 20)

typedef struct editor_server editor_server;

/* Port 0 takes the project's usual one, or else a free one. NULL, with an error, on failure. The
 * session must outlive it. */
editor_server *server_start(editor_session *session, uint16_t port, diagnostics *list);

/* Waits for the requests in hand. */
void server_stop(editor_server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(editor_server, server_stop)

/* The address to open. Its token is in the fragment, which a browser sends nowhere. The caller
 * frees it. */
char *server_address(const editor_server *server);

/* Likewise, for a browser's command line, which other users of the machine can read. */
char *server_single_use_address(const editor_server *server);

#endif
