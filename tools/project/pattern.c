#include "project/pattern.h"

#include "project/values.h"

#include <string.h>

#define MAX_PATH_BYTES 1024

static const char *path_fault(const char *text) {
    if (strlen(text) > MAX_PATH_BYTES) {
        return "it is longer than 1,024 bytes";
    }
    for (const char *at = text; *at; at++) {
        if (g_ascii_iscntrl(*at)) {
            return "inside double quotes \\ starts an escape; write /, or use single quotes";
        }
    }
    bool has_drive =
        g_ascii_isalpha(text[0]) && text[1] == ':' && (text[2] == '/' || text[2] == '\\');
    if (text[0] == '/' || text[0] == '\\' || has_drive || g_str_has_prefix(text, "~/")) {
        return "it is absolute, and paths are relative to the project's folder";
    }
    return strstr(text, "**") ? "`*` stays within one folder; write `*/*` to go one deeper" : NULL;
}

/* Drops each `.`, and each `..` with the segment before it. Those that are left go to `start`. */
static GPtrArray *tidy_segments(char **parts, GString *start) {
    GPtrArray *segments = g_ptr_array_new();
    for (char **part = parts; *part; part++) {
        bool goes_up = strcmp(*part, "..") == 0;
        if (goes_up && segments->len > 0) {
            g_ptr_array_remove_index(segments, segments->len - 1);
        } else if (goes_up) {
            g_string_append(start, "../");
        } else if (**part && strcmp(*part, ".") != 0) {
            g_ptr_array_add(segments, *part);
        }
    }
    return segments;
}

/* The length of the `{name}` at the start of `text`, or 0. */
static size_t switch_length(const char *text) {
    size_t name_length = *text == '{' ? strcspn(text + 1, "{}") : 0;
    return name_length > 0 && text[name_length + 1] == '}' ? name_length + 2 : 0;
}

static bool add_switch(project_reader *reader, path_pattern *pattern, const char *name,
                       text_place place) {
    const known_switch *subject = switch_resolve(reader, name, place);
    if (!subject) {
        return false;
    }
    path_token token = {.kind = TOKEN_SWITCH};
    while (token.index < pattern->switch_count && pattern->switches[token.index] != subject) {
        token.index++;
    }
    if (token.index == MAX_PATH_SWITCHES) {
        diagnose_error(reader->list, place, "a path holds %d switches at most", MAX_PATH_SWITCHES);
        return false;
    }
    pattern->switches[token.index] = subject;
    pattern->switch_count = MAX(pattern->switch_count, token.index + 1);
    g_array_append_val(pattern->tokens, token);
    return true;
}

static void add_text(project_reader *reader, path_pattern *pattern, token_kind kind,
                     const char *text, size_t length) {
    g_autofree char *copy = g_strndup(text, length);
    path_token token = {.kind = kind, .text = file_name_of(reader->scratch, copy)};
    g_array_append_val(pattern->tokens, token);
}

static bool add_segment(project_reader *reader, path_pattern *pattern, const char *segment,
                        text_place place) {
    bool is_sound = true;
    for (const char *at = segment; *at;) {
        size_t length = switch_length(at);
        if (length > 0) {
            g_autofree char *name = g_strndup(at + 1, length - 2);
            is_sound = add_switch(reader, pattern, g_strstrip(name), place) && is_sound;
        } else if (*at == '*') {
            path_token star = {.kind = TOKEN_STAR, .index = pattern->star_count++};
            g_array_append_val(pattern->tokens, star);
            length = 1;
        } else {
            while (at[length] && at[length] != '*' && switch_length(at + length) == 0) {
                length++;
            }
            add_text(reader, pattern, TOKEN_TEXT, at, length);
        }
        at += length;
    }
    add_text(reader, pattern, TOKEN_END, segment, strlen(segment));
    return is_sound;
}

bool pattern_parse(project_reader *reader, const doc_value *path, path_pattern *pattern) {
    if (!expect_text(reader, path, "a path")) {
        return false;
    }
    const char *fault = path_fault(path->text);
    g_auto(GStrv) parts = g_strsplit_set(fault ? "" : path->text, "/\\", -1);
    g_autoptr(GString) start = g_string_new(NULL);
    g_autoptr(GPtrArray) segments = tidy_segments(parts, start);
    if (segments->len == 0) {
        diagnose_error(reader->list, path->place, "bad path '%s': %s", path->text,
                       fault ? fault : "it names no file");
        return false;
    }
    *pattern = (path_pattern){.start = arena_text(reader->scratch, start->str),
                              .tokens = arena_array(reader->scratch, sizeof(path_token))};
    bool is_sound = true;
    for (guint i = 0; i < segments->len; i++) {
        is_sound = add_segment(reader, pattern, segments->pdata[i], path->place) && is_sound;
    }
    return is_sound;
}

static bool match_from(name_match *match, const path_token *token, size_t at);

static const char *form_of(const name_match *match, const file_name *name) {
    return match->exact ? name->composed : name->folded;
}

static bool match_text(name_match *match, const file_name *text, const path_token *next,
                       size_t at) {
    return strncmp(form_of(match, match->name) + at, form_of(match, text), text->length) == 0 &&
           match_from(match, next, at + text->length);
}

static bool match_star(name_match *match, const path_token *star, size_t at) {
    const char *name = form_of(match, match->name);
    const path_token *next = star + 1;
    for (const char *end = name + at; *match->steps_left > 0; end = g_utf8_next_char(end)) {
        if (next->kind == TOKEN_TEXT && !(end = strstr(end, form_of(match, &next->text)))) {
            return false;
        }
        if (match_from(match, next, (size_t)(end - name))) {
            if (star->index == 0) {
                match->binding.first_star = match->name->composed + at;
                match->binding.first_star_bytes = (size_t)(end - name) - at;
            }
            return true;
        }
        if (!*end) {
            break;
        }
    }
    return false;
}

static const value_spelling *find_value(GHashTable *values, const char *text, size_t length) {
    char key[MAX_PATH_BYTES];
    g_strlcpy(key, text, MIN(length + 1, sizeof key));
    return g_hash_table_lookup(values, key);
}

static bool match_switch(name_match *match, const path_token *token, size_t at) {
    const value_spelling **value = &match->binding.values[token->index];
    if (*value) {
        return match_text(match, &(*value)->name, token + 1, at);
    }
    const known_switch *subject = match->pattern->switches[token->index];
    const file_name *name = match->name;
    for (size_t length = MIN(subject->longest_bytes, name->length - at); length > 0; length--) {
        *value = find_value(subject->by_composed, name->composed + at, length);
        if (!*value && !match->exact) {
            *value = find_value(subject->by_folded, name->folded + at, length);
        }
        if (*value && match_from(match, token + 1, at + length)) {
            return true;
        }
    }
    *value = NULL;
    return false;
}

static bool match_from(name_match *match, const path_token *token, size_t at) {
    if (--*match->steps_left <= 0) {
        return false;
    }
    switch (token->kind) {
    case TOKEN_TEXT:
        return match_text(match, &token->text, token + 1, at);
    case TOKEN_STAR:
        return match_star(match, token, at);
    case TOKEN_SWITCH:
        return match_switch(match, token, at);
    default:
        return at == match->name->length;
    }
}

bool pattern_match(name_match *match, const path_token *token) {
    return match_from(match, token, 0);
}
