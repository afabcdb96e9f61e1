#include "cli/subcommand.h"

static exit_status run(const subcommand *self, char **arguments) {
    (void)arguments;
    return bad_usage(self, "no format of chart can be read yet");
}

const subcommand IMPORT_CHART_COMMAND = {
    .word = "import chart",
    .operands = {"FILE"},
    .summary = "Turn a rhythm chart into a timeline",
    .run = run,
};
