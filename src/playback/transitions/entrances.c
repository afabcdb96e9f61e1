#include "playback/transitions/entrances.h"

#include "playback/media/supply.h"
#include "playback/state.h"
#include "playback/transitions/cases.h"
#include "playback/tree/runs.h"

ear_entrance ear_entrance_of_bridge(uint32_t node, ear_ticks at) {
    return (ear_entrance){.node = node, .rule = EAR_NONE, .at = at, .origin = EAR_NEVER};
}

ear_entrance ear_entrance_of_case(const ear_pass *pass, uint32_t link, uint32_t rule,
                                  ear_ticks at) {
    const ear_bank *bank = pass->playback->bank;
    bool resumes = rule != EAR_NONE && bank->transitions[rule].entry == EAR_ENTRY_RESUME;
    return (ear_entrance){
        .node = bank->links[link].node,
        .rule = rule,
        .at = at,
        .origin = EAR_NEVER,
        .bookmark = resumes ? ear_bookmarks_find(pass->playback, pass->play, link) : NULL,
    };
}

ear_run *ear_entrance_make(ear_pass *pass, ear_run *run, const ear_entrance *entrance,
                           ear_role role) {
    ear_run *child = ear_plan_make_as(pass, run, entrance->node, entrance->at, role);
    if (!child) {
        return NULL;
    }
    ear_cases_append(run, child);
    child->entry = entrance->rule;
    child->enter_at = entrance->at;
    child->fade_in_at = entrance->at;
    if (entrance->bookmark) {
        ear_bookmark_open(pass->playback, pass->play, child, entrance->bookmark, entrance->at);
    } else if (entrance->origin != EAR_NEVER) {
        ear_plan(pass, child, (ear_seam){.at = entrance->origin});
    }
    return child;
}

/* It is planned as it would stand when its first sound is due, and never again. */
static ear_run *send_scout(const ear_pass *pass, ear_run *run, const ear_entrance *entrance) {
    ear_pass ahead = ear_entrance_is_midway(entrance)
                         ? ear_pass_begin(pass->playback, pass->play,
                                          ear_max(ear_nearest_frame(entrance->at), pass->time))
                         : ear_pass_before(pass->playback, pass->play, entrance->at);
    ahead.branch.is_frozen = true;
    /* It draws what the case will, whose bridge is made first. */
    bool follows_bridge = entrance->rule != EAR_NONE && !*ear_cases_find(run, EAR_ROLE_BRIDGE) &&
                          pass->playback->bank->transitions[entrance->rule].via != EAR_NONE;
    run->made += follows_bridge;
    ear_run *scout = ear_entrance_make(&ahead, run, entrance, EAR_ROLE_SCOUT);
    run->made -= follows_bridge;
    if (scout) {
        ear_plan(&ahead, scout, (ear_seam){.at = entrance->at});
    }
    return scout;
}

static ear_run **find_scout(ear_run *run, const ear_entrance *entrance) {
    ear_run **link = &run->children;
    while (*link && ((*link)->role != EAR_ROLE_SCOUT || (*link)->entry != entrance->rule)) {
        link = &(*link)->next;
    }
    return link;
}

/* Only `same` needs other media when its sync point moves, or stops needing it. */
static bool still_serves(const ear_run *scout, const ear_entrance *entrance) {
    if (entrance->origin == EAR_NEVER) {
        return entrance->bookmark || !scout->is_timed;
    }
    return scout->is_timed && ear_nearest_frame(scout->enter_at) == ear_nearest_frame(entrance->at);
}

ear_scouting ear_entrance_scout(ear_pass *pass, ear_run *run, const ear_entrance *entrance) {
    ear_run **link = find_scout(run, entrance);
    const ear_run *scout = *link;
    ear_scouting report = {0};
    if (scout && still_serves(scout, entrance)) {
        report.is_ready = ear_supply_has_scout(pass->playback, scout);
    } else {
        if (scout) {
            ear_run_remove(pass, link, EAR_FAREWELL_UNHEARD);
        }
        scout = send_scout(pass, run, entrance);
        pass->wants_another = true;
        ear_pass_due(pass, pass->time + EAR_STEP_FRAMES);
    }
    if (scout && !ear_entrance_is_midway(entrance)) {
        report.pickup_ticks = ear_max(scout->enter_at - ear_run_first_start(scout), 0);
    }
    pass->awaits_media = pass->awaits_media || !report.is_ready;
    return report;
}
