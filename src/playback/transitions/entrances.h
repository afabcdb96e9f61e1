/* How a case or a bridge comes in, and the scout that fetches its media first. */
#ifndef EAR_PLAYBACK_TRANSITIONS_ENTRANCES_H
#define EAR_PLAYBACK_TRANSITIONS_ENTRANCES_H

#include "playback/tree/bookmarks.h"

typedef struct ear_entrance {
    uint32_t node;
    uint32_t rule;                /* EAR_NONE for a bridge, and for a switch's first case */
    ear_ticks at;                 /* where its downbeat lands, or the place that it starts from */
    ear_ticks origin;             /* for `position: same`: the turn it would have had; or NEVER */
    const ear_bookmark *bookmark; /* for `position: resume`; or NULL */
} ear_entrance;

ear_entrance ear_entrance_of_bridge(uint32_t node, ear_ticks at);

/* The caller sets its origin, if it has one. */
ear_entrance ear_entrance_of_case(const ear_pass *pass, uint32_t link, uint32_t rule, ear_ticks at);

/* Such a one is made on its very frame, since it sounds as soon as it is planned. */
static inline bool ear_entrance_is_midway(const ear_entrance *entrance) {
    return entrance->bookmark || entrance->origin != EAR_NEVER;
}

/* Makes it the switch's last child. NULL if there is no room, and a later pass tries again. */
ear_run *ear_entrance_make(ear_pass *pass, ear_run *run, const ear_entrance *entrance,
                           ear_role role);

typedef struct ear_scouting {
    ear_ticks pickup_ticks;
    bool is_ready; /* its media is there, or never will be */
} ear_scouting;

/* Sends a scout, unless it has one. A new one reports in the next pass, so ask once in each. */
ear_scouting ear_entrance_scout(ear_pass *pass, ear_run *run, const ear_entrance *entrance);

#endif
