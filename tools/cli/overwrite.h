/* Keeps an output from replacing an input, or another output. Each check returns false after a
 * usage error, and passes an `output` that is NULL. For the main thread. */
#ifndef EAR_TOOLS_OVERWRITE_H
#define EAR_TOOLS_OVERWRITE_H

#include "cli/subcommand.h"
#include "scene/audio.h"
#include "scene/scene.h"

/* `role` says what the other path is, such as "the scene". Neither file need exist. */
bool spares_file(const subcommand *command, const char *output, const char *other,
                 const char *role);

/* Checks the YAML and the audio files of the project in `folder`, from which `bank` was cooked. */
bool spares_project(const subcommand *command, const char *output, const char *folder,
                    const ear_bank *bank);

/* For an import's report. Its inputs are whole folders, so it replaces only what could be an
 * earlier report, and nothing that the importer writes in its folder of the project. */
bool report_spares_files(const subcommand *command, const char *report, const char *project,
                         const char *importer);

/* As spares_project, for the files that a scene saves, but with an error at the scene's line.
 * `outputs` is NULL, or the other outputs up to a NULL. */
bool saves_spare_inputs(const scene *script, const audio_bank *audio, const char *const *outputs,
                        diagnostics *list);

#endif
