/* `earshot import`, which hands over to the importer that its first word names. */
#include "cli/subcommand.h"

#include <stdio.h>

/* Each one's word is "import KIND". */
static const subcommand *const IMPORTERS[] = {
    &IMPORT_ANGELICA_COMMAND,
    &IMPORT_CHART_COMMAND,
    &IMPORT_WWISE_COMMAND,
};

static void print_help(const subcommand *self) {
    printf("Usage: earshot %s KIND [ARGUMENTS]\n\n%s.\n\nKinds:\n", self->word, self->summary);
    for (size_t i = 0; i < G_N_ELEMENTS(IMPORTERS); i++) {
        printf("  %-9s %s\n", last_word_of(IMPORTERS[i]), IMPORTERS[i]->summary);
    }
    printf("\n%s\n\nExample:\n  %s\n", self->details, self->example);
}

static exit_status run(const subcommand *self, char **arguments) {
    const char *kind = arguments[1];
    if (!kind) {
        return bad_usage(self, "KIND is missing");
    }
    if (g_str_equal(kind, "--help") || g_str_equal(kind, "-h")) {
        print_help(self);
        return STATUS_SUCCESS;
    }
    const char *kinds[G_N_ELEMENTS(IMPORTERS) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(IMPORTERS); i++) {
        kinds[i] = last_word_of(IMPORTERS[i]);
        if (g_str_equal(kind, kinds[i])) {
            return IMPORTERS[i]->run(IMPORTERS[i], arguments + 1);
        }
    }
    g_autofree char *choices = g_strjoinv(", ", (char **)kinds);
    return bad_usage(self, "unknown KIND '%s'; it can import: %s", kind, choices);
}

const subcommand IMPORT_COMMAND = {
    .word = "import",
    .operands = {"KIND"},
    .summary = "Convert another tool's files",
    .details = "'earshot import KIND --help' describes one.",
    .example = "earshot import chart notes.mid -o song.yaml",
    .run = run,
    .kinds = IMPORTERS,
    .kind_count = G_N_ELEMENTS(IMPORTERS),
};
