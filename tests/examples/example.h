/* The examples, as the build lays them out. */
#ifndef EAR_TESTS_EXAMPLE_H
#define EAR_TESTS_EXAMPLE_H

#include "support/render.h"

#define EXAMPLES EARSHOT_BINARY_DIR "/examples/"

/* These render an example's own scene, or lines of the test's, and allow no refusal or underrun. */
rendered render_example(sandbox *box, const char *name, const char *scene_name);
rendered render_example_lines(sandbox *box, const char *name, const char *lines);

/* As trace_of, but only of the lines whose `event` matches a pattern with `*`. */
const char *trace_of_event(sandbox *box, rendered out, const char *pattern, const char *type,
                           const char *field);

sound seconds_of(rendered out, double from_s, double to_s);
double level_db(rendered out, double from_s, double to_s);

/* What a program of the build prints. It must succeed, and can reach no sound device. */
const char *output_of(sandbox *box, const char *program, const char *argument);

#endif
