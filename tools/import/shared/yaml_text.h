/* Pieces of YAML that read well and mean only what they were given. Any thread. */
#ifndef EAR_TOOLS_IMPORT_YAML_TEXT_H
#define EAR_TOOLS_IMPORT_YAML_TEXT_H

#include <glib.h>

/* Valid UTF-8 as a key or a value, within brackets or not. It is quoted only if it must be. */
void yaml_append_text(GString *yaml, const char *text);

/* The same, always in double quotes, and on one line. */
void yaml_append_quoted(GString *yaml, const char *text);

/* "# TEXT" and a line end. Nothing in the text, which is valid UTF-8, can end the comment. */
void yaml_append_comment(GString *yaml, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A finite number with its unit, to three decimals at most. */
void yaml_append_amount(GString *yaml, double amount, const char *unit);

/* "[LOW, HIGH]", or one amount if they would read the same. */
void yaml_append_range(GString *yaml, double low, double high, const char *unit);

#endif
