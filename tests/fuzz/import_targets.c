/* Other engines' files. Whatever an importer writes must be a project that builds. */
#include "angelica/packer.h"
#include "fuzz/target.h"
#include "import/angelica/angelica.h"
#include "import/wwise/wwise.h"

static void remove_folder(fuzz_rig *rig, const char *name) {
    sandbox *doomed = g_new(sandbox, 1);
    *doomed = (sandbox){g_strdup(sandbox_path(rig->box, name)), g_ptr_array_new()};
    sandbox_tear_down(&(void *){doomed});
}

static bool expect_project(fuzz_rig *rig, char *summary, diagnostics *list) {
    bool is_imported = expect_verdict(summary != NULL, list);
    if (is_imported) {
        cooked_project_free(cook_project(sandbox_path(rig->box, "out"), list, NULL, NULL));
        expect_verdict(true, list);
    }
    remove_folder(rig, "out");
    g_free(summary);
    return is_imported;
}

static bool run_angelica(fuzz_rig *rig, blob input) {
    static const char *const names[] = {
        "game/configs/sound.txt", "game/cpp/skill1.h", "game/gfx/sgc/1.sgc",
        "game/gfx/a.gfx",         "game/gfx/b.gfx",    "game/cpp/stubs.cpp",
        "cs/skill1.cs",           "cs/skill.cs",       NULL};
    rig_write_parts(rig, input, names);
    blob wav = blob_read(rig->box, "b.wav");
    blob_save(rig->box, "game/sfx/a.wav", wav);
    blob_save(rig->box, "game/sfx/ui/b.wav", wav);
    const char *stubs[] = {sandbox_path(rig->box, "game/cpp/stubs.cpp"), NULL};
    angelica_options options = {.project = sandbox_path(rig->box, "out"),
                                .client = sandbox_path(rig->box, "game"),
                                .stubs = stubs,
                                .cs = sandbox_path(rig->box, "cs"),
                                .json = sandbox_path(rig->box, "report.json")};
    g_autoptr(diagnostics) list = diagnostics_new();
    return expect_project(rig, angelica_import(&options, list), list);
}

static void make_binary_effect(G_GNUC_UNUSED fuzz_rig *rig, GPtrArray *seeds) {
    static const char files[] = "1 \"\xC9\xF9.wav\"\r\n=====\neffect = \"1.sgc\";\n=====\n"
                                "Path: a.gfx\nPath:\nPath:\n=====\n"
                                "MOXB\x67\0\0\0\6\0\0\0a.wav\0\x08\0\0\0ui\\b.wav\1\0\0\0"
                                "=====\n=====\n#include \"skill1.h\"\n";
    g_ptr_array_add(seeds, g_bytes_new_static(files, sizeof files - 1));
}

static bool run_archive(fuzz_rig *rig, blob input) {
    blob_save(rig->box, "packed/all.pck", input);
    angelica_options options = {.project = sandbox_path(rig->box, "out"),
                                .client = sandbox_path(rig->box, "packed")};
    g_autoptr(diagnostics) list = diagnostics_new();
    return expect_project(rig, angelica_import(&options, list), list) &&
           diagnostics_warning_count(list) == 0;
}

static void make_archives(fuzz_rig *rig, GPtrArray *seeds) {
    static const char table[] = "1\t\"\xC9\xF9.wav\"\n2\t\"sfx\\\xC9\xF9.wav\"\n";
    blob wav = blob_read(rig->box, "b.wav");
    for (uint32_t variant = 0; variant < 3; variant++) {
        packer pack = packer_begin();
        pack.packs_records = variant == 0;
        pack.record_bytes = variant == 1 ? 272 : 276;
        pack.keys[0] += variant / 2;
        packer_add(&pack, "configs\\sound.txt", table, strlen(table));
        packer_add(&pack, "sfx\\声.wav", wav.data, wav.bytes);
        g_ptr_array_add(seeds, g_byte_array_free_to_bytes(packer_finish(&pack)));
    }
}

static bool run_wwise(fuzz_rig *rig, blob input) {
    static const char *const names[] = {"wwise/Game.wproj", "wwise/A/One.wwu", "wwise/B/Two.wwu",
                                        "wwise/B/Three.wwu", NULL};
    rig_write_parts(rig, input, names);
    blob wav = blob_read(rig->box, "a.wav");
    blob_save(rig->box, "wwise/Originals/SFX/a.wav", wav);
    blob_save(rig->box, "wwise/Originals/Voices/English/a.wav", wav);
    wwise_options options = {.source = sandbox_path(rig->box, "wwise"),
                             .project = sandbox_path(rig->box, "out"),
                             .json = sandbox_path(rig->box, "report.json")};
    g_autoptr(diagnostics) list = diagnostics_new();
    return expect_project(rig, wwise_import(&options, list), list);
}

const fuzz_target WWISE_TARGET = {"wwise", run_wwise, NULL};
const fuzz_target ANGELICA_TARGET = {"angelica", run_angelica, make_binary_effect};
const fuzz_target ARCHIVE_TARGET = {"archive", run_archive, make_archives};
