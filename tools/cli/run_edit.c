#include "cli/progress.h"
#include "cli/subcommand.h"
#include "editor/server.h"
#include "editor/watcher.h"

#include <glib-unix.h>

static cooked_project *cook(void *user, const char *folder, diagnostics *list) {
    (void)user;
    return cook_with_progress(folder, list);
}

static void print_problems(void *user, const diagnostics *list) {
    (void)user;
    conclude(list);
}

static void rebuild(void *user) {
    editor_session *session = *(editor_session **)user;
    session_lock(session);
    session_build(session);
    session_unlock(session);
}

static gboolean on_signal(void *loop) {
    g_main_loop_quit(loop);
    return G_SOURCE_CONTINUE;
}

static exit_status edit(const char *folder, uint16_t port, bool opens_browser) {
    g_autoptr(editor_session) session = NULL;
    g_autoptr(watcher) watch = watcher_new(folder, NULL, rebuild, &session);
    session = session_open((session_options){folder, {cook, print_problems, NULL}});
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(editor_server) server = server_start(session, port, list);
    if (!server) {
        return conclude(list);
    }
    g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);
    g_unix_signal_add(SIGINT, on_signal, loop);
    g_unix_signal_add(SIGTERM, on_signal, loop);
    g_autofree char *address = server_address(server);
    puts(address);
    fflush(stdout);
    if (opens_browser) {
        g_spawn_async(NULL, (char *[]){"xdg-open", address, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL,
                      NULL, NULL, NULL);
    }
    g_main_loop_run(loop);
    return STATUS_SUCCESS;
}

static exit_status run(const subcommand *self, char **arguments) {
    gboolean has_no_browser = FALSE;
    g_autofree char *port_text = NULL;
    const GOptionEntry options[] = {
        {"no-browser", 0, 0, G_OPTION_ARG_NONE, &has_no_browser, "Only print the address", NULL},
        TEXT_OPTION("port", 0, &port_text, "N", "The port to listen on (default: a free one)"),
        G_OPTION_ENTRY_NULL,
    };
    exit_status status = STATUS_SUCCESS;
    g_auto(GStrv) operands = read_arguments(self, arguments, options, &status);
    if (!operands) {
        return status;
    }
    uint64_t port = 0;
    if (!read_whole_number(self, "--port", port_text, 0, UINT16_MAX, &port)) {
        return STATUS_BAD_USAGE;
    }
    g_autofree char *given = audio_project_folder(operands[0]);
    g_autofree char *folder = given ? realpath(given, NULL) : NULL;
    if (!folder) {
        return STATUS_BAD_INPUT;
    }
    return edit(folder, (uint16_t)port, !has_no_browser);
}

const subcommand EDIT_COMMAND = {
    .word = "edit",
    .operands = {"PROJECT"},
    .summary = "Open the editor in the browser",
    .details = "It plays the project, and builds it again at each change. Ctrl-C ends it.",
    .example = "earshot edit sounds",
    .run = run,
};
