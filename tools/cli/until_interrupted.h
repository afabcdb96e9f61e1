/* For the commands that go on until Ctrl-C. For the main thread. */
#ifndef EAR_TOOLS_UNTIL_INTERRUPTED_H
#define EAR_TOOLS_UNTIL_INTERRUPTED_H

#include <stdio.h>

/* Runs the default main context until SIGINT or SIGTERM. It prints `greeting` once those are
 * caught, so a script that has read it can end the program cleanly. */
void run_until_interrupted(const char *greeting, FILE *to);

#endif
