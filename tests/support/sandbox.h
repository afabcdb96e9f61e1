/* A scratch folder for one test. Every function fails the test if it cannot do its job. */
#ifndef EAR_TESTS_SANDBOX_H
#define EAR_TESTS_SANDBOX_H

#include "support/unit.h"

#include <glib.h>

/* What a test program returns when the machine lacks something that it needs. */
#define EXIT_SKIPPED 77

typedef struct sandbox {
    char *folder;
    GPtrArray *owned; /* freed with the sandbox */
} sandbox;

/* A test whose state is a fresh sandbox. */
#define SANDBOX_TEST(test) cmocka_unit_test_setup_teardown(test, sandbox_set_up, sandbox_tear_down)
int sandbox_set_up(void **state);
int sandbox_tear_down(void **state);

/* Hands memory from g_malloc to the sandbox, and returns it. */
void *sandbox_keep(sandbox *box, void *memory);

const char *text_of(sandbox *box, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The full path of a name, whose folders now exist. */
const char *sandbox_path(sandbox *box, const char *name);

/* These two return the full path. */
const char *sandbox_write(sandbox *box, const char *name, const char *text);
const char *sandbox_write_bytes(sandbox *box, const char *name, const void *bytes, size_t length);

/* The file's bytes, and a NUL. `length` may be NULL. */
char *sandbox_read(sandbox *box, const char *name, size_t *length);

/* Runs a program in the folder, and returns its standard output. `words` end in NULL. */
char *sandbox_run(sandbox *box, const char *const *words);

void expect_text_at(const char *text, const char *part, const char *file, int line);
#define assert_contains(text, part) expect_text_at((text), (part), __FILE__, __LINE__)

#endif
