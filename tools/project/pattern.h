/* A path that may hold `*` and `{switch}`, and how one name is matched against a part of it. */
#ifndef EAR_TOOLS_PATTERN_H
#define EAR_TOOLS_PATTERN_H

#include "project/switches.h"

#define MAX_PATH_SWITCHES 16

typedef enum token_kind {
    TOKEN_TEXT,
    TOKEN_STAR,
    TOKEN_SWITCH,
    TOKEN_END /* of a segment: the name of a folder or a file */
} token_kind;

typedef struct path_token {
    token_kind kind;
    file_name text; /* for TOKEN_END, the whole segment */
    uint32_t index; /* a star's among the stars; a switch's in `switches` */
} path_token;

typedef struct path_pattern {
    const char *start;                               /* the `../` that it starts with, if any */
    GArray *tokens;                                  /* path_token; the last is a TOKEN_END */
    const known_switch *switches[MAX_PATH_SWITCHES]; /* from left to right, each once */
    uint32_t switch_count;
    uint32_t star_count;
} path_pattern;

/* What the wildcards stand for, in the segments that are matched so far. */
typedef struct path_binding {
    const value_spelling *values[MAX_PATH_SWITCHES];
    const char *first_star; /* in a `composed` name */
    size_t first_star_bytes;
} path_binding;

typedef struct name_match {
    const path_pattern *pattern;
    const file_name *name;
    bool exact; /* letter case counts */
    path_binding binding;
    int64_t *steps_left; /* nothing matches once they are spent */
} name_match;

/* False if it is no path. */
bool pattern_parse(project_reader *reader, const doc_value *path, path_pattern *pattern);

/* Matches the segment that starts at `token`. Stars take as little as they can, and switches their
 * longest value, so that `wet_wood_1` goes to `wet_wood` and not to `wet`. */
bool pattern_match(name_match *match, const path_token *token);

#endif
