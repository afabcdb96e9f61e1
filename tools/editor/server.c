#include "editor/server.h"

#include "editor/broadcast.h"
#include "editor/guard.h"
#include "editor/web_files.h"

#include <civetweb.h>
#include <stdatomic.h>
#include <string.h>

#define API_PREFIX "/api/"
#define HEARTBEAT_US 1000000 /* a page that has gone shows only when a write fails */

#define SAFE_HEADERS                                                                               \
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; "           \
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "                    \
    "frame-ancestors 'none'; require-trusted-types-for 'script'\r\n"                               \
    "Cross-Origin-Opener-Policy: same-origin\r\n"                                                  \
    "Cross-Origin-Resource-Policy: same-origin\r\n"                                                \
    "Referrer-Policy: no-referrer\r\n"                                                             \
    "X-Content-Type-Options: nosniff\r\n"                                                          \
    "Cache-Control: no-store\r\n"                                                                  \
    "Connection: close\r\n"

#define FIRST_USUAL_PORT 20000U
#define USUAL_PORTS 10000U

struct editor_server {
    editor_session *session;
    struct mg_context *context;
    guard_token token;
    guard_token ticket; /* buys the token, once */
    atomic_bool is_ticket_spent;
    _Atomic uint16_t port;
};

static void send_reply(struct mg_connection *connection, const editor_request *request) {
    gsize length = 0;
    const void *bytes = request->reply ? g_bytes_get_data(request->reply, &length) : "";
    mg_printf(connection,
              "HTTP/1.1 %d %s\r\n" SAFE_HEADERS "Content-Type: %s\r\nContent-Length: %zu\r\n\r\n",
              (int)request->status, mg_get_response_code_text(connection, (int)request->status),
              request->content_type, length);
    mg_write(connection, bytes, length);
}

/* True if it has answered, which lasts as long as the page listens. */
static bool stream_events(editor_server *server, struct mg_connection *connection,
                          editor_request *request) {
    broadcast *pages = session_broadcast(server->session);
    listener *page = broadcast_join(pages);
    if (!page) {
        request_fail(request, HTTP_UNAVAILABLE, "The editor is open in too many tabs.");
        return false;
    }
    bool is_open = mg_printf(connection, "HTTP/1.1 200 OK\r\n" SAFE_HEADERS
                                         "Content-Type: application/x-ndjson\r\n\r\n\n") > 0;
    while (is_open) {
        g_autofree char *lines = broadcast_wait(pages, page, HEARTBEAT_US);
        const char *text = lines && !*lines ? "\n" : lines;
        is_open = text && mg_write(connection, text, strlen(text)) == (int)strlen(text);
    }
    broadcast_leave(pages, page);
    return true;
}

static json_t *read_body(struct mg_connection *connection, editor_request *request) {
    long long length = mg_get_request_info(connection)->content_length;
    if (length < 0 || length > SERVER_MAX_BODY_BYTES) {
        request_fail(request, length < 0 ? HTTP_LENGTH_REQUIRED : HTTP_TOO_LARGE,
                     "A request must give its length, which may be %d bytes at most.",
                     SERVER_MAX_BODY_BYTES);
        return NULL;
    }
    g_autofree char *bytes = g_malloc((size_t)length + 1);
    bool is_whole = mg_read(connection, bytes, (size_t)length) == length;
    g_autoptr(json_t) body = is_whole ? json_loadb(bytes, (size_t)length, 0, NULL) : NULL;
    if (!json_is_object(body)) {
        request_fail(request, HTTP_BAD_REQUEST, "The request is not a JSON object.");
        return NULL;
    }
    return g_steal_pointer(&body);
}

static void find_file(const char *address, editor_request *request) {
    const char *path = g_str_equal(address, "/") ? "/index.html" : address;
    GBytes *bytes = web_file_bytes(path);
    if (bytes) {
        request_reply_bytes(request, bytes);
        request->content_type = web_file_type(path);
    } else {
        request_fail(request, HTTP_NOT_FOUND, "There is no such page.");
    }
}

static bool spends_ticket(editor_server *server, const char *authorization) {
    return guard_has_token(authorization, &server->ticket) &&
           !atomic_exchange(&server->is_ticket_spent, true);
}

