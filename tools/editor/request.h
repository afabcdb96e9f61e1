/* A call from the page, and its answer. A route that gives no answer has answered `{}`. */
#ifndef EAR_TOOLS_EDITOR_REQUEST_H
#define EAR_TOOLS_EDITOR_REQUEST_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef enum http_status {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_BAD_METHOD = 405,
    HTTP_CONFLICT = 409, /* a file has changed since the page read it */
    HTTP_LENGTH_REQUIRED = 411,
    HTTP_TOO_LARGE = 413,
    HTTP_REFUSED = 422, /* understood, but it cannot be done */
    HTTP_UNAVAILABLE = 503,
} http_status;

typedef struct editor_request {
    struct editor_session *session;
    json_t *body; /* always an object */

    http_status status;
    const char *content_type;
    GBytes *reply; /* or NULL */
} editor_request;

/* json_unpack on the body. If that does not fit, it has answered the request and returns false. */
bool request_unpack(editor_request *request, const char *format, ...);

/* These take what they are given. The page gets bytes as an ArrayBuffer. */
void request_reply(editor_request *request, json_t *data);
void request_reply_bytes(editor_request *request, GBytes *bytes);

/* The page's call throws, with this message for the user. */
void request_fail(editor_request *request, http_status status, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* An error in this domain has an http_status as its code. */
#define EDITOR_ERROR g_quark_from_static_string("earshot-editor")
void request_fail_with(editor_request *request, const GError *error);

/* A JSON string of any bytes, such as a file's name, or null for NULL. */
json_t *json_text(const char *text);

#endif
