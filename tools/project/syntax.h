/* Turns libyaml's complaints into advice. */
#ifndef EAR_TOOLS_SYNTAX_H
#define EAR_TOOLS_SYNTAX_H

#include "common/diagnostics.h"

#include <yaml.h>

text_place place_of_mark(const char *path, yaml_mark_t mark);

/* Reports why `parser` failed on `text`. */
void diagnose_syntax(diagnostics *list, const yaml_parser_t *parser, const char *path,
                     const char *text);

#endif
