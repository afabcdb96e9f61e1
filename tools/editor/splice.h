/* The changes of text behind a patch. Each changes `text`, which is still as it was outlined. */
#ifndef EAR_TOOLS_EDITOR_SPLICE_H
#define EAR_TOOLS_EDITOR_SPLICE_H

#include "editor/outline.h"

/* Replaces a node with YAML that is fit for flow style. It may be an empty value. */
void splice_replace(GString *text, const outline_node *node, const char *yaml);

/* Adds "KEY: VALUE" to a map, in that map's style. */
void splice_add(GString *text, const outline_node *map, const char *entry);

/* Takes out the key at that index, and its value. False if a comment would go with them. */
bool splice_remove(GString *text, const outline_node *map, guint key_index);

/* Whether there may be a comment between two offsets. */
bool splice_spans_comment(const char *text, size_t start, size_t end);

#endif
