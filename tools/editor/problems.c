#include "editor/problems.h"

#include "editor/edition.h"
#include "editor/project_file.h"

#define MAX_PROBLEMS 200
#define MAX_QUOTED_CHARACTERS 120 /* on each side */

typedef struct problem_list {
    const char *folder;
    bool wants_errors;
    json_t *array;
    const char *quoted_path;
    char **quoted_lines; /* NULL if that file may not be read */
} problem_list;

static const char *line_at(problem_list *list, const char *path, uint32_t line) {
    if (g_strcmp0(path, list->quoted_path) != 0) {
        g_autoptr(project_file) file = project_file_read(list->folder, path, NULL);
        g_strfreev(list->quoted_lines);
        list->quoted_lines = file ? g_regex_split_simple("\r\n|\n|\r", file->text, 0, 0) : NULL;
        list->quoted_path = path;
    }
    bool has_line = list->quoted_lines && line <= g_strv_length(list->quoted_lines);
    return has_line ? list->quoted_lines[line - 1] : NULL;
}

static void quote(json_t *problem, const char *line, uint32_t column) {
    long length = g_utf8_strlen(line, -1);
    long at = CLAMP((long)column - 1, 0, length);
    g_autofree char *before = g_utf8_substring(line, MAX(at - MAX_QUOTED_CHARACTERS, 0), at);
    g_autofree char *after = g_utf8_substring(line, at, MIN(at + MAX_QUOTED_CHARACTERS, length));
    json_object_set_new(problem, "before", json_text(before));
    json_object_set_new(problem, "after", json_text(after));
}

static void add(void *user, text_place place, bool is_error, const char *message) {
    problem_list *list = user;
    if (is_error != list->wants_errors || json_array_size(list->array) == MAX_PROBLEMS) {
        return;
    }
    const char *path = path_in_project(list->folder, place.file);
    json_t *problem =
        json_pack("{s:b, s:o, s:i, s:i, s:o}", "isError", is_error, "file", json_text(path), "line",
                  (int)place.line, "column", (int)place.column, "message", json_text(message));
    const char *line = place.line > 0 ? line_at(list, path, place.line) : NULL;
    if (line) {
        quote(problem, line, place.column);
    }
    json_array_append_new(list->array, problem);
}

json_t *problems_as_json(const diagnostics *list, const char *folder) {
    problem_list problems = {.folder = folder, .wants_errors = true, .array = json_array()};
    diagnostics_visit(list, add, &problems);
    problems.wants_errors = false;
    diagnostics_visit(list, add, &problems);
    g_strfreev(problems.quoted_lines);
    return problems.array;
}
