/* The routes that list songs, and that read and write their timelines. */
#include "editor/timeline/chart_patch.h"
#include "editor/timeline/song_file.h"
#include "editor/timeline/state.h"

bool find_song(editor_request *request, song *part) {
    const char *name = NULL;
    int index = 0;
    if (!request_unpack(request, "{s:s, s:i}", "event", &name, "part", &index)) {
        return false;
    }
    const model_event *event = edition_event(session_edition(request->session), name);
    g_autoptr(GArray) songs = g_array_new(FALSE, FALSE, sizeof(song));
    if (event) {
        songs_add(songs, event);
    }
    if ((guint)index >= songs->len) {
        request_fail(request, HTTP_NOT_FOUND, "The song %s is no longer in the project.", name);
        return false;
    }
    *part = g_array_index(songs, song, index);
    return true;
}

void route_songs(G_GNUC_UNUSED void *user, editor_request *request) {
    const GPtrArray *events = session_edition(request->session)->model->events;
    g_autoptr(GArray) songs = g_array_new(FALSE, FALSE, sizeof(song));
    json_t *listed = json_array();
    for (guint i = 0; i < events->len; i++) {
        songs_add(g_array_set_size(songs, 0), events->pdata[i]);
        for (guint k = 0; k < songs->len; k++) {
            const song *part = &g_array_index(songs, song, k);
            json_array_append_new(listed,
                                  json_pack("{s:o, s:i, s:o, s:o, s:b}", "event",
                                            json_text(part->event->name), "part", (int)k, "file",
                                            json_text(part->file), "timeline",
                                            json_text(part->timeline ? part->timeline->path : NULL),
                                            "hasTempo", pace_at(part->node, part->pace).bpm > 0));
        }
    }
    request_reply(request, json_pack("{s:o}", "songs", listed));
}

/* The reader checks the values, as it would a user's. */
static bool set_tempo(song_file *file, json_t *given, GError **error) {
    model_tempo tempo = {0};
    int beats = 0;
    int unit = 0;
    if (!given) {
        return true;
    }
    if (json_unpack(given, "{s:F, s:F, s:i, s:i}", "at", &tempo.at_s, "bpm", &tempo.bpm, "beats",
                    &beats, "unit", &unit) != 0) {
        g_set_error(error, EDITOR_ERROR, HTTP_BAD_REQUEST, "A tempo is {at, bpm, beats, unit}.");
        return false;
    }
    tempo.meter = (model_meter){(uint32_t)beats, (uint32_t)unit};
    return song_file_set(file, chart_patch_tempo(song_file_source(file), tempo, error));
}

static json_t *open_song(const project_edition *edition, song part, json_t *body, GError **error) {
    g_autoptr(song_file) file = song_file_open(edition->model, part, error);
    g_autoptr(arena) storage = arena_new();
    chart timeline;
    if (!file || !set_tempo(file, json_object_get(body, "tempo"), error) ||
        !chart_parse(song_file_source(file), storage, &timeline, error)) {
        return NULL;
    }
    arrangement arranged = arrange_song(&part, &edition->audio->tables, storage);
    g_autofree char *sound = song_sound_key(edition, &arranged);
    g_autofree char *obstacle = song_file_obstacle(file);
    json_t *answer = chart_as_json(&timeline);
    json_object_update_new(answer, json_pack("{s:o, s:o, s:f, s:s, s:o}", "path",
                                             json_text(file->path), "version",
                                             json_text(file->version), "length", arranged.length_s,
                                             "sound", sound, "obstacle", json_text(obstacle)));
    return answer;
}

static bool is_as_page_read_it(const song_file *file, const json_t *body, GError **error) {
    if (g_strcmp0(json_string_value(json_object_get(body, "version")), file->version) != 0 ||
        g_strcmp0(json_string_value(json_object_get(body, "path")), file->path) != 0) {
        g_set_error(error, EDITOR_ERROR, HTTP_CONFLICT,
                    "%s has changed on disk, so it was not overwritten.", file->path);
        return false;
    }
    return true;
}

static json_t *save_song(const project_edition *edition, song part, json_t *body, GError **error) {
    g_autoptr(arena) storage = arena_new();
    GArray *cues = chart_cues_of_json(json_object_get(body, "cues"), storage, error);
    g_autoptr(song_file) file = cues ? song_file_open(edition->model, part, error) : NULL;
    chart timeline;
    if (!file || !is_as_page_read_it(file, body, error) ||
        !set_tempo(file, json_object_get(body, "tempo"), error) ||
        !song_file_set(file, chart_patch_cues(song_file_source(file), cues, error)) ||
        !chart_parse(song_file_source(file), storage, &timeline, error) ||
        !song_file_save(file, error)) {
        return NULL;
    }
    json_t *places = json_array();
    for (guint i = 0; i < cues->len; i++) {
        json_array_append_new(places, json_integer(g_array_index(cues, chart_cue, i).origin));
    }
    return json_pack("{s:s, s:o, s:o}", "version", file->version, "places", places, "tempos",
                     tempos_as_json(timeline.tempos));
}

typedef json_t *song_work(const project_edition *edition, song part, json_t *body, GError **error);

/* A long chart takes a while, and the song must play on meanwhile. */
static void answer_unlocked(editor_request *request, song_work *work) {
    song part;
    if (!find_song(request, &part)) {
        return;
    }
    g_autoptr(project_edition) edition = edition_ref(session_edition(request->session));
    g_autoptr(GError) error = NULL;
    session_unlock(request->session);
    json_t *answer = work(edition, part, request->body, &error);
    if (answer) {
        request_reply(request, answer);
    } else {
        request_fail_with(request, error);
    }
    session_lock(request->session);
}

void route_open(G_GNUC_UNUSED void *user, editor_request *request) {
    answer_unlocked(request, open_song);
}

void route_save(G_GNUC_UNUSED void *user, editor_request *request) {
    answer_unlocked(request, save_song);
    /* The next request must find the song with its new timeline. */
    if (request->status == HTTP_OK && !json_is_string(json_object_get(request->body, "version"))) {
        session_build(request->session);
    }
}
