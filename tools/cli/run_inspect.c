#include "cli/inspect.h"
#include "cli/progress.h"
#include "cli/subcommand.h"

static exit_status run(const subcommand *self, char **arguments) {
    gboolean json = FALSE;
    g_auto(GStrv) load = NULL;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Write JSON instead of tables", NULL},
        LIST_OPTION("load", &load, "WHAT", "Cost an event, a group or SWITCH=VALUE; repeatable"),
        G_OPTION_ENTRY_NULL,
    };
    exit_status status = STATUS_SUCCESS;
    g_auto(GStrv) operands = read_arguments(self, arguments, options, &status);
    if (!operands) {
        return status;
    }
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(audio_bank) audio = open_with_progress(operands[0], list);
    inspect_options wanted = {.json = json, .load = (const char *const *)load};
    g_autofree char *text = audio ? inspect_text(&audio->tables, &wanted, list) : NULL;
    status = conclude(list);
    if (text) {
        fputs(text, stdout);
    }
    return status;
}

const subcommand INSPECT_COMMAND = {
    .word = "inspect",
    .operands = {"AUDIO"},
    .summary = "Show what a project or a bank holds, and what it costs in memory",
    .details = "AUDIO is a project's folder or a bank.",
    .example = "earshot inspect sounds --load footstep --load surface=gravel",
    .run = run,
};
