/* Running games that have opened the link. All that a game says or lists is untrusted. */
#ifndef EAR_TOOLS_EDITOR_PROFILER_GAMES_H
#define EAR_TOOLS_EDITOR_PROFILER_GAMES_H

#include "editor/request.h"
#include "engine/profile/profile.h"

typedef struct listed_game {
    uint16_t port;
    char *token;
    char *name;
} listed_game;

/* Of listed_game: this user's, by port. */
GPtrArray *games_list(void);

/* One report from that port of 127.0.0.1, within a few seconds. NULL, with an EDITOR_ERROR, if
 * what came was not a whole report of this version. */
GBytes *game_look(uint16_t port, const char *token, ear_look look, GError **error);

#endif
