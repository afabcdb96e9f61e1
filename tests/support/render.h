/* Projects and scenes in a sandbox. All that these return is freed with it, and all but
 * run_earshot fail the test on any error. */
#ifndef EAR_TESTS_RENDER_H
#define EAR_TESTS_RENDER_H

#include "scene/render.h"
#include "support/sound.h"

#include <jansson.h>

typedef struct rendered {
    sound audio;
    json_t *trace; /* an array of the lines */
} rendered;

/* Renders the project at the sandbox's top, after writing `yaml` as its earshot.yaml unless that is
 * NULL. The scene's lines may be separated by `;`. */
rendered render_scene(sandbox *box, const char *yaml, const char *lines);
rendered render_scene_with(sandbox *box, const char *yaml, const char *lines,
                           render_options options);

/* The same for a bank or a project, and a scene file, at full paths. */
rendered render_paths(sandbox *box, const char *audio_path, const char *scene_path,
                      render_options options);

/* That field of each line of that type, joined by spaces: "0 480", or for arrays "[a,b] []". A
 * line that lacks the field gives "-". A NULL type takes every line. */
const char *trace_of(sandbox *box, rendered out, const char *type, const char *field);

/* Builds the project at the sandbox's top, with `yaml` as above. Returns the bank's full path. */
const char *build_bank(sandbox *box, const char *yaml);

typedef struct program_run {
    int status;
    const char *output;
    const char *errors;
} program_run;

/* Runs the real program in the sandbox's folder, with the arguments split as a shell would. It
 * calls pulse_isolate, so the only device is a server that the test has started. */
program_run run_earshot(sandbox *box, const char *arguments);

#endif
