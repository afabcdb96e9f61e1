#include "cli/overwrite.h"
#include "import/wwise/wwise.h"

static exit_status import(const subcommand *self, const wwise_options *options) {
    if (!options->project || options->project[0] == '\0') {
        return bad_usage(self, "-o PROJECT is missing");
    }
    if (!report_spares_files(self, options->json, options->project, "wwise")) {
        return STATUS_BAD_USAGE;
    }
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autofree char *summary = wwise_import(options, list);
    exit_status status = conclude(list);
    fputs(summary ? summary : "", stderr);
    return status;
}

static exit_status run(const subcommand *self, char **arguments) {
    g_autofree char *project = NULL;
    g_autofree char *json = NULL;
    gboolean force = FALSE;
    const GOptionEntry options[] = {
        TEXT_OPTION("output", 'o', &project, "PROJECT", "The project's folder"),
        TEXT_OPTION("json", 0, &json, "FILE", "Also write the report as JSON"),
        {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Overwrite files that you changed", NULL},
        G_OPTION_ENTRY_NULL,
    };
    exit_status status = STATUS_SUCCESS;
    g_auto(GStrv) operands = read_arguments(self, arguments, options, &status);
    return operands ? import(self, &(wwise_options){operands[0], project, json, force}) : status;
}

const subcommand IMPORT_WWISE_COMMAND = {
    .word = "import wwise",
    .operands = {"DIR"},
    .required_options = "-o PROJECT",
    .summary = "Turn a Wwise project into a project",
    .details =
        "DIR holds the .wproj. What is missing, damaged or has no counterpart is a warning,\n"
        "and the rest comes in.",
    .example = "earshot import wwise MyGame_WwiseProject -o sounds",
    .run = run,
};
