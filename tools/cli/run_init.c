#include "cli/starter.h"
#include "cli/subcommand.h"

#include <stdio.h>

/* The path as a shell would need it typed. */
static char *typed(const char *path) {
    g_autofree char *safe = g_strconcat(path[0] == '-' ? "./" : "", path, NULL);
    bool is_plain = g_regex_match_simple("^[\\w./-]+\\z", safe, G_REGEX_RAW, 0);
    return is_plain ? g_steal_pointer(&safe) : g_shell_quote(safe);
}

static void print_next_steps(const char *folder) {
    g_autofree char *scene_path = g_build_filename(folder, STARTER_SCENE, NULL);
    g_autofree char *project = typed(folder);
    g_autofree char *scene = typed(scene_path);
    fprintf(stderr, "Made a project in %s. Its earshot.yaml explains itself. Try:\n\n", project);
    fprintf(stderr, "  earshot play %s click\n", project);
    fprintf(stderr, "  earshot play %s %s\n", project, scene);
    fprintf(stderr, "  earshot render %s %s -o demo.wav\n", project, scene);
    fprintf(stderr, "  earshot build %s -o audio.bank\n", project);
}

static exit_status run(const subcommand *self, char **arguments) {
    exit_status status = STATUS_SUCCESS;
    g_auto(GStrv) operands = read_arguments(self, arguments, NO_OPTIONS, &status);
    if (!operands) {
        return status;
    }
    g_autoptr(diagnostics) list = diagnostics_new();
    if (starter_write(operands[0], list)) {
        print_next_steps(operands[0]);
    }
    return conclude(list);
}

const subcommand INIT_COMMAND = {
    .word = "init",
    .operands = {"DIR"},
    .summary = "Make a small project that plays",
    .details = "DIR is made if need be. If a file would be overwritten, nothing is written.",
    .example = "earshot init sounds",
    .run = run,
};
