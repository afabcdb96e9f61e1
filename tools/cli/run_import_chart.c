#include "cli/overwrite.h"
#include "import/chart/import.h"

#include <stdio.h>

static exit_status run(const subcommand *self, char **arguments) {
    g_autofree char *timeline_path = NULL;
    g_autofree char *track = NULL;
    gboolean force = FALSE;
    const GOptionEntry options[] = {
        TEXT_OPTION("output", 'o', &timeline_path, "TIMELINE", "The timeline to write"),
        TEXT_OPTION("track", 0, &track, "NAME", "The track or difficulty, by name or number"),
        {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Overwrite a timeline that was edited", NULL},
        G_OPTION_ENTRY_NULL,
    };
    exit_status status = STATUS_SUCCESS;
    g_auto(GStrv) operands = read_arguments(self, arguments, options, &status);
    if (!operands) {
        return status;
    }
    if (!timeline_path) {
        return bad_usage(self, "-o TIMELINE is missing");
    }
    if (!spares_file(self, timeline_path, operands[0], "the chart")) {
        return STATUS_BAD_USAGE;
    }
    g_autoptr(diagnostics) list = diagnostics_new();
    chart_summary summary;
    bool is_written =
        import_chart((chart_import){operands[0], timeline_path, track, force}, &summary, list);
    status = conclude(list);
    if (is_written) {
        fprintf(stderr, "Wrote %s: %zu cue%s, %zu tempo%s\n", timeline_path, summary.cues,
                plural(summary.cues), summary.tempos, plural(summary.tempos));
    }
    return status;
}

const subcommand IMPORT_CHART_COMMAND = {
    .word = "import chart",
    .operands = {"FILE"},
    .required_options = "-o TIMELINE",
    .summary = "Turn a rhythm chart into a timeline",
    .details = "FILE is MIDI, osu! (.osu), StepMania (.sm, .ssc), Clone Hero (.chart) or Audacity\n"
               "labels. Without --track it takes every track of MIDI, and the first of the others.",
    .example = "earshot import chart notes.mid -o music/song.yaml --track 'PART GUITAR'",
    .run = run,
};
