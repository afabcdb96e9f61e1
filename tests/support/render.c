#include "support/render.h"

#include "support/keep.h"
#include "support/pulse.h"

#include <sys/wait.h>

/* A folder that no project's pattern looks into. */
#define SCRATCH ".scratch/"

static void fail_on_errors(sandbox *box, diagnostics *list) {
    const char *text = sandbox_keep(box, diagnostics_text(list));
    size_t errors = diagnostics_error_count(list);
    diagnostics_free(list);
    if (errors > 0) {
        fail_msg("\n%s", text);
    }
}

static void release_json(void *json) {
    json_decref(json);
}

static void free_with_attachments(void *memory) {
    g_dataset_destroy(memory);
    g_free(memory);
}

/* A sandbox keeps plain memory, so the JSON is attached to a byte of that. */
static json_t *keep_json(sandbox *box, json_t *json) {
    g_ptr_array_set_free_func(box->owned, free_with_attachments);
    g_dataset_set_data_full(sandbox_keep(box, g_malloc(1)), "json", json, release_json);
    return json;
}

static json_t *read_trace(sandbox *box, const char *name) {
    json_t *lines = keep_json(box, json_array());
    for (char *line = sandbox_read(box, name, NULL); *line;) {
        size_t length = strcspn(line, "\n");
        assert_int_equal(line[length], '\n');
        assert_int_equal(json_array_append_new(lines, json_loadb(line, length, 0, NULL)), 0);
        line += length + 1;
    }
    return lines;
}

rendered render_paths(sandbox *box, const char *audio_path, const char *scene_path,
                      render_options options) {
    const char *wav_path = sandbox_path(box, SCRATCH "render.out");
    diagnostics *list = diagnostics_new();
    audio_bank *audio = audio_open(audio_path, list, NULL, NULL);
    scene *script = audio ? scene_read(scene_path, &audio->tables, list) : NULL;
    bool is_done = script && render_to_files(audio, script, options, wav_path,
                                             sandbox_path(box, SCRATCH "trace.jsonl"), list);
    sound heard = {0};
    if (is_done) {
        heard = sound_load(box, wav_path);
        keep_scene(audio, script, options, heard.frames);
    }
    scene_free(script);
    audio_free(audio);
    fail_on_errors(box, list);
    assert_true(is_done);
    return (rendered){heard, read_trace(box, SCRATCH "trace.jsonl")};
}

rendered render_scene_with(sandbox *box, const char *yaml, const char *lines,
                           render_options options) {
    if (yaml) {
        sandbox_write(box, "earshot.yaml", yaml);
    }
    const char *text = g_strdelimit(sandbox_keep(box, g_strdup(lines)), ";", '\n');
    return render_paths(box, box->folder, sandbox_write(box, SCRATCH "test.scene", text), options);
}

rendered render_scene(sandbox *box, const char *yaml, const char *lines) {
    return render_scene_with(box, yaml, lines, (render_options){0});
}

static void append_value(GString *text, const json_t *value) {
    if (json_is_array(value)) {
        g_string_append_c(text, '[');
        for (size_t i = 0; i < json_array_size(value); i++) {
            g_string_append(text, i > 0 ? "," : "");
            append_value(text, json_array_get(value, i));
        }
        g_string_append_c(text, ']');
    } else if (json_is_integer(value)) {
        g_string_append_printf(text, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else {
        g_string_append(text, json_is_string(value) ? json_string_value(value) : "-");
    }
}

const char *trace_of(sandbox *box, rendered out, const char *type, const char *field) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(out.trace); i++) {
        const json_t *line = json_array_get(out.trace, i);
        if (!type || g_strcmp0(json_string_value(json_object_get(line, "type")), type) == 0) {
            g_string_append(text, text->len > 0 ? " " : "");
            append_value(text, json_object_get(line, field));
        }
    }
    return sandbox_keep(box, g_string_free(text, FALSE));
}

const char *build_bank(sandbox *box, const char *yaml) {
    if (yaml) {
        sandbox_write(box, "earshot.yaml", yaml);
    }
    const char *path = sandbox_path(box, "test.bank");
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    diagnostics *list = diagnostics_new();
    cooked_project *project = cook_project(box->folder, list, NULL, NULL);
    bool is_done = project && cook_write_bank(project, file, list);
    cooked_project_free(project);
    assert_int_equal(fclose(file), 0);
    fail_on_errors(box, list);
    assert_true(is_done);
    return path;
}

program_run run_earshot(sandbox *box, const char *arguments) {
    g_autofree char *program = g_shell_quote(EARSHOT_BINARY_DIR "/earshot");
    g_autofree char *line = g_strconcat(program, " ", arguments, NULL);
    g_auto(GStrv) words = NULL;
    assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
    pulse_isolate(box);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE);
    char *output = NULL;
    char *errors = NULL;
    int status = 0;
    assert_true(g_spawn_sync(box->folder, words, environment, G_SPAWN_DEFAULT, NULL, NULL, &output,
                             &errors, &status, NULL));
    program_run run = {WEXITSTATUS(status), sandbox_keep(box, output), sandbox_keep(box, errors)};
    /* A sanitizer exits with 1, which would pass for bad input. */
    if (!WIFEXITED(status) || strstr(errors, "Sanitizer") || strstr(errors, "runtime error:")) {
        fail_msg("earshot %s crashed:\n%s", arguments, errors);
    }
    return run;
}
