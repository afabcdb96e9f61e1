/* Reads projects in a sandbox, and writes their trees as text that a test can compare. */
#ifndef EAR_TESTS_READING_H
#define EAR_TESTS_READING_H

#include "project/model.h"
#include "support/sandbox.h"

typedef struct reading {
    project_model *model;
    const char *messages; /* without the sandbox's folder */
    size_t error_count;
    size_t warning_count;
} reading;

void reading_clear(reading *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reading, reading_clear)

/* Makes empty files. Spaces part their names. */
void touch(sandbox *box, const char *names);

reading read_folder(sandbox *box, const char *path);
reading read_text(sandbox *box, const char *yaml);

/* Fails the test on any error. */
reading read_sound(sandbox *box, const char *yaml);

/* Fails the test unless there is exactly one error, and the messages hold `part`. */
void expect_error(sandbox *box, const char *yaml, const char *part);

const model_event *event_named(const reading *result, const char *name);
const model_node *root_of(const reading *result, const char *event);
const model_node *child_of(const model_node *node, guint index);

/* Such as "surface(dirt=random(a.wav b.wav) other=silence)". */
const char *tree_of(sandbox *box, const reading *result, const char *event);

#endif
