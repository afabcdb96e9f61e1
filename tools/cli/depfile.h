/* What a bank was made from, as a rule that Make, Ninja and CMake read. For the main thread. */
#ifndef EAR_TOOLS_DEPFILE_H
#define EAR_TOOLS_DEPFILE_H

#include "cook/cook.h"

/* Lists the YAML, the timelines, the audio, their folders, and each folder in which a new file
 * could change the bank. An input with punctuation in its path is listed by way of a link in
 * PATH.links/. False, with an error, if it cannot be written. */
bool depfile_write(const char *path, const char *bank_path, const cooked_project *project,
                   diagnostics *list);

#endif
