#include "cli/overwrite.h"

#include <glib/gstdio.h>

/* Links are seen through, as far as the paths exist. */
static bool are_one_file(const char *left, const char *right) {
    GStatBuf a;
    GStatBuf b;
    bool left_exists = g_stat(left, &a) == 0;
    bool right_exists = g_stat(right, &b) == 0;
    if (left_exists || right_exists) {
        return left_exists && right_exists && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
    }
    g_autofree char *left_path = g_canonicalize_filename(left, NULL);
    g_autofree char *right_path = g_canonicalize_filename(right, NULL);
    g_autofree char *left_name = g_path_get_basename(left_path);
    g_autofree char *right_name = g_path_get_basename(right_path);
    g_autofree char *left_folder = g_path_get_dirname(left_path);
    g_autofree char *right_folder = g_path_get_dirname(right_path);
    return g_str_equal(left_name, right_name) && are_one_file(left_folder, right_folder);
}

bool spares_file(const subcommand *command, const char *output, const char *other,
                 const char *role) {
    if (output && output[0] == '\0') {
        bad_usage(command, "the path of an output is empty");
        return false;
    }
    if (output && are_one_file(output, other)) {
        bad_usage(command, "writing '%s' would overwrite %s", output, role);
        return false;
    }
    return true;
}

bool spares_project(const subcommand *command, const char *output, const char *folder,
                    const ear_bank *bank) {
    if (!output || !g_file_test(output, G_FILE_TEST_EXISTS)) {
        return true;
    }
    /* A bank does not list what its project includes, and no output is ever YAML. */
    if (g_regex_match_simple("\\.ya?ml$", output, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
        return spares_file(command, output, output, "a project's YAML");
    }
    for (uint32_t i = 0; i < bank->header->files.count; i++) {
        const char *name = ear_bank_text(bank, bank->files[i].path);
        g_autofree char *source = g_build_filename(folder, name, NULL);
        if (!spares_file(command, output, source, "one of the project's audio files")) {
            return false;
        }
    }
    return true;
}
