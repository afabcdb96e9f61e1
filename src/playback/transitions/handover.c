#include "playback/transitions/handover.h"

#include "playback/music/grid.h"
#include "playback/state.h"
#include "playback/transitions/cases.h"
#include "playback/transitions/entrances.h"
#include "playback/transitions/following.h"
#include "playback/transitions/sync_points.h"
#include "playback/tree/runs.h"
#include "playback/tree/sounds.h"

/* It is settled this early, so that the new case can ring in. */
enum {
    SETTLE_FRAMES = 1024
};

typedef struct proposal {
    uint32_t link;
    uint32_t value;
    uint32_t rule;
    ear_ticks at;     /* or EAR_NEVER while that is not known */
    ear_ticks origin; /* as an entrance has it */
    ear_ticks pickup_ticks;
    bool is_ready;
} proposal;

/* A case that would start from its very top has no origin, so that it can be joined on. */
static ear_ticks find_origin(const ear_pass *pass, const ear_run *current, const proposal *next) {
    const ear_bank *bank = pass->playback->bank;
    const ear_bank_node *node = &bank->nodes[bank->links[next->link].node];
    ear_ticks offset = ear_time_into_round(pass->playback, pass->play, current, next->at);
    bool is_top = offset < EAR_TICKS_PER_FRAME / 2 && ear_extra_of(bank, node)->pickup_ticks == 0 &&
                  bank->transitions[next->rule].via == EAR_NONE;
    return is_top ? EAR_NEVER : next->at - offset;
}

/* A case may end before the next can come. Its grid then goes on through the gap. */
static ear_ticks find_sync_point(const ear_pass *pass, ear_run *run, ear_sync sync,
                                 ear_ticks earliest) {
    const ear_run *current = *ear_cases_find(run, EAR_ROLE_CASE);
    ear_handover *handover = &run->handover;
    if (current) {
        handover->grid_end = current->end;
        handover->grid_step = ear_grid_last_step(pass->playback, pass->play, current, sync);
    }
    ear_ticks gap = earliest - handover->grid_end - EAR_TICKS_PER_FRAME / 2;
    if (sync == EAR_SYNC_NOW || handover->grid_step == 0 || gap < 0) {
        return ear_find_sync_point(pass, current, sync, earliest);
    }
    return handover->grid_end + (gap / handover->grid_step + 1) * handover->grid_step;
}

/* What plays first decides the sync point by its pickup, and `same` depends on the sync point. */
static proposal propose(ear_pass *pass, ear_run *run, uint32_t link, uint32_t value) {
    const ear_bank *bank = pass->playback->bank;
    const ear_run *current = *ear_cases_find(run, EAR_ROLE_CASE);
    ear_ticks now = ear_ticks_of_frames(pass->time);
    proposal next = {link, value, ear_find_transition(bank, run, link, value), .origin = EAR_NEVER};
    const ear_bank_transition *rule = &bank->transitions[next.rule];
    bool keeps_place = link != EAR_NONE && rule->entry == EAR_ENTRY_SAME && current;

    ear_scouting bridge = {.is_ready = true};
    ear_scouting new_case = {.is_ready = true};
    if (rule->via != EAR_NONE) {
        ear_entrance entrance = ear_entrance_of_bridge(rule->via, now);
        bridge = ear_entrance_scout(pass, run, &entrance);
    }
    if (link != EAR_NONE && !keeps_place) {
        ear_entrance entrance = ear_entrance_of_case(pass, link, next.rule, now);
        new_case = ear_entrance_scout(pass, run, &entrance);
    }
    next.pickup_ticks = rule->via != EAR_NONE ? bridge.pickup_ticks : new_case.pickup_ticks;
    next.at = find_sync_point(pass, run, (ear_sync)rule->sync, now + next.pickup_ticks);
    if (keeps_place && next.at != EAR_NEVER) {
        ear_entrance entrance = ear_entrance_of_case(pass, link, next.rule, next.at);
        entrance.origin = next.origin = find_origin(pass, current, &next);
        new_case = ear_entrance_scout(pass, run, &entrance);
    }
    next.is_ready = bridge.is_ready && new_case.is_ready;
    return next;
}

