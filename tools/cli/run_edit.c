#include "cli/build_outputs.h"
#include "cli/progress.h"
#include "cli/until_interrupted.h"
#include "editor/server.h"
#include "editor/watcher.h"

#include <stdlib.h>
#include <unistd.h>

#define BROWSER_OPENER "xdg-open"

typedef struct edit_run {
    build_outputs *outputs; /* with no `bank` unless the game's is wanted */
    uint16_t port;
    bool opens_browser;
    editor_session *session;
    const watcher *watch;
    bool would_overwrite_source;
} edit_run;

/* The editor plays on even if the game's bank cannot be written. */
static cooked_project *cook(void *user, const char *folder, diagnostics *list) {
    edit_run *run = user;
    cooked_project *project = cook_with_progress(folder, list);
    if (project && run->outputs->bank) {
        run->would_overwrite_source =
            outputs_refresh(run->outputs, project, list) == STATUS_BAD_USAGE;
    }
    return project;
}

static void report(void *user, const diagnostics *list) {
    outputs_report(((edit_run *)user)->outputs, list);
}

static void rebuild(void *user) {
    const edit_run *run = user;
    g_auto(GStrv) paths = watcher_changed_paths(run->watch);
    session_take_changes(run->session, (const char *const *)paths);
}

/* So that Ctrl-C does not end the user's browser as well. */
static void leave_terminal(void *user) {
    (void)user;
    setsid();
}

static void open_browser(const editor_server *server) {
    g_autofree char *address = server_single_use_address(server);
    GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    if (!g_spawn_async(NULL, (char *[]){BROWSER_OPENER, address, NULL}, NULL, flags, leave_terminal,
                       NULL, NULL, NULL)) {
        fputs("There is no " BROWSER_OPENER ", so open this address yourself:\n", stderr);
    }
}

static exit_status edit(edit_run *run, const char *folder) {
    const char *const outputs[] = {run->outputs->bank, run->outputs->header, NULL};
    g_autoptr(watcher) watch = watcher_new(folder, outputs, rebuild, run);
    g_autoptr(editor_session) session =
        session_open((session_options){folder, {cook, report, run}});
    run->session = session;
    run->watch = watch;
    if (run->would_overwrite_source) {
        return STATUS_BAD_USAGE;
    }
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(editor_server) server = server_start(session, run->port, list);
    if (!server) {
        return conclude(list);
    }
    if (run->opens_browser) {
        open_browser(server);
    }
    g_autofree char *address = server_address(server);
    g_autofree char *line = g_strconcat(address, "\n", NULL);
    run_until_interrupted(line, stdout);
    return STATUS_SUCCESS;
}

/* A project with errors opens, but a folder that is no project does not. */
static exit_status find_and_edit(edit_run *run, const char *path) {
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(project_model) model = project_read(path, list);
    g_autofree char *folder = model ? realpath(model->folder, NULL) : NULL;
    g_clear_pointer(&model, project_model_free);
    return folder ? edit(run, folder) : conclude(list);
}

static exit_status run(const subcommand *self, char **arguments) {
    g_auto(build_outputs) outputs = {.command = self};
    gboolean has_no_browser = FALSE;
    g_autofree char *port_text = NULL;
    const GOptionEntry options[] = {
        {"no-browser", 0, 0, G_OPTION_ARG_NONE, &has_no_browser, "Only print the address", NULL},
        TEXT_OPTION("port", 0, &port_text, "N",
                    "The port to listen on (default: the project's own)"),
        TEXT_OPTION("output", 'o', &outputs.bank, "BANK", "Also keep the game's bank up to date"),
        HEADER_OPTION(&outputs),
        G_OPTION_ENTRY_NULL,
    };
    exit_status status = STATUS_SUCCESS;
    g_auto(GStrv) operands = read_arguments(self, arguments, options, &status);
    if (!operands) {
        return status;
    }
    outputs.project = operands[0];
    uint64_t port = 0;
    if (!read_whole_number(self, "--port", port_text, 0, UINT16_MAX, &port) ||
        ((outputs.bank || outputs.header) && !outputs_settle(&outputs))) {
        return STATUS_BAD_USAGE;
    }
    edit_run editing = {
        .outputs = &outputs, .port = (uint16_t)port, .opens_browser = !has_no_browser};
    return find_and_edit(&editing, operands[0]);
}

const subcommand EDIT_COMMAND = {
    .word = "edit",
    .operands = {"PROJECT"},
    .summary = "Open the editor in the browser",
    .details = "It plays the project, and builds it again at each change. Ctrl-C ends it.",
    .example = "earshot edit sounds -o audio.bank",
    .run = run,
};
