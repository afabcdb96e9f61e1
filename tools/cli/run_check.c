#include "cli/progress.h"
#include "cli/subcommand.h"

static exit_status run(const subcommand *self, char **arguments) {
    exit_status status = STATUS_SUCCESS;
    g_auto(GStrv) operands = read_arguments(self, arguments, NO_OPTIONS, &status);
    if (!operands) {
        return status;
    }
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(cooked_project) project = cook_with_progress(operands[0], list);
    status = conclude(list);
    if (project) {
        cook_summary summary = cook_summarise(project);
        fprintf(stderr, "Checked %s: %zu event%s, %zu file%s, nothing wrong%s\n", operands[0],
                summary.events, plural(summary.events), summary.files, plural(summary.files),
                diagnostics_warning_count(list) > 0 ? " but the above" : "");
    }
    return status;
}

const subcommand CHECK_COMMAND = {
    .word = "check",
    .operands = {"PROJECT"},
    .summary = "List every error in a project",
    .details = "PROJECT is a folder with earshot.yaml. Its audio files are checked too.",
    .example = "earshot check sounds",
    .run = run,
};
