#include "wwise/fixture.h"

#include "common/order.h"
#include "import/wwise/wwise.h"

#include <math.h>
#include <string.h>

const char *for_each_word(sandbox *box, const char *words, const char *pattern) {
    GString *all = g_string_new(NULL);
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    for (char **word = list; *word; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
        g_autoptr(GString) one = g_string_new(pattern);
        g_string_replace(one, "$1", parts[0], 0);
        g_string_replace(one, "$2", parts[1] ? parts[1] : "", 0);
        g_string_append(all, one->str);
    }
    return sandbox_keep(box, g_string_free(all, FALSE));
}

const char *unique(sandbox *box) {
    return sandbox_keep(box, g_strdup_printf("n%u", box->owned->len));
}

const char *source_xml(sandbox *box, const char *name, const char *language, const char *inside) {
    const char *folder = g_str_equal(language, "SFX") ? "SFX" : JOIN("Voices/", language);
    sound_save(box, JOIN("game/Originals/", folder, "/", name, ".wav"),
               sound_steady(box, TAKE_FRAMES, 0.25F));
    return OBJECT("AudioFileSource", JOIN(name, ".", language), inside, TAG("Language", language),
                  TAG("AudioFile", name, ".wav"));
}

const char *unit_xml(sandbox *box, const char *section, const char *name, const char *objects) {
    return JOIN("<?xml version='1.0' encoding='utf-8'?>\n<WwiseDocument SchemaVersion='123'>\n<",
                section, "><WorkUnit Name='", name, "' ID='{", section, name, "}'>\n",
                CHILDREN(objects), "\n</WorkUnit></", section, "></WwiseDocument>\n");
}

void write_unit(sandbox *box, const char *section, const char *objects) {
    const char *languages = for_each_word(box, "French SFX English", "<Language Name='$1'/>");
    sandbox_write(box, "game/Game.wproj",
                  TAG("WwiseDocument",
                      TAG("ProjectInfo", OBJECT("Project", "Game", TAG("LanguageList", languages),
                                                PROPERTIES("DefaultLanguage=English")))));
    sandbox_write(box, JOIN("game/", section, "/Main.wwu"),
                  unit_xml(box, section, "Main", objects));
}

const char *import_game(sandbox *box) {
    g_autoptr(diagnostics) list = diagnostics_new();
    wwise_options options = {.source = sandbox_path(box, "game"), .project = box->folder};
    g_autofree char *summary = wwise_import(&options, list);
    g_autofree char *warnings = diagnostics_text(list);
    if (!summary) {
        fail_msg("%s", warnings);
    }
    return JOIN(warnings, summary);
}

static const char *short_name(sandbox *box, const json_t *path) {
    const char *text = json_string_value(path);
    text += g_str_has_prefix(text, "SFX/") ? strlen("SFX/") : 0;
    return sandbox_keep(box, g_strndup(text, strlen(text) - strlen(".wav")));
}

/* It frees the list. */
static const char *sorted(sandbox *box, GPtrArray *texts, const char *between) {
    g_ptr_array_sort(texts, by_text);
    g_ptr_array_add(texts, NULL);
    char *joined = g_strjoinv(between, (char **)texts->pdata);
    g_ptr_array_unref(texts);
    return sandbox_keep(box, joined);
}

static const char *leaf_text(sandbox *box, const json_t *leaf) {
    GPtrArray *values = g_ptr_array_new();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(leaf, "when"), key, value) {
        g_ptr_array_add(values, (void *)JOIN(key, "=", json_string_value(value)));
    }
    GPtrArray *files = g_ptr_array_new();
    for (size_t i = 0; (value = json_array_get(json_object_get(leaf, "files"), i)); i++) {
        g_ptr_array_add(files, (void *)short_name(box, value));
    }
    return JOIN(sorted(box, values, " "), ": ", sorted(box, files, " "));
}

const char *leaves_of(sandbox *box, const char *event) {
    program_run run = run_earshot(box, "inspect . --json");
    assert_string_equal(run.errors, "");
    json_t *root = json_loads(run.output, 0, NULL);
    json_t *list =
        json_object_get(json_object_get(json_object_get(root, "events"), event), "leaves");
    assert_non_null(list);
    GPtrArray *leaves = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(list); i++) {
        g_ptr_array_add(leaves, (void *)leaf_text(box, json_array_get(list, i)));
    }
    json_decref(root);
    return sorted(box, leaves, "; ");
}

const char *starts_in(sandbox *box, const char *lines) {
    rendered out = render_scene(box, NULL, lines);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(out.trace); i++) {
        const json_t *line = json_array_get(out.trace, i);
        if (g_str_equal(json_string_value(json_object_get(line, "type")), "start")) {
            g_string_append_printf(text, "%s%s@%g", text->len > 0 ? " " : "",
                                   short_name(box, json_object_get(line, "file")),
                                   json_number_value(json_object_get(line, "frame")) / 48);
        }
    }
    return sandbox_keep(box, g_string_free(text, FALSE));
}

double level_db(rendered out, double time_s) {
    size_t frame = (size_t)lround(time_s * 48000);
    assert_true(frame < out.audio.frames);
    return 20 * log10(fmax(fabs((double)out.audio.samples[2 * frame]) / 0.25, 1e-5));
}
