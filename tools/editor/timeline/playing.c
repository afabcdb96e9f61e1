/* The routes that play a draft, and that tell time by it. */
#include "common/order.h"
#include "editor/timeline/draft_bank.h"
#include "editor/timeline/state.h"

#include <string.h>

#define TELL_EVERY_US 30000

/* A page that has been closed says nothing, and its loop would go on for ever. A browser lets a
 * page in the background speak once a minute. */
#define PAGE_PATIENCE_US (90 * G_USEC_PER_SEC)

static void keep_draft(timeline_state *state, const char *name, GArray *cues, arena *storage) {
    g_clear_pointer(&state->draft_storage, arena_free);
    state->draft_storage = storage;
    state->draft_cues = cues;
    if (g_strcmp0(name, state->draft_name) != 0) {
        conductor_stop(&state->lead); /* another page was playing it */
    }
    g_free(state->draft_name);
    state->draft_name = g_strdup(name);
    state->lead.engine = state->player.engine;
    g_array_set_size(state->cue_clicks_s, 0);
    for (guint i = 0; i < cues->len; i++) {
        chart_cue *cue = &g_array_index(cues, chart_cue, i);
        cue->key = cue->data = NULL; /* they were the request's */
        g_array_append_val(state->cue_clicks_s, cue->at_s);
    }
    g_array_sort(state->cue_clicks_s, by_double);
}

static void fail_with_list(editor_request *request, const diagnostics *list) {
    g_autofree char *text = diagnostics_text(list);
    request_fail(request, HTTP_REFUSED, "The song cannot be played: %s", g_strchomp(text));
}

void route_draft(void *user, editor_request *request) {
    timeline_state *state = user;
    const char *name = NULL;
    json_t *given = NULL;
    song part;
    if (!request_unpack(request, "{s:s, s:o}", "name", &name, "cues", &given) ||
        !find_song(request, &part)) {
        return;
    }
    g_autoptr(project_edition) edition = edition_ref(session_edition(state->session));
    g_autoptr(arena) storage = arena_new();
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(GError) error = NULL;
    uint64_t number = ++state->drafts_begun;
    session_unlock(state->session);
    GArray *cues = chart_cues_of_json(given, storage, &error);
    arrangement arranged = arrange_song(&part, &edition->audio->tables, storage);
    g_autoptr(audio_bank) bank =
        cues ? draft_bank_new(edition->model, &arranged, cues, list) : NULL;
    session_lock(state->session);
    if (!cues) {
        request_fail_with(request, error);
    } else if (number < state->draft_taken) {
        return;
    } else if (bank && player_take(&state->player, bank, list)) {
        state->draft_taken = number;
        keep_draft(state, name, cues, g_steal_pointer(&storage));
    } else {
        fail_with_list(request, list);
    }
}

static bool are_sound(transport_settings settings, double from_s) {
    return settings.speed >= MIN_SPEED && settings.speed <= 1 && settings.loop_start_s >= 0 &&
           settings.end_s <= DRAFT_LENGTH_S && from_s <= DRAFT_LENGTH_S &&
           settings.end_s >= settings.loop_start_s + (settings.loops ? MIN_LOOP_S : 0);
}

/* `clicks` is "cues", or the times of the beats, or else there are none. */
static void choose_clicks(timeline_state *state, const json_t *clicks) {
    g_array_set_size(state->beat_clicks_s, 0);
    for (size_t i = 0; i < json_array_size(clicks); i++) {
        double at_s = json_number_value(json_array_get(clicks, i));
        g_array_append_val(state->beat_clicks_s, at_s);
    }
    g_array_sort(state->beat_clicks_s, by_double);
    state->lead.clicks_s = json_is_string(clicks) ? state->cue_clicks_s : state->beat_clicks_s;
}

static bool has_engine(timeline_state *state, editor_request *request) {
    state->heard_from_page_us = g_get_monotonic_time();
    if (!state->player.engine) {
        request_fail(request, HTTP_CONFLICT, "No song has been opened.");
    }
    return state->player.engine != NULL;
}

