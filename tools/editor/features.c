#include "editor/features.h"

const editor_feature *const EDITOR_FEATURES[] = {
    &CORE_FEATURE,
    &CATALOGUE_FEATURE,
    &AUDITION_FEATURE,
    &GAME_STATE_FEATURE,
    &VALUES_FEATURE,
    &TIMELINE_FEATURE,
    &PROFILER_FEATURE,
    NULL,
};
