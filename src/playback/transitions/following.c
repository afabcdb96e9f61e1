#include "playback/transitions/following.h"

#include "playback/state.h"
#include "playback/transitions/cases.h"
#include "playback/transitions/entrances.h"
#include "playback/transitions/graft.h"
#include "playback/transitions/handover.h"
#include "playback/tree/runs.h"

/* What a switch is to do about its value. */
typedef enum course {
    COURSE_STAY,
    COURSE_HOLD, /* it has a change to make, but not yet */
    COURSE_CHANGE,
} course;

/* Returns the turn of the case. A bridge that has reached its end only rings on. */
static ear_seam plan_bridge(ear_pass *pass, ear_run *run, ear_seam start) {
    ear_seam turn = start;
    if (run->handover.rule != EAR_NONE) {
        turn = (ear_seam){.at = run->reached, .is_audio = run->handover.is_joined};
    }
    ear_run **link = ear_cases_find(run, EAR_ROLE_BRIDGE);
    if (!*link) {
        return turn;
    }
    ear_seam end = ear_plan(pass, *link, turn);
    if (ear_pass_has_reached(pass, end.at)) {
        run->reached = end.at;
        run->handover.is_joined = end.is_audio;
        (*link)->role = EAR_ROLE_LEAVING;
    }
    if (ear_plan_is_over(pass, *link)) {
        ear_run_remove(pass, link, EAR_FAREWELL_OVER);
    }
    return end;
}

static void unmake_case(const ear_pass *pass, ear_run *run) {
    ear_cases_drop(pass, run, EAR_ROLE_CASE);
    run->is_done = false;
}

/* Until a case can be made, a scout holds its media. */
static void make_case(ear_pass *pass, ear_run *run, ear_ticks turn) {
    ear_entrance entrance = ear_entrance_of_case(pass, run->pick.link, run->handover.rule, turn);
    entrance.origin = run->handover.origin;
    if (ear_entrance_is_midway(&entrance) ? ear_pass_has_reached(pass, turn)
                                          : ear_plan_may_make(pass, run, turn, 0)) {
        ear_cases_drop(pass, run, EAR_ROLE_SCOUT);
        run->is_done = ear_entrance_make(pass, run, &entrance, EAR_ROLE_CASE) != NULL;
    } else if (entrance.rule != EAR_NONE) {
        ear_entrance_scout(pass, run, &entrance);
        ear_pass_due(pass, ear_nearest_frame(turn));
    }
}

/* Returns where it ends. Once it is over, `reached` has that. */
static ear_seam plan_made_case(ear_pass *pass, ear_run *run, ear_seam turn) {
    ear_run **link = ear_cases_find(run, EAR_ROLE_CASE);
    ear_run *child = *link;
    ear_seam end = turn;
    if (child) {
        bool is_coming = !child->has_arrived;
        child->enter_at = is_coming ? turn.at : child->enter_at;
        end = ear_plan(pass, child, (ear_seam){.at = child->enter_at, .is_audio = turn.is_audio});
        child->fade_in_at = is_coming ? ear_run_first_start(child) : child->fade_in_at;
    }
    if (child && ear_plan_is_over(pass, child)) {
        run->reached = ear_max(run->reached, end.at);
        ear_run_remove(pass, link, EAR_FAREWELL_OVER);
    }
    return run->reached > end.at ? (ear_seam){.at = run->reached} : end;
}

static ear_seam plan_case(ear_pass *pass, ear_run *run, ear_seam turn) {
    const ear_bank *bank = pass->playback->bank;
    if (run->pick.link == EAR_NONE) {
        return plan_made_case(pass, run, turn);
    }
    const ear_bank_node *node = &bank->nodes[bank->links[run->pick.link].node];
    const ear_run *current = *ear_cases_find(run, EAR_ROLE_CASE);
    bool may_come = turn.at < EAR_NEVER && !ear_plan_is_too_late(pass, node, turn.at);
    if (!may_come && current && !current->has_arrived) {
        unmake_case(pass, run);
    } else if (may_come && !run->is_done) {
        make_case(pass, run, turn.at);
    }
    if (run->is_done) {
        return plan_made_case(pass, run, turn);
    }
    bool may_not_come = turn.may_not_come || (node->flags & EAR_NODE_MAY_NOT_END);
    return may_come || turn.at >= EAR_NEVER
               ? (ear_seam){.at = EAR_NEVER, .may_not_come = may_not_come}
               : turn;
}

