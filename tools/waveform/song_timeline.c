#include "waveform/song_timeline.h"

#include "project/tempo_map.h"

#include <string.h>

static bool is_timeline(const char *path) {
    g_autoptr(diagnostics) faults = diagnostics_new();
    arena *storage = arena_new();
    timeline_read(path, storage, faults);
    arena_free(storage);
    return diagnostics_error_count(faults) == 0;
}

char *timeline_beside(const char *audio_path, diagnostics *list) {
    static const char *const endings[] = {"yaml", "yml"};
    const char *dot = strrchr(audio_path, '.');
    size_t stem = dot && !strchr(dot, '/') ? (size_t)(dot - audio_path) : strlen(audio_path);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *path = g_strdup_printf("%.*s.%s", (int)stem, audio_path, endings[i]);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            continue;
        }
        if (is_timeline(path)) {
            return g_steal_pointer(&path);
        }
        diagnose_warning(list, (text_place){path, 0, 0},
                         "it is not drawn, as it is not a valid timeline; name it with --timeline "
                         "to see why");
    }
    return NULL;
}

double timeline_seconds(const model_timeline *timeline, model_time time) {
    if (!time.is_musical) {
        return time.seconds;
    }
    return tempo_map_after(timeline->tempos, g_array_index(timeline->tempos, model_tempo, 0).at_s,
                           time);
}

static bool resolve_cues(model_timeline *timeline, diagnostics *list) {
    for (guint i = 0; i < timeline->cues->len; i++) {
        model_cue *cue = &g_array_index(timeline->cues, model_cue, i);
        if ((cue->at.is_musical || cue->length.is_musical) && timeline->tempos->len == 0) {
            diagnose_error(
                list, cue->place,
                "beats and bars need a tempo; give the timeline one, or use --tempo BPM");
            return false;
        }
        /* Only the stand-in can have left these musical, and it is steady from 0 s. */
        cue->at = (model_time){.seconds = timeline_seconds(timeline, cue->at)};
        cue->length = (model_time){.seconds = timeline_seconds(timeline, cue->length)};
    }
    return true;
}

static model_timeline *empty_timeline(arena *storage) {
    model_timeline *timeline = ARENA_NEW(storage, model_timeline);
    timeline->tempos = arena_array(storage, sizeof(model_tempo));
    timeline->cues = arena_array(storage, sizeof(model_cue));
    return timeline;
}

model_timeline *timeline_read_in_seconds(const char *path, double bpm, arena *storage,
                                         diagnostics *list) {
    size_t errors_before = diagnostics_error_count(list);
    model_timeline *timeline = path ? timeline_read(path, storage, list) : empty_timeline(storage);
    if (!timeline || diagnostics_error_count(list) > errors_before) {
        return NULL;
    }
    if (bpm > 0 && timeline->tempos->len > 0) {
        diagnose_warning(list, timeline->place, "the timeline's own tempo replaces --tempo");
    } else if (bpm > 0) {
        model_tempo tempo = {.bpm = bpm, .meter = {4, 4}};
        g_array_append_val(timeline->tempos, tempo);
    }
    return resolve_cues(timeline, list) ? timeline : NULL;
}
