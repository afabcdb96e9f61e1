/* What designers and programmers type. */
#include "fuzz/exercise.h"
#include "fuzz/target.h"
#include "import/chart/import.h"
#include "scene/performer.h"
#include "scene/trace.h"

enum {
    MOST_STEPS = 48,
    MOST_LINES = 64,
};

#define SONG_PROJECT                                                                               \
    "settings: {voices: 4, instances: 8}\n"                                                        \
    "events: {song: {file: a.wav, tempo: 1500, bars: 1, loop: true, timeline: song.yaml}}\n"

static bool cook_and_play(fuzz_rig *rig) {
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(cooked_project) project = cook_project(rig->box->folder, list, NULL, NULL);
    if (!expect_verdict(project != NULL, list)) {
        return false;
    }
    g_free(cook_header_text(project, "audio.h"));
    g_autoptr(audio_bank) audio = audio_of_project(project, rig->box->folder, list);
    expect_verdict(audio != NULL, list);
    return audio && exercise_bank(rig, audio_reader(audio->file));
}

static bool run_project(fuzz_rig *rig, blob input) {
    sandbox_write(rig->box, "song.yaml", rig->timeline_text);
    rig_write_parts(rig, input, (const char *[]){"earshot.yaml", "events/more.yaml", NULL});
    return cook_and_play(rig);
}

static bool run_timeline(fuzz_rig *rig, blob input) {
    sandbox_write(rig->box, "earshot.yaml", SONG_PROJECT);
    sandbox_write_bytes(rig->box, "song.yaml", input.data, input.bytes);
    return cook_and_play(rig);
}

/* A timeline that the importer writes is one that a project takes. */
static bool run_chart(fuzz_rig *rig, blob input) {
    chart_import request = {.chart_path =
                                sandbox_write_bytes(rig->box, "chart", input.data, input.bytes),
                            .timeline_path = sandbox_path(rig->box, "song.yaml"),
                            .force = true};
    g_autoptr(diagnostics) list = diagnostics_new();
    if (!expect_verdict(import_chart(request, &(chart_summary){0}, list), list)) {
        return false;
    }
    sandbox_write(rig->box, "earshot.yaml", "events: {song: {file: a.wav, timeline: song.yaml}}");
    cooked_project_free(cook_project(rig->box->folder, list, NULL, NULL));
    return expect_verdict(true, list);
}

static void make_midi(G_GNUC_UNUSED fuzz_rig *rig, GPtrArray *seeds) {
    static const char midi[] = "MThd\0\0\0\6\0\1\0\2\0\x60"
                               "MTrk\0\0\0\x23"
                               "\0\xFF\x51\3\x07\xA1\x20\0\xFF\x58\4\3\2\x18\x08"
                               "\x60\xFF\x51\3\x05\0\0\0\xFF\6\5verse\0\xFF\x2F\0"
                               "MTrk\0\0\0\x2A"
                               "\0\xFF\3\4lead\0\xC0\5\0\xF0\2\1\xF7\0\x90\x3C\x40\x30\x3E\x40"
                               "\x81\0\x80\x3C\0\0\xFF\5\2la\x10\x90\x3E\0\0\xFF\x2F\0";
    g_ptr_array_add(seeds, g_bytes_new_static(midi, sizeof midi - 1));
}

/* The scene's saves stay in memory, and a `restore` may not lead to another folder. */
static bool send_next(performer *player, diagnostics *list) {
    const scene_command *next = performer_next(player);
    return next && !performer_must_wait(player) &&
           !(next->file.text && strchr(next->file.text, '/')) && performer_send(player, list);
}

static void perform(fuzz_rig *rig, const scene *script, diagnostics *list) {
    ear_engine *engine = exercise_start(rig);
    g_autoptr(performer) player = performer_new(script, &rig->audio->tables, engine, 0);
    FILE *file = fopen(sandbox_path(rig->box, "trace.jsonl"), "wb");
    assert_non_null(file);
    trace *log = trace_new(file);
    for (int step = 0; step < MOST_STEPS; step++) {
        while (send_next(player, list)) {
        }
        ear_update(engine);
        float samples[2 * EAR_STEP_FRAMES];
        ear_pull(engine, samples, EAR_STEP_FRAMES);
        assert_true(sound_peak((sound){samples, EAR_STEP_FRAMES, 2, EAR_CLOCK_HZ}) <= 1);
        ear_notice notice;
        for (scene_play play; performer_poll(player, &notice, &play);) {
            trace_add(log, &notice, play);
        }
    }
    trace_free(log);
    assert_int_equal(fclose(file), 0);
    ear_destroy(engine);
}

static bool run_scene(fuzz_rig *rig, blob input) {
    const char *path = sandbox_write_bytes(rig->box, "a.scene", input.data, input.bytes);
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(scene) script = scene_read(path, &rig->audio->tables, list);
    if (expect_verdict(script != NULL, list)) {
        perform(rig, script, list);
    }
    return script != NULL;
}

/* A line a step. Unlike a scene's, these need not be UTF-8. */
static bool run_commands(fuzz_rig *rig, blob input) {
    ear_engine *engine = exercise_start(rig);
    g_auto(GStrv) lines = g_strsplit((char *)input.data, "\n", MOST_LINES);
    bool are_all_taken = true;
    for (char **line = lines; *line; line++) {
        if (**line && ear_command(engine, *line) != EAR_OK) {
            char why[256];
            ear_command_error(engine, why, sizeof why);
            assert_true(*why);
            are_all_taken = false;
        }
        exercise_mix(engine, 1);
    }
    ear_destroy(engine);
    return are_all_taken;
}

const fuzz_target PROJECT_TARGET = {"project", run_project, NULL};
const fuzz_target TIMELINE_TARGET = {"timeline", run_timeline, NULL};
const fuzz_target CHART_TARGET = {"chart", run_chart, make_midi};
const fuzz_target SCENE_TARGET = {"scene", run_scene, NULL};
const fuzz_target COMMAND_TARGET = {"command", run_commands, NULL};
