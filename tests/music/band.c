#include "music/band.h"

#include <string.h>

band band_new(void **state) {
    sandbox *box = *state;
    sound_save(box, "flat.wav", sound_steady(box, 2 * BAR, FLAT_LEVEL));
    sound_save(box, "hush.wav", gap(box, 2 * BAR));
    return (band){
        .box = box,
        .a = sound_save(box, "a.wav", sound_noise(box, 2 * BAR, 1)),
        .b = sound_save(box, "b.wav", sound_noise(box, 2 * BAR, 2)),
        .c = sound_save(box, "c.wav", sound_noise(box, 2 * BAR, 3)),
        .fill = sound_save(box, "fill.wav", sound_noise(box, BAR, 4)),
        .wide = sound_save(box, "wide.wav", sound_noise(box, 2 * BAR + BEAT, 5)),
    };
}

const char *music_project(sandbox *box, const char *keys, const char *more_events) {
    return text_of(
        box,
        "switches: {s: {values: [x, y, z], default: x}, t: {values: [p, q], default: p}}\n"
        "parameters: {k: {}}\n"
        "events:\n  e: {tempo: 600, %s}\n  %s\n",
        keys, more_events);
}

rendered render_music(sandbox *box, const char *keys, const char *lines) {
    return render_slowly(box, keys, lines, 0);
}

rendered render_slowly(sandbox *box, const char *keys, const char *lines, double io_delay_s) {
    return render_scene_with(box, music_project(box, keys, ""), lines,
                             (render_options){.io_delay_s = io_delay_s});
}

int64_t number_in(const json_t *line, const char *field) {
    return json_integer_value(json_object_get(line, field));
}

static const char *text_in(const json_t *line, const char *field) {
    return json_string_value(json_object_get(line, field));
}

bool has_type(const json_t *line, const char *type) {
    return g_str_equal(text_in(line, "type"), type);
}

/* Each gives new text, or NULL for a line of another type. */
static char *name_start(const json_t *line) {
    const char *file = text_in(line, "file");
    return has_type(line, "start") ? g_strndup(file, strcspn(file, ".")) : NULL;
}

static char *name_beat(const json_t *line) {
    return has_type(line, "beat")
               ? g_strdup_printf("%d.%d", (int)number_in(line, "bar"), (int)number_in(line, "beat"))
               : NULL;
}

static char *name_cue(const json_t *line) {
    static const char *const marks[][2] = {{"cue_soon", "?"}, {"cue", "+"}, {"cue_end", "-"}};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (has_type(line, marks[i][0])) {
            return g_strconcat(marks[i][1], text_in(line, "key"), NULL);
        }
    }
    return NULL;
}

static const char *list_of(sandbox *box, rendered out, char *(*name_of)(const json_t *)) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(out.trace); i++) {
        const json_t *line = json_array_get(out.trace, i);
        g_autofree char *name = name_of(line);
        if (name) {
            g_string_append_printf(text, "%s%s@%d", text->len > 0 ? " " : "", name,
                                   (int)number_in(line, "frame"));
        }
    }
    return sandbox_keep(box, g_string_free(text, FALSE));
}

const char *starts_of(sandbox *box, rendered out) {
    return list_of(box, out, name_start);
}

const char *beats_of(sandbox *box, rendered out) {
    return list_of(box, out, name_beat);
}

const char *cues_of(sandbox *box, rendered out) {
    return list_of(box, out, name_cue);
}

size_t first_start_of(rendered out, const char *file) {
    for (size_t i = 0; i < json_array_size(out.trace); i++) {
        const json_t *line = json_array_get(out.trace, i);
        if (has_type(line, "start") && g_str_equal(text_in(line, "file"), file)) {
            return (size_t)number_in(line, "frame");
        }
    }
    fail_msg("%s never starts", file);
    return 0;
}
