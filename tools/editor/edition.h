/* A project as one build saw it. It never changes, so any thread may read it. */
#ifndef EAR_TOOLS_EDITOR_EDITION_H
#define EAR_TOOLS_EDITOR_EDITION_H

#include "scene/audio.h"

typedef struct project_edition {
    uint32_t number; /* 1, 2, 3 */
    project_model *model;
    audio_bank *audio; /* its `tables` are the bank's */
} project_edition;

/* How the command line cooks: it may show progress, and write the game's bank as well. */
typedef struct project_cook {
    cooked_project *(*run)(void *user, const char *folder, diagnostics *list);
    void (*conclude)(void *user, const diagnostics *list);
    void *user;
} project_cook;

/* NULL, with errors, if the project is faulty. The caller has the one reference. */
project_edition *edition_build(const char *folder, project_cook cook, diagnostics *list);

project_edition *edition_ref(project_edition *edition);
void edition_unref(project_edition *edition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(project_edition, edition_unref)

/* NULL if there is no such event. */
const model_event *edition_event(const project_edition *edition, const char *name);

/* The file of a place as a path in the project, or as it is if it lies elsewhere. */
const char *path_in_project(const char *folder, const char *file);

#endif
