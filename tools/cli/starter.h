/* The project that `earshot init` makes. */
#ifndef EAR_TOOLS_STARTER_H
#define EAR_TOOLS_STARTER_H

#include "common/diagnostics.h"

#define STARTER_SCENE "demo.scene"

/* Writes all of its files, or none and an error. It never replaces a file. Any thread. */
bool starter_write(const char *folder, diagnostics *list);

#endif
