/* A bar on standard error while audio files are cooked. For the main thread. */
#ifndef EAR_TOOLS_PROGRESS_H
#define EAR_TOOLS_PROGRESS_H

#include "scene/audio.h"

/* These are cook_project and audio_open, with the bar if standard error is a terminal. The first
 * also takes the path of a project's earshot.yaml. */
cooked_project *cook_with_progress(const char *path, diagnostics *list);
audio_bank *open_with_progress(const char *path, diagnostics *list);

#endif
