#include "angelica/client.h"

#include "import/shared/problems.h"

const char *game_bytes(sandbox *box, const char *text) {
    g_autoptr(GString) lines = g_string_new(text);
    g_string_replace(lines, "\n", "\r\n", 0);
    return sandbox_keep(box, gbk_of(lines->str));
}

void put_text(sandbox *box, const char *name, const char *text) {
    const char *path = sandbox_path(box, text_of(box, "client/%s", name));
    assert_true(g_file_set_contents_full(path, game_bytes(box, text), -1, 0, 0666, NULL));
}

sound put_audio(sandbox *box, const char *name, uint32_t seed) {
    return sound_save(box, text_of(box, "client/sfx/%s", name), sound_noise(box, 4800, seed));
}

const char *sound_element(sandbox *box, const char *path, const char *lines, int delay_ms) {
    return text_of(box,
                   "GFXELEMENTID: 170\nName: 声\nRepeatCount: 1\nTexFile: \nPath: %s\n%s"
                   "StartTime: %d\nKEYPOINTCOUNT: 1\nCtrlMethodCount: 1\nStartTime: 7.5\n",
                   path, lines, delay_ms);
}

const char *nesting_element(sandbox *box, const char *path, double speed, int delay_ms) {
    return text_of(box,
                   "GFXELEMENTID: 200\nGfxPath: %s\nPlaySpeed: %f\nStartTime: %d\n"
                   "KEYPOINTCOUNT: 0\n",
                   path, speed, delay_ms);
}

const char *effect_text(sandbox *box, double speed, const char *elements) {
    return text_of(box,
                   "MOXTVersion: 103\nPlaySpeed: %f\nGFXELEMENTCOUNT: %zu\nGFXELEMENTID: 160\n"
                   "Path: blade.smd\n0.5, 0.5\nStartTime: 40\nKEYPOINTCOUNT: 0\n%s",
                   speed, count_in(elements, "GFXELEMENTID") + 1, elements);
}

void put_effect(sandbox *box, const char *name, double speed, const char *elements) {
    put_text(box, text_of(box, "gfx/%s", name), effect_text(box, speed, elements));
}

void put_skill(sandbox *box, unsigned id, const char *hit) {
    put_text(box, text_of(box, "cpp/skill%u.h", id),
             text_of(box, "Skill%uStub() {\n  effect = \"术%u.sgc\";\n}\n", id, id));
    put_text(box, text_of(box, "gfx/sgc/术%u.sgc", id),
             text_of(box, "Version: 5\nPath: \nScale: 1\nPath:\nPath: %s\n", hit));
}

void put_simple_skill(sandbox *box, unsigned id) {
    put_audio(box, text_of(box, "%u.wav", id), id);
    put_effect(box, text_of(box, "%u.gfx", id), 1,
               sound_element(box, text_of(box, "%u.wav", id), FLAT, 0));
    put_skill(box, id, text_of(box, "%u.gfx", id));
}

program_run try_import(sandbox *box, const char *options) {
    return run_earshot(box, text_of(box, "import angelica -o out --json report.json %s", options));
}

const char *import(sandbox *box, const char *options) {
    program_run run = try_import(box, options);
    if (run.status != 0) {
        fail_msg("%s", run.errors);
    }
    program_run build = run_earshot(box, "build out -o out.bank");
    if (build.status != 0 || strstr(build.errors, "warning")) {
        fail_msg("%s", build.errors);
    }
    return run.errors;
}

static json_t *load_report(sandbox *box) {
    json_t *report = json_load_file(sandbox_path(box, "report.json"), 0, NULL);
    assert_non_null(report);
    return report;
}

const char *reported(sandbox *box, const char *path) {
    g_autoptr(json_t) report = load_report(box);
    g_auto(GStrv) keys = g_strsplit(path, "/", -1);
    const json_t *value = report;
    for (char **key = keys; *key; key++) {
        value = json_object_get(value, *key);
    }
    char *dump = value ? json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY) : NULL;
    const char *text = dump ? text_of(box, "%s", dump) : NULL;
    free(dump);
    return text;
}

const char *problem_kinds(sandbox *box) {
    g_autoptr(json_t) report = load_report(box);
    const json_t *problems = json_object_get(report, "problems");
    GString *kinds = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(problems); i++) {
        const json_t *kind = json_object_get(json_array_get(problems, i), "kind");
        g_string_append_printf(kinds, "%s%s", i > 0 ? " " : "", json_string_value(kind));
    }
    return sandbox_keep(box, g_string_free(kinds, FALSE));
}

rendered play(sandbox *box, const char *lines) {
    char *text = g_strdelimit(sandbox_keep(box, g_strdup(lines)), ";", '\n');
    return render_paths(box, sandbox_path(box, "out.bank"), sandbox_write(box, "a.scene", text),
                        (render_options){0});
}

const char *starts(sandbox *box, const char *lines) {
    rendered out = play(box, lines);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(out.trace); i++) {
        const char *type = NULL;
        const char *file = NULL;
        int frame = 0;
        if (json_unpack(json_array_get(out.trace, i), "{ss ss si}", "type", &type, "file", &file,
                        "frame", &frame) == 0 &&
            g_str_equal(type, "start")) {
            g_string_append_printf(text, "%s%d:%s", text->len > 0 ? " " : "", frame,
                                   file + (g_str_has_prefix(file, "audio/") ? 6 : 0));
        }
    }
    return sandbox_keep(box, g_string_free(text, FALSE));
}

bool exists(sandbox *box, const char *name) {
    return g_file_test(text_of(box, "%s/%s", box->folder, name), G_FILE_TEST_EXISTS);
}

static void list_files(sandbox *box, const char *folder, const char *name, GTree *lines) {
    const char *path = text_of(box, "%s/%s%s", box->folder, folder, name);
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (!listing) {
        assert_true(g_file_get_contents(path, &bytes, &length, NULL));
    }
    g_autofree char *digest = g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)bytes, length);
    g_tree_insert(lines, (void *)text_of(box, "%s %s\n", name, digest), NULL);
    for (const char *inner = NULL; listing && (inner = g_dir_read_name(listing));) {
        if (!g_str_equal(inner, ".earshot-cache")) {
            list_files(box, folder, text_of(box, "%s/%s", name, inner), lines);
        }
    }
}

const char *snapshot(sandbox *box, const char *folder) {
    g_autoptr(GTree) lines = g_tree_new((GCompareFunc)strcmp);
    list_files(box, folder, "", lines);
    GString *text = g_string_new(NULL);
    for (GTreeNode *node = g_tree_node_first(lines); node; node = g_tree_node_next(node)) {
        g_string_append(text, g_tree_node_key(node));
    }
    return sandbox_keep(box, g_string_free(text, FALSE));
}

size_t count_in(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text += strlen(part)) {
        count++;
    }
    return count;
}
