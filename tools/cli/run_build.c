#include "cli/build_outputs.h"
#include "cli/progress.h"
#include "cli/until_interrupted.h"
#include "editor/watcher.h"

typedef struct build_run {
    build_outputs *outputs;
    exit_status status; /* of the last build */
} build_run;

static void build(void *user) {
    build_run *run = user;
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(cooked_project) project = cook_with_progress(run->outputs->project, list);
    run->status = project ? outputs_refresh(run->outputs, project, list) : STATUS_BAD_INPUT;
    outputs_report(run->outputs, list);
}

static exit_status build_and_watch(build_run *run, const char *folder) {
    const char *const outputs[] = {run->outputs->bank, run->outputs->header, run->outputs->depfile,
                                   NULL};
    G_GNUC_UNUSED g_autoptr(watcher) watch = watcher_new(folder, outputs, build, run);
    build(run);
    if (run->status == STATUS_BAD_USAGE) {
        return run->status;
    }
    g_autofree char *message = g_strdup_printf("Watching %s; Ctrl-C ends it\n", folder);
    run_until_interrupted(message, stderr);
    return STATUS_SUCCESS;
}

static exit_status run(const subcommand *self, char **arguments) {
    g_auto(build_outputs) outputs = {.command = self};
    gboolean watches = FALSE;
    const GOptionEntry options[] = {
        TEXT_OPTION("output", 'o', &outputs.bank, "BANK", "The bank to write"),
        HEADER_OPTION(&outputs),
        TEXT_OPTION("depfile", 0, &outputs.depfile, "PATH",
                    "Also list the inputs, for Make or Ninja"),
        {"if-changed", 0, 0, G_OPTION_ARG_NONE, &outputs.keeps_same_bank,
         "Leave a bank that is up to date untouched", NULL},
        {"watch", 0, 0, G_OPTION_ARG_NONE, &watches, "Build again at each change", NULL},
        G_OPTION_ENTRY_NULL,
    };
    build_run builds = {&outputs, STATUS_SUCCESS};
    g_auto(GStrv) operands = read_arguments(self, arguments, options, &builds.status);
    if (!operands) {
        return builds.status;
    }
    outputs.project = operands[0];
    if (!outputs_settle(&outputs)) {
        return STATUS_BAD_USAGE;
    }
    g_autofree char *folder = audio_project_folder(operands[0]);
    if (watches && folder) {
        return build_and_watch(&builds, folder);
    }
    build(&builds);
    return builds.status;
}

const subcommand BUILD_COMMAND = {
    .word = "build",
    .operands = {"PROJECT"},
    .required_options = "-o BANK",
    .summary = "Cook a project into a bank, and a C header of its names",
    .details = "The bank is all that the game needs. Only audio that has changed is cooked again.",
    .example = "earshot build sounds -o audio.bank",
    .run = run,
};
