/* The routes that give the page its waveform. */
#include "editor/timeline/state.h"
#include "source/fingerprint.h"

char *song_sound_key(const project_edition *edition, const arrangement *arranged) {
    g_autoptr(GString) facts = g_string_new(NULL);
    for (guint i = 0; i < arranged->clips->len; i++) {
        const song_clip *clip = &g_array_index(arranged->clips, song_clip, i);
        g_autofree char *path = g_build_filename(edition->model->folder, clip->path, NULL);
        file_stamp stamp = {0};
        (void)stamp_of_path(path, &stamp);
        g_string_append_len(facts, (const char *)&stamp, sizeof stamp);
        g_string_append_printf(facts, "%s %a %a %a %a\n", clip->path, clip->at_s, clip->from_s,
                               clip->length_s, clip->gain);
    }
    g_string_append_printf(facts, "%a", arranged->length_s);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, facts->str, (gssize)facts->len);
}

void route_outline(void *user, editor_request *request) {
    timeline_state *state = user;
    song part;
    if (!find_song(request, &part)) {
        return;
    }
    g_autoptr(project_edition) edition = edition_ref(session_edition(state->session));
    g_autoptr(arena) storage = arena_new();
    arrangement arranged = arrange_song(&part, &edition->audio->tables, storage);
    g_autofree char *sound = song_sound_key(edition, &arranged);
    if (g_strcmp0(sound, state->pyramid_sound) != 0) {
        g_autoptr(GError) error = NULL;
        session_unlock(state->session);
        peak_pyramid *pyramid = pyramid_new(session_folder(state->session), &arranged, &error);
        session_lock(state->session);
        if (!pyramid) {
            request_fail_with(request, error);
            return;
        }
        pyramid_free(state->pyramid);
        state->pyramid = pyramid;
        g_free(state->pyramid_sound);
        state->pyramid_sound = g_strdup(sound);
    }
    request_reply(request, json_pack("{s:s, s:i, s:f}", "sound", sound, "rate",
                                     (int)pyramid_rate_hz(state->pyramid), "peak",
                                     (double)pyramid_peak(state->pyramid)));
}

void route_tile(void *user, editor_request *request) {
    const timeline_state *state = user;
    const char *sound = NULL;
    int level = 0;
    int tile = 0;
    if (!request_unpack(request, "{s:s, s:i, s:i}", "sound", &sound, "level", &level, "tile",
                        &tile)) {
        return;
    }
    if (level < 0 || level > PYRAMID_MAX_LEVEL || tile < 0) {
        request_fail(request, HTTP_BAD_REQUEST, "There is no such tile.");
    } else if (g_strcmp0(sound, state->pyramid_sound) != 0) {
        request_fail(request, HTTP_CONFLICT, "Another song has been drawn since.");
    } else {
        peak_column columns[PYRAMID_TILE_COLUMNS];
        pyramid_tile(state->pyramid, (uint32_t)level, (uint32_t)tile, columns);
        request_reply_bytes(request, g_bytes_new(columns, sizeof columns));
    }
}
