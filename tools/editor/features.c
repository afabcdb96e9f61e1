#include "editor/features.h"

const editor_feature *const EDITOR_FEATURES[] = {
    &CORE_FEATURE,
    NULL,
};
