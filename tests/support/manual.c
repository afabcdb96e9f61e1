#include "support/manual.h"

const char *source_text(sandbox *box, const char *path) {
    g_autofree char *full_path = g_build_filename(EARSHOT_SOURCE_DIR, path, NULL);
    char *text = NULL;
    if (!g_file_get_contents(full_path, &text, NULL, NULL)) {
        fail_msg("cannot read %s", full_path);
    }
    return sandbox_keep(box, text);
}

const char *source_folder_text(sandbox *box, const char *folder) {
    g_autofree char *path = g_build_filename(EARSHOT_SOURCE_DIR, folder, NULL);
    g_autoptr(GDir) files = g_dir_open(path, 0, NULL);
    assert_non_null(files);
    GString *text = g_string_new("");
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *file = g_build_filename(folder, name, NULL);
        g_string_append(text, source_text(box, file));
    }
    return sandbox_keep(box, g_string_free(text, FALSE));
}

const char **matches_of(sandbox *box, const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *found = g_ptr_array_new();
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_ptr_array_add(found, sandbox_keep(box, g_match_info_fetch(match, 1)));
    }
    g_ptr_array_add(found, NULL);
    return sandbox_keep(box, g_ptr_array_free(found, FALSE));
}

const char **public_functions(sandbox *box) {
    const char **names =
        matches_of(box, "^EAR_API [^(;]*?(\\w+)\\(", source_folder_text(box, "include/earshot"));
    assert_true(g_strv_contains(names, "ear_create"));
    return names;
}

const fenced_block *blocks_of(sandbox *box, const char *markdown) {
    GArray *blocks = g_array_new(TRUE, FALSE, sizeof(fenced_block));
    for (const char **fence = matches_of(box, "(?s)^```(.*?)^```$", markdown); *fence; fence++) {
        size_t length = strcspn(*fence, "\n");
        fenced_block block = {sandbox_keep(box, g_strndup(*fence, length)), *fence + length + 1};
        g_array_append_val(blocks, block);
    }
    return sandbox_keep(box, g_array_free(blocks, FALSE));
}

const char *first_block(sandbox *box, const char *markdown, const char *language) {
    const fenced_block *block = blocks_of(box, markdown);
    while (block->text && !g_str_equal(block->language, language)) {
        block++;
    }
    assert_non_null(block->text);
    return block->text;
}

program_run run_example(sandbox *box, const char *line) {
    assert_true(g_str_has_prefix(line, "earshot "));
    program_run run = run_earshot(box, line + strlen("earshot "));
    if (run.status != 0 && !strstr(run.errors, "there is no sound device")) {
        fail_msg("%s\n%s", line, run.errors);
    }
    return run;
}
