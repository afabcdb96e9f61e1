#include "playback/following.h"

#include "playback/graft.h"
#include "playback/runs.h"
#include "playback/sounds.h"
#include "playback/state.h"
#include "playback/supply.h"
#include "playback/sync_points.h"

/* A case that starts from its top is made this early, so that it can ring in. */
enum {
    COMMIT_FRAMES = 1024
};

/* A change of case that has not happened yet. */
typedef struct change {
    uint32_t link;
    uint32_t value;
    uint32_t rule;
    uint32_t node; /* what plays first: the bridge, or the case; or EAR_NONE */
    const ear_bookmark *bookmark;
    ear_ticks at;
    ear_ticks offset; /* how far in it starts */
    int64_t due_time; /* when its first sound is */
} change;

int64_t ear_transition_fade_out_frames(const ear_bank_transition *rule) {
    return rule->fade_out_ticks > 0 ? ear_nearest_frame(rule->fade_out_ticks) : EAR_RAMP_FRAMES;
}

/* The link to the child with that role, or to the end of the list. */
static ear_run **find_role(ear_run *run, ear_role role) {
    ear_run **link = &run->children;
    while (*link && (*link)->role != role) {
        link = &(*link)->next;
    }
    return link;
}

static void drop_role(const ear_pass *pass, ear_run *run, ear_role role, ear_farewell farewell) {
    ear_run **link = find_role(run, role);
    if (*link) {
        ear_run_remove(pass, link, farewell);
    }
}

static void plan_leaving(ear_pass *pass, ear_run **link) {
    ear_run *run = *link;
    const ear_bank_transition *rule = &pass->playback->bank->transitions[run->exit];
    ear_pass outer = *pass;
    pass->is_frozen = true;
    if (run->leave_at < pass->leave_at) {
        pass->leave_at = run->leave_at;
        pass->rings_out = ear_transition_rings_out(rule);
    }
    ear_plan(pass, run, (ear_seam){.at = run->enter_at != EAR_NEVER ? run->enter_at : run->turn});
    pass->is_frozen = outer.is_frozen;
    pass->leave_at = outer.leave_at;
    pass->rings_out = outer.rings_out;

    int64_t leave_time = ear_nearest_frame(run->leave_at);
    bool fades = !ear_transition_rings_out(rule) || rule->fade_out_ticks > 0;
    int64_t silent_time = fades ? leave_time + ear_transition_fade_out_frames(rule) : EAR_NEVER;
    ear_pass_due(pass, leave_time);
    ear_pass_due(pass, silent_time);
    if (ear_plan_is_over(pass, run) || silent_time <= pass->time) {
        ear_run_remove(pass, link, EAR_FAREWELL_OVER);
    }
}

static void plan_all_leaving(ear_pass *pass, ear_run *run) {
    for (ear_run **link = &run->children; *link;) {
        ear_run *child = *link;
        if (child->role == EAR_ROLE_LEAVING) {
            plan_leaving(pass, link);
        }
        link = *link == child ? &child->next : link;
    }
}

/* Returns where it ends. Once it is over, `reached` has that. */
static ear_seam plan_child(ear_pass *pass, ear_run *run, ear_role role, ear_seam turn) {
    ear_run **link = find_role(run, role);
    if (!*link) {
        return run->reached > turn.at ? (ear_seam){.at = run->reached} : turn;
    }
    if ((*link)->enter_at != EAR_NEVER) {
        turn = (ear_seam){.at = (*link)->enter_at, .is_audio = (*link)->enters_joined};
    }
    ear_seam end = ear_plan(pass, *link, turn);
    if (ear_plan_is_over(pass, *link)) {
        run->reached = ear_max(run->reached, end.at);
        ear_run_remove(pass, link, EAR_FAREWELL_OVER);
    }
    return end;
}

