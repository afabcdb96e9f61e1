/* A bank of one song with its unsaved cues. It is apart from the project's, so that a draft never
 * reaches a game, and costs the same however large the project is. Any thread. */
#ifndef EAR_TOOLS_EDITOR_TIMELINE_DRAFT_BANK_H
#define EAR_TOOLS_EDITOR_TIMELINE_DRAFT_BANK_H

#include "editor/timeline/arrangement.h"
#include "editor/timeline/chart.h"
#include "scene/audio.h"

/* Its events. The first two go on for DRAFT_LENGTH_S, so that a loop can end where the audio does.
 */
#define DRAFT_SONG "song"
#define DRAFT_REST "rest"
#define DRAFT_CLICK "click"
#define DRAFT_LENGTH_S 86400.0

/* What DRAFT_CLICK plays, for the engine's configuration. */
extern const ear_source_type CLICK_SOURCE;

/* A cue's index is its place among these chart_cue. NULL, with errors, on failure. */
audio_bank *draft_bank_new(const project_model *project, const arrangement *arranged,
                           const GArray *cues, diagnostics *list);

#endif
