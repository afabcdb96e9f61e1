#include "playback/transitions/cases.h"

#include "playback/state.h"
#include "playback/transitions/following.h"
#include "playback/tree/runs.h"

ear_run **ear_cases_find(ear_run *run, ear_role role) {
    ear_run **link = &run->children;
    while (*link && (*link)->role != role) {
        link = &(*link)->next;
    }
    return link;
}

void ear_cases_append(ear_run *run, ear_run *child) {
    ear_run **link = &run->children;
    while (*link) {
        link = &(*link)->next;
    }
    *link = child;
}

void ear_cases_drop(const ear_pass *pass, ear_run *run, ear_role role) {
    for (ear_run **link = ear_cases_find(run, role); *link; link = ear_cases_find(run, role)) {
        ear_run_remove(pass, link, (*link)->has_arrived ? EAR_FAREWELL_CUT : EAR_FAREWELL_UNHEARD);
    }
}

/* When its fade ends. EAR_NEVER if it only rings out. */
static int64_t faded_time(const ear_bank *bank, const ear_run *child) {
    if (child->exit == EAR_NONE) {
        return EAR_NEVER;
    }
    const ear_bank_transition *rule = &bank->transitions[child->exit];
    if (ear_transition_rings_out(rule) && rule->fade_out_ticks == 0) {
        return EAR_NEVER;
    }
    return ear_nearest_frame(child->leave_at) + ear_transition_fade_out_frames(rule);
}

/* Returns whether it is silent. */
static bool plan_leaving(ear_pass *pass, ear_run *child) {
    const ear_bank *bank = pass->playback->bank;
    ear_branch outer = pass->branch;
    pass->branch.is_frozen = true;
    if (child->leave_at < outer.leave_at) {
        pass->branch.leave_at = child->leave_at;
        pass->branch.rings_out = ear_transition_rings_out(&bank->transitions[child->exit]);
    }
    ear_plan(pass, child, (ear_seam){.at = child->enter_at});
    pass->branch = outer;

    int64_t silent_time = faded_time(bank, child);
    ear_pass_due(pass, ear_nearest_frame(child->leave_at));
    ear_pass_due(pass, silent_time);
    return ear_plan_is_over(pass, child) || silent_time <= pass->time;
}

void ear_cases_plan_leaving(ear_pass *pass, ear_run *run) {
    for (ear_run **link = &run->children; *link;) {
        if ((*link)->role == EAR_ROLE_LEAVING && plan_leaving(pass, *link)) {
            ear_run_remove(pass, link, EAR_FAREWELL_OVER);
        } else {
            link = &(*link)->next;
        }
    }
}
