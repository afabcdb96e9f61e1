/* Everything that the page can ask for. */
#ifndef EAR_TOOLS_EDITOR_FEATURES_H
#define EAR_TOOLS_EDITOR_FEATURES_H

#include "editor/session.h"

extern const editor_feature CORE_FEATURE;
extern const editor_feature TIMELINE_FEATURE;
extern const editor_feature CATALOGUE_FEATURE;
extern const editor_feature AUDITION_FEATURE;
extern const editor_feature GAME_STATE_FEATURE;
extern const editor_feature VALUES_FEATURE;
extern const editor_feature PROFILER_FEATURE;

/* Up to a NULL. */
extern const editor_feature *const EDITOR_FEATURES[];

#endif
