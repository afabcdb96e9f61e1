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

static bool is_yaml(const char *path) {
    return g_regex_match_simple("\\.ya?ml$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool report_spares_files(const subcommand *command, const char *report, const char *project,
                         const char *importer) {
    if (!report) {
        return true;
    }
    g_autofree char *manifest = g_build_filename(project, importer, "manifest.txt", NULL);
    g_autofree char *record = g_build_filename(project, importer, "record.json", NULL);
    const char *role = "a file of the project";
    if (!spares_file(command, report, is_yaml(report) ? report : manifest, role) ||
        !spares_file(command, report, record, role)) {
        return false;
    }
    g_autofree char *old = NULL;
    bool exists = g_file_test(report, G_FILE_TEST_IS_REGULAR) &&
                  !g_str_has_suffix(report, ".json") &&
                  g_file_get_contents(report, &old, NULL, NULL);
    if (exists && old[0] != '\0' && old[0] != '{') {
        bad_usage(command, "--json would overwrite '%s', which is not a report", report);
        return false;
    }
    return true;
}

/* What the output is to the project, or NULL if it is no part of it. */
static const char *role_in_project(const char *output, const char *folder, const ear_bank *bank) {
    if (!output || !g_file_test(output, G_FILE_TEST_EXISTS)) {
        return NULL;
    }
    /* A bank does not list what its project includes, and no output is ever YAML. */
    if (is_yaml(output)) {
        return "a project's YAML";
    }
    for (uint32_t i = 0; i < bank->header->files.count; i++) {
        const char *name = ear_bank_text(bank, bank->files[i].path);
        g_autofree char *source = g_build_filename(folder, name, NULL);
        if (are_one_file(output, source)) {
            return "one of the project's audio files";
        }
    }
    return NULL;
}

bool spares_project(const subcommand *command, const char *output, const char *folder,
                    const ear_bank *bank) {
    const char *role = role_in_project(output, folder, bank);
    return !role || spares_file(command, output, output, role);
}

static const char *role_of_save(const char *path, const scene *script, const audio_bank *audio,
                                const char *const *outputs) {
    for (; outputs && *outputs; outputs++) {
        if (are_one_file(path, *outputs)) {
            return "another output";
        }
    }
    if (are_one_file(path, script->place.file)) {
        return "the scene";
    }
    if (audio->is_project) {
        return role_in_project(path, audio->path, &audio->tables);
    }
    return are_one_file(path, audio->path) ? "the bank" : NULL;
}

bool saves_spare_inputs(const scene *script, const audio_bank *audio, const char *const *outputs,
                        diagnostics *list) {
    bool are_spared = true;
    for (guint i = 0; i < script->commands->len; i++) {
        const scene_command *command = scene_command_at(script, i);
        const char *role = command->data.type == EAR_COMMAND_SAVE
                               ? role_of_save(command->file.text, script, audio, outputs)
                               : NULL;
        if (role) {
            diagnose_error(list, command->file.place, "saving to '%s' would overwrite %s",
                           command->file.text, role);
            are_spared = false;
        }
    }
    return are_spared;
}
