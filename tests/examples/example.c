#include "examples/example.h"

#include "support/pulse.h"
#include "support/spectrum.h"

static rendered render_cleanly(sandbox *box, const char *name, const char *scene_path) {
    g_autofree char *folder = g_strconcat(EXAMPLES, name, NULL);
    rendered out = render_paths(box, folder, scene_path, (render_options){0});
    assert_string_equal(trace_of(box, out, "refused", "event"), "");
    assert_string_equal(trace_of(box, out, "skipped", "event"), "");
    assert_string_equal(trace_of(box, out, "underrun", "event"), "");
    return out;
}

rendered render_example(sandbox *box, const char *name, const char *scene_name) {
    g_autofree char *path = g_build_filename(EXAMPLES, name, scene_name, NULL);
    return render_cleanly(box, name, path);
}

rendered render_example_lines(sandbox *box, const char *name, const char *lines) {
    g_autofree char *text = g_strdelimit(g_strdup(lines), ";", '\n');
    return render_cleanly(box, name, sandbox_write(box, "test.scene", text));
}

const char *trace_of_event(sandbox *box, rendered out, const char *pattern, const char *type,
                           const char *field) {
    json_t *kept = json_array();
    for (size_t i = 0; i < json_array_size(out.trace); i++) {
        json_t *line = json_array_get(out.trace, i);
        const char *event = json_string_value(json_object_get(line, "event"));
        if (event && g_pattern_match_simple(pattern, event)) {
            json_array_append(kept, line);
        }
    }
    const char *text = trace_of(box, (rendered){.trace = kept}, type, field);
    json_decref(kept);
    return text;
}

sound seconds_of(rendered out, double from_s, double to_s) {
    return sound_part(out.audio, (size_t)(from_s * 48000), (size_t)(to_s * 48000));
}

double level_db(rendered out, double from_s, double to_s) {
    return spectrum_db(sound_rms(seconds_of(out, from_s, to_s)));
}

const char *output_of(sandbox *box, const char *program, const char *argument) {
    pulse_isolate(box);
    g_autofree char *path = g_build_filename(EARSHOT_BINARY_DIR, program, NULL);
    return sandbox_run(box, (const char *[]){path, argument, NULL});
}
