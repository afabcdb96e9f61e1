#include "charts/importing.h"

#include "bank/tempo.h"
#include "import/chart/import.h"
#include "project/timeline.h"
#include "scene/audio.h"

#include <glib/gstdio.h>
#include <string.h>

#define LISTED_BEATS 12

static const char *kept(sandbox *box, GString *text) {
    return sandbox_keep(box, g_string_free(text, FALSE));
}

static void describe(sandbox *box, const model_timeline *timeline, imported *result) {
    GString *cues = g_string_new(NULL);
    GString *data = g_string_new(NULL);
    GString *tempos = g_string_new(NULL);
    for (guint i = 0; i < timeline->cues->len; i++) {
        const model_cue *cue = &g_array_index(timeline->cues, model_cue, i);
        g_string_append_printf(cues, "%s%.10g", i > 0 ? "; " : "", cue->at.seconds);
        if (cue->length.seconds > 0) {
            g_string_append_printf(cues, "+%.10g", cue->length.seconds);
        }
        g_string_append_printf(cues, " %s", cue->key);
        g_string_append_printf(data, "%s%s", i > 0 ? "; " : "", cue->data);
    }
    for (guint i = 0; i < timeline->tempos->len; i++) {
        const model_tempo *tempo = &g_array_index(timeline->tempos, model_tempo, i);
        g_string_append_printf(tempos, "%s%g %g %u/%u", i > 0 ? "; " : "", tempo->at_s, tempo->bpm,
                               tempo->meter.beats_per_bar, tempo->meter.beat_unit);
    }
    result->cues = kept(box, cues);
    result->data = kept(box, data);
    result->tempos = kept(box, tempos);
}

/* From a cooked bank, so that these are the beats that a game gets. */
static const char *list_beats(sandbox *box) {
    sandbox_write(box, "earshot.yaml", "events: {song: {silence: 1s, timeline: out.yaml}}\n");
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(audio_bank) audio = audio_open(box->folder, list, NULL, NULL);
    assert_string_equal(sandbox_keep(box, diagnostics_text(list)), "");
    ear_tempo_map map = ear_tempo_map_of(&audio->tables, 0);
    GString *text = g_string_new(NULL);
    for (int beat = 0; map.count > 0 && beat < LISTED_BEATS; beat++) {
        g_string_append_printf(text, "%s%s%.5g", beat > 0 ? " " : "",
                               ear_place_of_beat(map, beat).beat == 0 ? "|" : "",
                               ear_time_of_beat(map, beat) / EAR_CLOCK_HZ);
    }
    return kept(box, text);
}

imported import_bytes(sandbox *box, const char *name, const void *bytes, size_t length,
                      const char *track) {
    chart_import request = {sandbox_write_bytes(box, name, bytes, length),
                            sandbox_path(box, "out.yaml"), track, false};
    (void)g_remove(request.timeline_path);
    g_autoptr(diagnostics) list = diagnostics_new();
    chart_summary summary;
    bool is_written = import_chart(request, &summary, list);
    imported result = {.messages = sandbox_keep(box, diagnostics_text(list))};
    assert_int_equal(is_written, diagnostics_error_count(list) == 0);
    assert_int_equal(is_written, g_file_test(request.timeline_path, G_FILE_TEST_EXISTS));
    if (is_written) {
        result.beats = list_beats(box);
        arena *storage = arena_new();
        const model_timeline *timeline = timeline_read(request.timeline_path, storage, list);
        assert_int_equal(timeline->cues->len, summary.cues);
        describe(box, timeline, &result);
        arena_free(storage);
    }
    return result;
}

imported import_text(sandbox *box, const char *name, const char *text, const char *track) {
    return import_bytes(box, name, text, strlen(text), track);
}

void expect_refused_at(imported result, const char *message, const char *file, int line) {
    expect_text_at(result.messages, message, file, line);
    assert_null(result.cues);
}
