/* What the Timeline view's routes share. All of it is under the session's lock. */
#ifndef EAR_TOOLS_EDITOR_TIMELINE_STATE_H
#define EAR_TOOLS_EDITOR_TIMELINE_STATE_H

#include "editor/player.h"
#include "editor/session.h"
#include "editor/timeline/chart.h"
#include "editor/timeline/conductor.h"
#include "editor/timeline/pyramid.h"

typedef struct timeline_state {
    editor_session *session;

    peak_pyramid *pyramid; /* of the song that was last drawn, or NULL */
    char *pyramid_sound;   /* its song_sound_key */

    bank_player player; /* an engine of its own, for draft banks */
    conductor lead;
    arena *draft_storage;
    GArray *draft_cues;   /* chart_cue, as that engine has them */
    GArray *cue_clicks_s; /* double */
    GArray *beat_clicks_s;
    char *draft_name; /* as its page gave it */
    uint64_t drafts_begun;
    uint64_t draft_taken;

    json_int_t take; /* the page's number for the last start */
    bool was_sounding;
    gint64 told_us;
    gint64 heard_from_page_us;
} timeline_state;

/* The song that the request names by `event` and `part`, in the session's edition. If there is
 * none, it has answered the request and returns false. */
bool find_song(editor_request *request, song *part);

/* Equal for songs whose audio is the same. The caller frees it. */
char *song_sound_key(const project_edition *edition, const arrangement *arranged);

typedef void timeline_route(void *state, editor_request *request);

/* In files.c */
timeline_route route_songs, route_open, route_save;

/* In drawing.c */
timeline_route route_outline, route_tile;

/* In playing.c */
timeline_route route_draft, route_transport, route_clock, route_input, route_estimate;
void timeline_tick(void *user);

#endif
