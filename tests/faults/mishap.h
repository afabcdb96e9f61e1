/* Runs some work in a child process that is cut short at a system call of the test's choosing. */
#ifndef EAR_TESTS_FAULTS_MISHAP_H
#define EAR_TESTS_FAULTS_MISHAP_H

#include "support/sandbox.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum mishap_kind {
    MISHAP_KILL,      /* SIGKILL, just before a call that changes a file or a folder */
    MISHAP_FULL_DISK, /* from a call that needs room on the disk onwards, all such calls fail */
} mishap_kind;

typedef struct mishap {
    mishap_kind kind;
    size_t call; /* from 1, over all threads */
} mishap;

#define MISHAP_NONE ((mishap){MISHAP_FULL_DISK, SIZE_MAX})

typedef struct mishap_outcome {
    bool has_struck; /* false if the work made too few calls */
    bool has_succeeded;
    const char *errors;
} mishap_outcome;

/* Returns the exit status, unless it replaces the process. */
typedef int (*mishap_work)(const void *user);

/* The child starts in `folder`. Fails the test if it crashes, or if a sanitizer speaks. */
mishap_outcome mishap_run(sandbox *box, const char *folder, mishap_work work, const void *user,
                          mishap plan);

#endif