static change describe_change(ear_pass *pass, ear_run *run, uint32_t link, uint32_t value) {
    ear_playback *playback = pass->playback;
    const ear_bank *bank = playback->bank;
    const ear_run *current = *find_role(run, EAR_ROLE_CASE);
    change next = {
        .link = link, .value = value, .rule = ear_find_transition(bank, run, link, value)};
    const ear_bank_transition *rule = &bank->transitions[next.rule];
    next.node = rule->via != EAR_NONE || link == EAR_NONE ? rule->via : bank->links[link].node;
    bool is_direct = rule->via == EAR_NONE && link != EAR_NONE;
    bool keeps_place = is_direct && rule->entry == EAR_ENTRY_SAME && current;
    if (is_direct && rule->entry == EAR_ENTRY_RESUME) {
        next.bookmark = ear_bookmarks_find(playback, pass->play, link);
    }
    ear_ticks pickup = 0;
    if (next.node != EAR_NONE && !keeps_place && !next.bookmark) {
        const ear_run *scout = *find_role(run, EAR_ROLE_SCOUT);
        pickup = ear_extra_of(bank, &bank->nodes[next.node])->pickup_ticks;
        pickup =
            (ear_ticks)((double)pickup / ear_run_speed(playback, pass->play, scout ? scout : run));
    }
    next.at = ear_find_sync_point(pass, current, (ear_sync)rule->sync,
                                  ear_ticks_of_frames(pass->time) + pickup);
    next.due_time = ear_nearest_frame(next.at - pickup);
    if (keeps_place && next.at != EAR_NEVER) {
        next.offset = ear_max(ear_time_into_round(playback, pass->play, current, next.at), 0);
    }
    return next;
}

/* Makes what the change begins with, at the end of the children. NULL if there is no room. */
static ear_run *make_entrant(ear_pass *pass, ear_run *run, const change *next, ear_role role) {
    ear_run *child = ear_run_make_child(pass->playback, pass->play, run, next->node, role);
    if (!child) {
        ear_pass_due(pass, pass->time + EAR_STEP_FRAMES);
        return NULL;
    }
    *find_role(run, EAR_ROLE_SCOUT) = child;
    child->enter_at = next->at;
    child->entry = next->rule;
    if (next->bookmark) {
        ear_bookmark_open(pass->playback, pass->play, child, next->bookmark, next->at);
    } else if (next->offset > 0) {
        ear_plan(pass, child, (ear_seam){.at = next->at - next->offset});
    }
    return child;
}

/* The scout is planned as it would stand when its first sound is due. Returns whether its media is
 * there, or will never be. */
static bool scout_is_ready(ear_pass *pass, ear_run *run, const change *next) {
    const ear_run *scout = *find_role(run, EAR_ROLE_SCOUT);
    if (scout && !pass->play->has_new_values && scout->entry == next->rule &&
        ear_nearest_frame(scout->enter_at) == ear_nearest_frame(next->at)) {
        bool is_ready = ear_supply_has_scout(pass->playback, scout);
        pass->awaits_media = pass->awaits_media || !is_ready;
        return is_ready;
    }
    drop_role(pass, run, EAR_ROLE_SCOUT, EAR_FAREWELL_UNHEARD);
    ear_pass ahead =
        ear_pass_begin(pass->playback, pass->play, ear_max(next->due_time, pass->time));
    ahead.is_frozen = true;
    ear_run *child = make_entrant(&ahead, run, next, EAR_ROLE_SCOUT);
    if (child) {
        ear_plan(&ahead, child, (ear_seam){.at = next->at});
    }
    pass->wants_another = true;
    pass->awaits_media = true;
    ear_pass_due(pass, pass->time + EAR_STEP_FRAMES);
    return false;
}

static void commit(ear_pass *pass, ear_run *run, const change *next) {
    ear_playback *playback = pass->playback;
    const ear_bank_transition *rule = &playback->bank->transitions[next->rule];
    ear_run *current = *find_role(run, EAR_ROLE_CASE);
    drop_role(pass, run, EAR_ROLE_SCOUT, EAR_FAREWELL_UNHEARD);
    if (current) {
        ear_bookmarks_keep(playback, pass->play, run->pick.link, current, next->at);
        current->role = EAR_ROLE_LEAVING;
        current->leave_at = next->at;
        current->exit = next->rule;
    }
    run->pick.link = next->link;
    run->value = next->value;
    run->reached = next->at;
    run->entry_for_case = next->rule;
    bool is_bridged = rule->via != EAR_NONE;
    ear_run *child =
        next->node == EAR_NONE
            ? NULL
            : make_entrant(pass, run, next, is_bridged ? EAR_ROLE_BRIDGE : EAR_ROLE_CASE);
    run->is_done = child && !is_bridged;
    if (child) {
        child->entry = is_bridged ? EAR_NONE : next->rule;
        child->enters_joined = current && ear_transition_rings_out(rule);
    }
    plan_all_leaving(pass, run);
}

