#include "cli/subcommand.h"
#include "common/output_file.h"
#include "project/json_schema.h"

static exit_status write_schema(const char *text, const char *path) {
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(output_file) file = output_file_open(path, list);
    if (file) {
        fputs(text, output_file_stream(file));
        output_file_commit(&file, 1, list);
    }
    return conclude(list);
}

static exit_status run(const subcommand *self, char **arguments) {
    g_autofree char *path = NULL;
    gboolean is_of_timeline = FALSE;
    const GOptionEntry options[] = {
        TEXT_OPTION("output", 'o', &path, "FILE", "Where to write it (default: standard output)"),
        {"timeline", 0, 0, G_OPTION_ARG_NONE, &is_of_timeline, "The schema of a timeline", NULL},
        G_OPTION_ENTRY_NULL,
    };
    exit_status status = STATUS_SUCCESS;
    g_auto(GStrv) operands = read_arguments(self, arguments, options, &status);
    if (!operands) {
        return status;
    }
    if (path && !g_regex_match_simple("\\.json$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
        return bad_usage(self, "-o takes a file whose name ends in .json, not '%s'", path);
    }
    g_autofree char *text = is_of_timeline ? json_schema_of_timeline() : json_schema_of_project();
    if (path) {
        return write_schema(text, path);
    }
    fputs(text, stdout);
    return STATUS_SUCCESS;
}

const subcommand SCHEMA_COMMAND = {
    .word = "schema",
    .summary = "Write the JSON Schema with which editors check a project",
    .details = "'earshot init' puts both schemas in a project. Write them again after an upgrade.",
    .example = "earshot schema -o sounds/earshot.schema.json",
    .run = run,
};