/* True if the answer has been sent already. */
static bool answer(editor_server *server, struct mg_connection *connection,
                   editor_request *request) {
    const struct mg_request_info *info = mg_get_request_info(connection);
    const char *path = info->local_uri ? info->local_uri : "";
    const char *authorization = mg_get_header(connection, "Authorization");
    bool is_api = g_str_has_prefix(path, API_PREFIX);
    bool is_stream = g_str_equal(path, API_PREFIX "events");
    if (!guard_is_own_site(mg_get_header(connection, "Host"), mg_get_header(connection, "Origin"),
                           atomic_load(&server->port))) {
        request_fail(request, HTTP_FORBIDDEN, "Only the editor's own page may ask.");
    } else if (g_str_equal(path, API_PREFIX "token") && spends_ticket(server, authorization)) {
        request_reply(request, json_string(server->token.text));
    } else if (is_api && !guard_has_token(authorization, &server->token)) {
        request_fail(request, HTTP_UNAUTHORIZED, "Open the address that 'earshot edit' printed.");
    } else if (!g_str_equal(info->request_method, is_api && !is_stream ? "POST" : "GET")) {
        request_fail(request, HTTP_BAD_METHOD, "That method is not used here.");
    } else if (is_stream) {
        return stream_events(server, connection, request);
    } else if (!is_api) {
        find_file(path, request);
    } else if ((request->body = read_body(connection, request))) {
        session_handle(server->session, path + strlen(API_PREFIX), request);
    }
    return false;
}

/* This comes before all of civetweb's own handling, so it serves no file and grants no CORS. */
static int on_request(struct mg_connection *connection) {
    editor_request request = {.status = HTTP_OK};
    if (!answer(mg_get_user_data(mg_get_context(connection)), connection, &request)) {
        send_reply(connection, &request);
    }
    json_decref(request.body);
    g_bytes_unref(request.reply);
    return (int)request.status;
}

static int stay_quiet(const struct mg_connection *connection, const char *message) {
    (void)connection;
    (void)message;
    return 1;
}

static struct mg_context *listen_on(editor_server *server, uint16_t port) {
    g_autofree char *address = g_strdup_printf("127.0.0.1:%u", port);
    const char *options[] = {"listening_ports",    address, "num_threads", "32", "tcp_nodelay", "1",
                             "request_timeout_ms", "10000", NULL};
    const struct mg_callbacks callbacks = {.begin_request = on_request, .log_message = stay_quiet};
    return mg_start(&callbacks, server, options);
}

/* A browser keeps unsaved cues by port, so a project comes back to the same one if it can. */
static struct mg_context *listen_for_project(editor_server *server) {
    guint usual = FIRST_USUAL_PORT + g_str_hash(session_folder(server->session)) % USUAL_PORTS;
    struct mg_context *context = listen_on(server, (uint16_t)usual);
    return context ? context : listen_on(server, 0);
}

editor_server *server_start(editor_session *session, uint16_t port, diagnostics *list) {
    g_autofree editor_server *server = g_new0(editor_server, 1);
    server->session = session;
    if (!guard_make_token(&server->token) || !guard_make_token(&server->ticket)) {
        diagnose_error(list, (text_place){0}, "the system gives no random numbers for a token");
        return NULL;
    }
    json_object_seed(0); /* before there are threads */
    mg_init_library(0);
    server->context = port ? listen_on(server, port) : listen_for_project(server);
    if (!server->context) {
        mg_exit_library();
        diagnose_error(list, (text_place){0},
                       "cannot listen on 127.0.0.1:%u; without --port, a free port is found", port);
        return NULL;
    }
    struct mg_server_port listening = {0};
    mg_get_server_ports(server->context, 1, &listening);
    atomic_store(&server->port, (uint16_t)listening.port);
    return g_steal_pointer(&server);
}

void server_stop(editor_server *server) {
    broadcast_end(session_broadcast(server->session));
    mg_stop(server->context);
    mg_exit_library();
    g_free(server);
}

char *server_address(const editor_server *server) {
    return g_strdup_printf("http://127.0.0.1:%u/#token=%s", atomic_load(&server->port),
                           server->token.text);
}

char *server_single_use_address(const editor_server *server) {
    return g_strdup_printf("http://127.0.0.1:%u/#ticket=%s", atomic_load(&server->port),
                           server->ticket.text);
}
