#include "project/syntax.h"

#include "common/text_file.h"

#include <string.h>

/* The first row that fits is given. `problem` is a part of libyaml's message, and `line` is a
 * regular expression for the line at fault. */
static const struct {
    const char *problem;
    const char *line;
    const char *advice;
} HINTS[] = {
    {"", "^ *\t", "YAML is indented with spaces, and this line has a tab"},
    {"", "^(<{7}|={7}|>{7})", "this is the mark of a merge conflict"},
    {"escape", "", "inside double quotes \\ starts an escape; write /, or use single quotes"},
    {"hexdecimal", "", "inside double quotes \\ starts an escape; write /, or use single quotes"},
    {"quoted scalar", "", "a quote is not closed"},
    {"scanning an alias", "", "text that starts with * needs quotes, as in \"*.wav\""},
    {"", "^[^\"'#]*\\{[^\\s:,{}]+\\}",
     "a path with { needs quotes at the start of a value, and inside { } or [ ], as in "
     "\"{surface}.wav\""},
    {"", "^```", "this is the fence of a Markdown block; delete the line"},
    {"cannot start any token", "", "text that starts with this character needs quotes"},
    {"expected ':'", "", "a key is followed by a colon and a space"},
    {"mapping values", "", "check the indentation; text that holds ': ' needs quotes"},
    {"flow", "", "close the bracket, or put text that holds { } [ ] or a comma in quotes"},
    {"block", "", "check the indentation, and put text that starts with { or [ in quotes"},
};

text_place place_of_mark(const char *path, yaml_mark_t mark) {
    return (text_place){path, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

/* A mark counts characters, not bytes. */
static const char *line_start(const char *text, yaml_mark_t mark) {
    glong offset = MIN((glong)(mark.index - mark.column), g_utf8_strlen(text, -1));
    return g_utf8_offset_to_pointer(text, offset);
}

static const char *advice_for(const char *problem, const char *line) {
    for (size_t i = 0; i < G_N_ELEMENTS(HINTS); i++) {
        if (strstr(problem, HINTS[i].problem) && g_regex_match_simple(HINTS[i].line, line, 0, 0)) {
            return HINTS[i].advice;
        }
    }
    return "this is not YAML";
}

/* What is left open is noticed only further on, and is best shown where it began. */
static yaml_mark_t mark_at_fault(const yaml_parser_t *parser, const char *problem) {
    bool left_open = strstr(problem, "expected ':'") || strstr(problem, "expected ','") ||
                     (strstr(problem, "quoted scalar") && strstr(problem, "unexpected"));
    return left_open && parser->context_mark.line < parser->problem_mark.line
               ? parser->context_mark
               : parser->problem_mark;
}

void diagnose_syntax(diagnostics *list, const yaml_parser_t *parser, const char *path,
                     const char *text) {
    g_autofree char *problem =
        g_strjoin(" ", parser->problem ? parser->problem : "out of memory", parser->context, NULL);
    if (parser->error == YAML_READER_ERROR) {
        diagnose_error(list, text_place_after(path, text, parser->problem_offset), "%s", problem);
        return;
    }
    yaml_mark_t mark = mark_at_fault(parser, problem);
    const char *start = line_start(text, mark);
    g_autofree char *line = g_strndup(start, strcspn(start, "\r\n"));
    /* It cannot be seen, and upsets the parser only on a later line. */
    const char *no_break = g_strstr_len(text, start + strlen(line) - text, ":\u00A0");
    if (no_break) {
        diagnose_error(list, text_place_after(path, text, (size_t)(no_break + 1 - text)),
                       "this is a no-break space, where YAML needs a plain one");
        return;
    }
    diagnose_error(list, place_of_mark(path, mark), "%s (%s)", advice_for(problem, line), problem);
}
