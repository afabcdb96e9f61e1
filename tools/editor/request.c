#include "editor/request.h"

#include <stdlib.h>
#include <string.h>

bool request_unpack(editor_request *request, const char *format, ...) {
    json_error_t error;
    va_list arguments;
    va_start(arguments, format);
    bool fits = json_vunpack_ex(request->body, &error, 0, format, arguments) == 0;
    va_end(arguments);
    if (!fits) {
        request_fail(request, HTTP_BAD_REQUEST, "%s", error.text);
    }
    return fits;
}

static void answer(editor_request *request, const char *content_type, GBytes *bytes) {
    g_bytes_unref(request->reply);
    request->status = HTTP_OK;
    request->content_type = content_type;
    request->reply = bytes;
}

void request_reply(editor_request *request, json_t *data) {
    char *text = json_dumps(data, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(data);
    answer(request, "application/json",
           text ? g_bytes_new_with_free_func(text, strlen(text), free, text) : NULL);
}

void request_reply_bytes(editor_request *request, GBytes *bytes) {
    answer(request, "application/octet-stream", bytes);
}

void request_fail(editor_request *request, http_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    request_reply(request, json_pack("{s:o}", "error", json_text(message)));
    request->status = status;
}

void request_fail_with(editor_request *request, const GError *error) {
    http_status status = error->domain == EDITOR_ERROR ? (http_status)error->code : HTTP_REFUSED;
    request_fail(request, status, "%s", error->message);
}

json_t *json_text(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}