/* Makes any change that needs no transition. */
static course steer(ear_pass *pass, ear_run *run, ear_ticks turn, uint32_t link, uint32_t value) {
    ear_run **current = ear_cases_find(run, EAR_ROLE_CASE);
    bool has_begun = *current && (*current)->has_arrived;
    if (link == run->pick.link) {
        /* Another value of the same case. */
    } else if (!has_begun && !ear_pass_has_reached(pass, turn)) {
        unmake_case(pass, run);
    } else {
        ear_grafting graft = has_begun ? ear_graft(pass, current, link) : EAR_GRAFT_NONE;
        if (graft == EAR_GRAFT_LATER) {
            ear_pass_due(pass, pass->time + EAR_STEP_FRAMES);
            return COURSE_HOLD;
        }
        if (graft == EAR_GRAFT_NONE) {
            return *ear_cases_find(run, EAR_ROLE_BRIDGE) ? COURSE_HOLD : COURSE_CHANGE;
        }
    }
    run->pick.link = link;
    run->value = value;
    return COURSE_STAY;
}

static bool has_ended(const ear_pass *pass, const ear_run *run) {
    return run->is_timed && ear_pass_has_reached(pass, run->end);
}

static bool is_following(const ear_pass *pass, const ear_run *run) {
    return run->has_arrived && !has_ended(pass, run) && !pass->branch.is_frozen &&
           pass->play->release == EAR_SYNC_DEFAULT && !ear_play_is_stopping(pass->play);
}

static bool waits_for_value(const ear_pass *pass, const ear_run *run) {
    return pass->branch.leave_at == EAR_NEVER && pass->play->release == EAR_SYNC_DEFAULT &&
           !has_ended(pass, run) && ear_leads_to_silence(pass, run->pick.link);
}

/* A switch that has outlasted its case ends when it stops waiting, and not back then. */
static ear_seam find_end(const ear_pass *pass, ear_run *run, ear_seam end, bool is_changing) {
    bool was_waiting = run->is_waiting;
    run->is_waiting = is_changing || waits_for_value(pass, run);
    if (run->is_waiting) {
        return (ear_seam){.at = EAR_NEVER, .may_not_come = !is_changing || end.may_not_come};
    }
    if (was_waiting && ear_nearest_frame(end.at) < pass->time) {
        run->reached = ear_ticks_of_frames(pass->time);
        return (ear_seam){.at = run->reached};
    }
    return end;
}

ear_seam ear_plan_following(ear_pass *pass, ear_run *run, ear_seam start) {
    uint32_t value = ear_switch_value(pass->playback, pass->play, run->node);
    uint32_t link = ear_switch_case(pass->playback->bank, run->node, value);
    bool follows = is_following(pass, run);
    pass->follows_switches = true;
    if (follows && link != run->pick.link) {
        ear_handover_take_back(pass, run, link);
    }
    ear_cases_plan_leaving(pass, run);
    ear_seam turn = plan_bridge(pass, run, start);
    course next = follows ? steer(pass, run, turn.at, link, value) : COURSE_STAY;
    bool is_case_to_come = !run->is_done && run->pick.link != EAR_NONE;
    if (pass->play->has_new_values || (next != COURSE_CHANGE && !is_case_to_come)) {
        ear_cases_drop(pass, run, EAR_ROLE_SCOUT);
    }

    /* The switches inside a case that is about to give way stay as they are. */
    ear_branch outer = pass->branch;
    pass->branch.is_frozen = outer.is_frozen || next != COURSE_STAY;
    ear_seam end = plan_case(pass, run, turn);
    pass->branch = outer;

    if (next == COURSE_CHANGE && ear_handover_try(pass, run, link, value)) {
        next = COURSE_STAY;
        ear_cases_plan_leaving(pass, run);
        end = plan_case(pass, run, plan_bridge(pass, run, start));
    }
    pass->is_changing = pass->is_changing || (next != COURSE_STAY && !turn.may_not_come);
    return find_end(pass, run, end, next != COURSE_STAY);
}
