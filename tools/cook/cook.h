/* From a project's folder to a bank. One thread at a time may use a cooked project. */
#ifndef EAR_TOOLS_COOK_H
#define EAR_TOOLS_COOK_H

#include "bank/bank.h"
#include "project/model.h"
#include "source/media.h"

typedef struct cooked_project cooked_project;

typedef struct cook_summary {
    size_t events;
    size_t files;
    size_t files_cooked; /* the rest came from the cache */
    uint64_t bank_bytes;
} cook_summary;

/* Reads the project, cooks its audio and lays out the tables. It finds every error that it can,
 * and returns NULL if `list` then holds any. The caller frees the result. */
cooked_project *cook_project(const char *folder, diagnostics *list, media_progress progress,
                             void *user);

/* Likewise for a project that has been read. It takes the model, which may be NULL. */
cooked_project *cook_model(project_model *model, diagnostics *list, media_progress progress,
                           void *user);

void cooked_project_free(cooked_project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cooked_project, cooked_project_free)

cook_summary cook_summarise(const cooked_project *project);

/* The bank's tables, which stay the project's. */
const ear_bank *cook_tables(const cooked_project *project);

/* Equal projects give equal bytes. False, with an error, if the media could not be read.
 * A failed write stops it early, and is left in ferror(to) for the caller to report. */
bool cook_write_bank(cooked_project *project, FILE *to, diagnostics *list);

/* The model, until it is taken. */
const project_model *cook_model_of(const cooked_project *project);

/* Hands the model over to the caller, who frees it after the cooked project. */
project_model *cook_take_model(cooked_project *project);

/* The C header of the project's names, for a file called `header_name`. The caller frees it. */
char *cook_header_text(const cooked_project *project, const char *header_name);

#endif
