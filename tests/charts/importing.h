/* Imports a chart in a sandbox, and reads the timeline back as a project would. */
#ifndef EAR_TESTS_IMPORTING_H
#define EAR_TESTS_IMPORTING_H

#include "support/sandbox.h"

typedef struct imported {
    const char *messages;
    const char *cues;   /* "AT[+LENGTH] KEY" in seconds, between "; ". NULL if it failed */
    const char *data;   /* each cue's, likewise */
    const char *tempos; /* "AT BPM METER", likewise */
    const char *beats;  /* the times of the first twelve, with a | before each bar */
} imported;

/* `track` may be NULL. These fail the test if a timeline is written that a project refuses. */
imported import_bytes(sandbox *box, const char *name, const void *bytes, size_t length,
                      const char *track);
imported import_text(sandbox *box, const char *name, const char *text, const char *track);

void expect_refused_at(imported result, const char *message, const char *file, int line);
#define assert_refused(result, message) expect_refused_at((result), (message), __FILE__, __LINE__)

#endif
