/* The Timeline view's routes. Times are in seconds, and a song is {event, part}.
 *
 *   songs      Lists them.
 *   open       A song's timeline as it is on disk, or as it would be with another first `tempo`.
 *   save       Writes `cues` and `tempo` into the file, if it is still at `version`.
 *   outline    Decodes a song, after which `tile` gives its peaks.
 *   draft      Has the engine play a song with these `cues`.
 *   transport  Starts, stops, loops, slows down and clicks.
 *   clock      The engine's timestamp for now.
 *   input      The song time that was heard at a timestamp.
 *   estimate   The offset of taps along to the calibration's clicks.
 *
 * While it plays, the topic `timeline` has the heard time and the cues that have fired. */
#include "editor/features.h"
#include "editor/timeline/draft_bank.h"
#include "editor/timeline/state.h"

static void *open_timeline(editor_session *session) {
    timeline_state *state = g_new0(timeline_state, 1);
    state->session = session;
    state->player.source = &CLICK_SOURCE;
    state->cue_clicks_s = g_array_new(FALSE, FALSE, sizeof(double));
    state->beat_clicks_s = g_array_new(FALSE, FALSE, sizeof(double));
    return state;
}

static void close_timeline(void *user) {
    timeline_state *state = user;
    player_clear(&state->player);
    pyramid_free(state->pyramid);
    g_clear_pointer(&state->draft_storage, arena_free);
    g_array_unref(state->cue_clicks_s);
    g_array_unref(state->beat_clicks_s);
    g_free(state->pyramid_sound);
    g_free(state->draft_name);
    g_free(state);
}

static const editor_route ROUTES[] = {
    {"timeline/songs", route_songs, ROUTE_NEEDS_BANK},
    {"timeline/open", route_open, ROUTE_NEEDS_BANK},
    {"timeline/save", route_save, ROUTE_NEEDS_BANK},
    {"timeline/outline", route_outline, ROUTE_NEEDS_BANK},
    {"timeline/tile", route_tile, ROUTE_NEEDS_BANK},
    {"timeline/draft", route_draft, ROUTE_NEEDS_BANK},
    {"timeline/transport", route_transport, ROUTE_NEEDS_BANK},
    {"timeline/clock", route_clock, ROUTE_NEEDS_BANK},
    {"timeline/input", route_input, ROUTE_NEEDS_BANK},
    {"timeline/estimate", route_estimate, ROUTE_NEEDS_NOTHING},
    {0},
};

const editor_feature TIMELINE_FEATURE = {
    .routes = ROUTES, .open = open_timeline, .close = close_timeline, .on_tick = timeline_tick};
