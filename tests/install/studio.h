/* A game's folder outside the checkout, with the files of docs/install.md. Every function fails the
 * test if it cannot do its job, and what it returns is freed with the sandbox. */
#ifndef EAR_TESTS_STUDIO_H
#define EAR_TESTS_STUDIO_H

#include "support/manual.h"

/* Runs lines of bash in the sandbox, all of which must succeed, and returns all that they print.
 * $SOURCE and $BUILD are Earshot's own folders. */
const char *shell(sandbox *box, const char *lines);

/* The page's block that holds this text. */
const char *install_block(sandbox *box, const char *text);

/* Makes game/, with the `earshot` on the PATH. `finding` replaces the page's find_package, unless
 * it is NULL, and `more` is added to the end of CMakeLists.txt. */
void studio_write_game(sandbox *box, const char *finding, const char *more);

/* The command goes to a folder and runs the game. Compares its sound with a render of game/sounds.
 */
void studio_expect_click(sandbox *box, const char *command);

#endif