/* Returns whether the change has happened. */
static bool change_case(ear_pass *pass, ear_run *run, uint32_t link, uint32_t value) {
    change next = describe_change(pass, run, link, value);
    if (next.at == EAR_NEVER) {
        drop_role(pass, run, EAR_ROLE_SCOUT, EAR_FAREWELL_UNHEARD);
        return false;
    }
    bool starts_within = next.bookmark || next.offset > 0;
    int64_t commit_time = next.due_time - (starts_within ? 0 : COMMIT_FRAMES);
    bool is_ready = next.node == EAR_NONE || scout_is_ready(pass, run, &next);
    if (is_ready && commit_time <= pass->time) {
        commit(pass, run, &next);
        return true;
    }
    /* If its media misses this sync point, the next pass takes the one after. */
    ear_pass_due(pass, commit_time);
    ear_pass_due(pass, next.due_time);
    ear_pass_due(pass, next.due_time + (next.due_time > pass->time ? 1 : EAR_STEP_FRAMES));
    return false;
}

/* The first case, and one after a bridge, is made when its turn is near. Until that comes, a change
 * of value simply replaces it. */
static ear_seam plan_case(ear_pass *pass, ear_run *run, ear_seam turn) {
    const ear_bank *bank = pass->playback->bank;
    if (!run->is_done && run->pick.link != EAR_NONE) {
        bool may_make = turn.at < EAR_NEVER && ear_plan_may_make(pass, turn.at, 0);
        ear_run *child =
            may_make ? ear_plan_make(pass, run, bank->links[run->pick.link].node, turn.at) : NULL;
        if (!child) {
            return (ear_seam){.at = EAR_NEVER,
                              .may_not_come = run->node->flags & EAR_NODE_MAY_NOT_END};
        }
        child->entry = run->entry_for_case;
        *find_role(run, EAR_ROLE_SCOUT) = child;
        run->is_done = true;
    }
    return plan_child(pass, run, EAR_ROLE_CASE, turn);
}

static bool waits_for_value(const ear_pass *pass, const ear_run *run) {
    const ear_bank_node *node = ear_destination_of(pass, run->pick.link);
    bool is_leaving = pass->leave_at != EAR_NEVER || pass->play->release != EAR_SYNC_DEFAULT;
    return !is_leaving && (!node || node->kind == EAR_NODE_SILENCE);
}

static void take_case(ear_run *run, uint32_t link, uint32_t value) {
    run->pick.link = link;
    run->value = value;
}

/* Returns whether a transition is needed. */
static bool follow_at_once(ear_pass *pass, ear_run *run, bool is_bridging, uint32_t link,
                           uint32_t value) {
    ear_run **current = find_role(run, EAR_ROLE_CASE);
    if (link == run->pick.link || (*current && ear_graft(pass, current, link))) {
        take_case(run, link, value);
        return false;
    }
    if (is_bridging && !(*current && (*current)->has_arrived)) {
        drop_role(pass, run, EAR_ROLE_CASE, EAR_FAREWELL_UNHEARD);
        take_case(run, link, value);
        run->is_done = false;
        return false;
    }
    return true;
}

ear_seam ear_plan_following(ear_pass *pass, ear_run *run, ear_seam start) {
    ear_playback *playback = pass->playback;
    bool was_frozen = pass->is_frozen;
    pass->follows_switches = true;
    plan_all_leaving(pass, run);
    ear_seam turn = plan_child(pass, run, EAR_ROLE_BRIDGE, start);

    uint32_t value = ear_switch_value(playback, pass->play, run->node);
    uint32_t link = ear_switch_case(playback->bank, run->node, value);
    bool follows = run->has_arrived && !was_frozen && pass->play->release == EAR_SYNC_DEFAULT;
    bool is_bridging = *find_role(run, EAR_ROLE_BRIDGE) && !ear_pass_has_reached(pass, turn.at);
    bool is_changing = follows && follow_at_once(pass, run, is_bridging, link, value);
    if (!is_changing) {
        drop_role(pass, run, EAR_ROLE_SCOUT, EAR_FAREWELL_UNHEARD);
    }

    /* The switches inside a case that is about to give way stay as they are. */
    pass->is_frozen = was_frozen || is_changing;
    ear_seam end = plan_case(pass, run, turn);
    pass->is_frozen = was_frozen;
    if (is_changing && change_case(pass, run, link, value)) {
        is_changing = false;
        end = plan_case(pass, run, plan_child(pass, run, EAR_ROLE_BRIDGE, start));
    }
    if (is_changing || waits_for_value(pass, run)) {
        return (ear_seam){.at = EAR_NEVER, .may_not_come = !is_changing || end.may_not_come};
    }
    return end;
}