/* With `from` it starts, and with `stop` it stops. Otherwise it only changes the settings. */
void route_transport(void *user, editor_request *request) {
    timeline_state *state = user;
    transport_settings settings = {.speed = 1};
    const char *name = "";
    int loops = 0;
    int stops = 0;
    int is_silent = 0;
    double from_s = -1;
    double offset_s = 0;
    json_t *clicks = NULL;
    json_int_t take = state->take;
    if (!request_unpack(request, "{s?s, s?I, s?F, s?b, s?b, s?F, s?b, s?F, s?F, s?F, s?o}", "draft",
                        &name, "take", &take, "from", &from_s, "stop", &stops, "silent", &is_silent,
                        "speed", &settings.speed, "loops", &loops, "loopStart",
                        &settings.loop_start_s, "end", &settings.end_s, "offset", &offset_s,
                        "clicks", &clicks) ||
        !has_engine(state, request)) {
        return;
    }
    settings.loops = loops;
    if (stops) {
        conductor_stop(&state->lead);
    } else if (strcmp(name, state->draft_name) != 0) {
        request_fail(request, HTTP_CONFLICT, "Another page has opened a song since.");
    } else if (!are_sound(settings, from_s) ||
               ear_calibrate(state->player.engine, EAR_OFFSET_AUDIO, offset_s) != EAR_OK) {
        request_fail(request, HTTP_BAD_REQUEST, "A time or the speed is out of range.");
    } else {
        choose_clicks(state, clicks);
        conductor_set(&state->lead, settings);
        if (from_s >= 0) {
            conductor_start(&state->lead, is_silent ? DRAFT_REST : DRAFT_SONG, from_s);
            state->take = take;
            state->was_sounding = true;
        }
    }
    conductor_tick(&state->lead);
    ear_update(state->player.engine);
}

void route_clock(void *user, editor_request *request) {
    timeline_state *state = user;
    if (has_engine(state, request)) {
        request_reply(request, json_pack("{s:f}", "now", ear_now(state->player.engine)));
    }
}

void route_input(void *user, editor_request *request) {
    timeline_state *state = user;
    double timestamp_s = 0;
    double song_s = 0;
    if (request_unpack(request, "{s:F}", "timestamp", &timestamp_s) && has_engine(state, request)) {
        bool is_known = conductor_time_of_input(&state->lead, timestamp_s, &song_s);
        request_reply(request,
                      json_pack("{s:o}", "at", is_known ? json_real(song_s) : json_null()));
    }
}

void route_estimate(G_GNUC_UNUSED void *user, editor_request *request) {
    json_t *taps = NULL;
    double period_s = 0;
    if (!request_unpack(request, "{s:o, s:F}", "taps", &taps, "period", &period_s)) {
        return;
    }
    double taps_s[EAR_MAX_TAPS];
    size_t count = MIN(json_array_size(taps), EAR_MAX_TAPS);
    for (size_t i = 0; i < count; i++) {
        taps_s[i] = json_number_value(json_array_get(taps, i));
    }
    ear_tap_estimate late;
    if (ear_estimate_offset(taps_s, count, period_s, &late) != EAR_OK) {
        request_fail(request, HTTP_BAD_REQUEST, "It takes taps, and a period above 0.");
        return;
    }
    request_reply(request, json_pack("{s:f, s:f, s:b}", "offset", late.offset_s, "spread",
                                     late.spread_s, "isReliable", late.is_reliable));
}

/* As [AT, KEY], since the page may have newer cues than the engine, at other indices. */
static json_t *take_fired_cues(timeline_state *state) {
    json_t *fired = json_array();
    for (ear_notice notice; ear_poll_heard(state->player.engine, &notice);) {
        if (notice.type != EAR_NOTICE_CUE || notice.cue.index >= state->draft_cues->len) {
            continue;
        }
        /* The engine reaches a cue at the very end of a loop just before it turns back. */
        double at_s = g_array_index(state->draft_cues, chart_cue, notice.cue.index).at_s;
        if (at_s < state->lead.settings.end_s) {
            json_array_append_new(fired, json_pack("[f, o]", at_s, json_text(notice.cue.key)));
        }
    }
    return fired;
}

void timeline_tick(void *user) {
    timeline_state *state = user;
    ear_engine *engine = state->player.engine;
    if (!engine) {
        return;
    }
    gint64 now_us = g_get_monotonic_time();
    if (now_us - state->heard_from_page_us > PAGE_PATIENCE_US) {
        conductor_stop(&state->lead);
    }
    conductor_tick(&state->lead);
    ear_update(engine);
    g_autoptr(json_t) fired = take_fired_cues(state);
    double now_s = ear_now(engine);
    ear_position heard = ear_get_position(engine, state->lead.play, EAR_TIME_HEARD);
    /* A thread that was put to sleep between the two readings would pair them wrongly. */
    bool is_paired = ear_now(engine) - now_s < 0.001;
    bool is_due = state->was_sounding && now_us - state->told_us >= TELL_EVERY_US;
    if (json_array_size(fired) > 0 || (is_due && is_paired)) {
        state->told_us = now_us;
        state->was_sounding = heard.status != EAR_STATUS_GONE;
        session_publish(state->session, "timeline",
                        json_pack("{s:I, s:b, s:f, s:f, s:f, s:O}", "take", state->take, "isOver",
                                  !state->was_sounding, "now", now_s, "at", heard.song_s, "speed",
                                  heard.speed, "fired", fired));
    }
}
