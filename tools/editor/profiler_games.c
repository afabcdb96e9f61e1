#include "editor/profiler_games.h"

#include "link/listing_folder.h"
#include "link/protocol.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <sys/file.h>

enum {
    MOST_GAMES = 64,
    PATIENCE_S = 3,
    CHUNK_BYTES = 1 << 16,
};

static void free_game(void *user) {
    listed_game *game = user;
    g_free(game->token);
    g_free(game->name);
    g_free(game);
}

/* False unless a running game holds its lock. */
static bool read_listing(int folder, const char *name, char text[EAR_LISTING_MAX_BYTES]) {
    int file = openat(folder, name, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file < 0) {
        return false;
    }
    bool is_alive = flock(file, LOCK_SH | LOCK_NB) != 0;
    bool has_text = is_alive && read(file, text, EAR_LISTING_MAX_BYTES - 1) > 0;
    close(file);
    return has_text;
}

static void add_game(GPtrArray *games, int folder, const char *file) {
    char *suffix = NULL;
    guint64 port = g_ascii_strtoull(file, &suffix, 10);
    char text[EAR_LISTING_MAX_BYTES] = "";
    if (port == 0 || port > UINT16_MAX || !g_str_equal(suffix, EAR_LISTING_SUFFIX) ||
        !read_listing(folder, file, text)) {
        return;
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", 3);
    if (g_strv_length(lines) >= 2 && ear_link_token_is_valid(lines[0])) {
        listed_game *game = g_new(listed_game, 1);
        *game = (listed_game){(uint16_t)port, g_strdup(lines[0]), g_strdup(lines[1])};
        g_ptr_array_add(games, game);
    }
}

static int compare_ports(const void *a, const void *b) {
    return (*(listed_game *const *)a)->port - (*(listed_game *const *)b)->port;
}

GPtrArray *games_list(void) {
    GPtrArray *games = g_ptr_array_new_with_free_func(free_game);
    char path[EAR_LISTING_MAX_PATH_BYTES];
    int folder =
        ear_listing_folder(path) ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC | O_NOFOLLOW) : -1;
    if (folder < 0) {
        return games;
    }
    g_autoptr(GDir) files =
        ear_listing_folder_is_private(folder) ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *file = NULL;
         files && games->len < MOST_GAMES && (file = g_dir_read_name(files));) {
        add_game(games, folder, file);
    }
    close(folder);
    g_ptr_array_sort(games, compare_ports);
    return games;
}

/* A bare socket, because a GSocketClient would follow the system's proxy settings. */
static GSocket *ask(uint16_t port, const char *line) {
    g_autoptr(GInetAddress) loopback = g_inet_address_new_loopback(G_SOCKET_FAMILY_IPV4);
    g_autoptr(GSocketAddress) address = g_inet_socket_address_new(loopback, port);
    g_autoptr(GSocket) socket =
        g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
    if (!socket) {
        return NULL;
    }
    g_socket_set_timeout(socket, PATIENCE_S);
    bool is_sent = g_socket_connect(socket, address, NULL, NULL) &&
                   g_socket_send(socket, line, strlen(line), NULL, NULL) > 0;
    return is_sent ? g_steal_pointer(&socket) : NULL;
}

/* False if it ran out of time. It stops once there is more than any report could be. */
static bool read_answer(GSocket *socket, GString *answer) {
    gint64 deadline_us = g_get_monotonic_time() + PATIENCE_S * G_TIME_SPAN_SECOND;
    g_autofree char *chunk = g_malloc(CHUNK_BYTES);
    while (answer->len <= EAR_PROFILE_MAX_BYTES) {
        gint64 left_us = deadline_us - g_get_monotonic_time();
        if (left_us <= 0 || !g_socket_condition_timed_wait(socket, G_IO_IN, left_us, NULL, NULL)) {
            return false;
        }
        gssize got = g_socket_receive(socket, chunk, CHUNK_BYTES, NULL, NULL);
        if (got <= 0) {
            break;
        }
        g_string_append_len(answer, chunk, got);
    }
    return true;
}

static const char *fault_of(const GString *answer) {
    if (answer->len == 0) {
        return "The game did not take the token.";
    }
    if (answer->len > EAR_PROFILE_MAX_BYTES || !g_str_has_prefix(answer->str, "earshot\t") ||
        !g_str_has_suffix(answer->str, "\nend\n")) {
        return "What answered on that port did not give a whole report.";
    }
    if (!g_str_has_prefix(answer->str, "earshot\t" G_STRINGIFY(EAR_PROFILE_VERSION) "\t")) {
        return "The game has another version of Earshot. Use the editor that came with it.";
    }
    return NULL;
}

GBytes *game_look(uint16_t port, const char *token, ear_look look, GError **error) {
    g_autofree char *line =
        g_strdup_printf(EAR_LINK_GREETING "%s %d %u %" G_GUINT64_FORMAT " %u\n", token,
                        EAR_PROFILE_VERSION, look.parts, look.next_entry, look.next_file);
    g_autoptr(GSocket) socket = ask(port, line);
    if (!socket) {
        g_set_error_literal(error, EDITOR_ERROR, HTTP_NOT_FOUND, "The game has gone.");
        return NULL;
    }
    g_autoptr(GString) answer = g_string_new(NULL);
    const char *fault = read_answer(socket, answer)
                            ? fault_of(answer)
                            : "The game does not answer. It may be stopped in a debugger.";
    if (fault) {
        g_set_error_literal(error, EDITOR_ERROR, HTTP_REFUSED, fault);
        return NULL;
    }
    return g_string_free_to_bytes(g_steal_pointer(&answer));
}