/* When a run would begin a pickup into what comes from `at` on, which is now not to come. */
static ear_ticks first_pickup_into(const ear_run *run, ear_ticks at) {
    if (run->turn > at - EAR_TICKS_PER_FRAME) {
        return ear_run_first_start(run);
    }
    ear_ticks first = EAR_NEVER;
    for (const ear_run *child = run->children; child; child = child->next) {
        first = ear_min(first, first_pickup_into(child, at));
    }
    return first;
}

/* Returns the time until which the old case could go on as if nothing had happened. */
static int64_t give_way(ear_pass *pass, ear_run *run, ear_run *current, const proposal *next) {
    /* One that gives way where it begins would only be a blip. */
    if (ear_nearest_frame(next->at) <= ear_nearest_frame(ear_run_first_start(current))) {
        ear_cases_drop(pass, run, EAR_ROLE_CASE);
        return pass->time;
    }
    ear_bookmarks_keep(pass->playback, pass->play, run->pick.link, current, next->at);
    current->role = EAR_ROLE_LEAVING;
    current->leave_at = next->at;
    current->exit = next->rule;
    bool rings_out = ear_transition_rings_out(&pass->playback->bank->transitions[next->rule]);
    return ear_nearest_frame(next->at) - (rings_out ? EAR_LAST_LAP_FRAMES : 0);
}

static void settle(ear_pass *pass, ear_run *run, const proposal *next) {
    const ear_bank_transition *rule = &pass->playback->bank->transitions[next->rule];
    ear_run *current = *ear_cases_find(run, EAR_ROLE_CASE);
    ear_cases_drop(pass, run, EAR_ROLE_SCOUT);
    run->handover = (ear_handover){
        .origin = next->origin,
        .firm_time = current ? give_way(pass, run, current, next) : ear_nearest_frame(next->at),
        .rule = next->rule,
        .old_link = run->pick.link,
        .old_value = run->value,
        .is_joined = current && ear_transition_rings_out(rule),
    };
    run->pick.link = next->link;
    run->value = next->value;
    run->reached = next->at;
    run->is_done = false;
    if (rule->via != EAR_NONE) {
        ear_entrance entrance = ear_entrance_of_bridge(rule->via, next->at);
        ear_entrance_make(pass, run, &entrance, EAR_ROLE_BRIDGE);
    }
}

bool ear_handover_try(ear_pass *pass, ear_run *run, uint32_t link, uint32_t value) {
    proposal next = propose(pass, run, link, value);
    if (next.at == EAR_NEVER) {
        return false;
    }
    const ear_run *current = *ear_cases_find(run, EAR_ROLE_CASE);
    int64_t due_time = ear_nearest_frame(next.at - next.pickup_ticks);
    int64_t old_time = current ? ear_nearest_frame(first_pickup_into(current, next.at)) : EAR_NEVER;
    int64_t settle_time = ear_min(due_time, old_time) - SETTLE_FRAMES;
    if (next.is_ready && settle_time <= pass->time) {
        settle(pass, run, &next);
        return true;
    }
    /* If its media misses this sync point, the next pass takes the one after. */
    ear_pass_due(pass, settle_time);
    ear_pass_due(pass, due_time);
    ear_pass_due(pass, due_time + (due_time > pass->time ? 1 : EAR_STEP_FRAMES));
    return false;
}

void ear_handover_take_back(const ear_pass *pass, ear_run *run, uint32_t link) {
    const ear_run *bridge = *ear_cases_find(run, EAR_ROLE_BRIDGE);
    ear_handover *handover = &run->handover;
    bool keeps_bridge = bridge && bridge->has_arrived && link != handover->old_link;
    if (handover->rule == EAR_NONE || pass->time >= handover->firm_time || keeps_bridge) {
        return;
    }
    ear_cases_drop(pass, run, EAR_ROLE_CASE);
    ear_cases_drop(pass, run, EAR_ROLE_BRIDGE);
    for (ear_run *child = run->children; child; child = child->next) {
        if (child->exit != EAR_NONE && child->leave_at == run->reached) {
            child->role = EAR_ROLE_CASE;
            child->leave_at = EAR_NEVER;
            child->exit = EAR_NONE;
        }
    }
    run->pick.link = handover->old_link;
    run->value = handover->old_value;
    run->reached = ear_ticks_of_frames(pass->time);
    run->is_done = true;
    handover->firm_time = pass->time;
}
