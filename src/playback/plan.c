#include "playback/plan.h"

#include "playback/runs.h"
#include "playback/sounds.h"
#include "playback/state.h"

enum {
    HORIZON_FRAMES = EAR_CLOCK_HZ,
    MOST_CHILDREN_AHEAD = 32,
    MOST_UPCOMING_RUNS = 256,
};

static bool is_due(const ear_pass *pass, ear_ticks at) {
    return ear_nearest_frame(at) <= pass->time;
}

static void drop_children(ear_pass *pass, ear_run **link, ear_farewell farewell) {
    ear_run_drop(pass->playback, pass->play, *link, farewell);
    *link = NULL;
}

static void retire(ear_pass *pass, ear_run **link) {
    ear_run *run = *link;
    *link = run->next;
    run->next = NULL;
    ear_run_drop(pass->playback, pass->play, run, EAR_FAREWELL_OVER);
}

static bool loop_goes_on(const ear_play_state *play, const ear_run *loop, uint32_t round) {
    if (play->release != EAR_SYNC_DEFAULT) {
        return round == 0 && play->release == EAR_SYNC_END;
    }
    return loop->node->plays == EAR_FOREVER || round < loop->node->plays;
}

/* The node of a container's next child, or EAR_NONE. */
static uint32_t next_node(const ear_pass *pass, const ear_run *run) {
    const ear_bank *bank = pass->playback->bank;
    ear_span children = run->node->children;
    switch (run->node->kind) {
    case EAR_NODE_LOOP:
        if (!loop_goes_on(pass->play, run, run->made)) {
            return EAR_NONE;
        }
        return children.count > 0 ? bank->links[children.first].node
                                  : bank->events[pass->play->command.subject].root;
    case EAR_NODE_SEQUENCE:
    case EAR_NODE_LAYERS:
        return run->made < children.count ? bank->links[children.first + run->made].node : EAR_NONE;
    default:
        return run->made == 0 && run->pick.link != EAR_NONE ? bank->links[run->pick.link].node
                                                            : EAR_NONE;
    }
}

/* Whether something that the container has yet to make goes on until it is stopped. */
static bool rest_may_not_end(const ear_pass *pass, const ear_run *run) {
    const ear_bank *bank = pass->playback->bank;
    const ear_bank_node *node = run->node;
    uint32_t next = next_node(pass, run);
    if (next == EAR_NONE || !(node->flags & EAR_NODE_MAY_NOT_END) ||
        pass->play->release != EAR_SYNC_DEFAULT) {
        return false;
    }
    if (node->kind != EAR_NODE_SEQUENCE && node->kind != EAR_NODE_LAYERS) {
        return node->kind == EAR_NODE_LOOP || (bank->nodes[next].flags & EAR_NODE_MAY_NOT_END);
    }
    for (uint32_t i = run->made; i < node->children.count; i++) {
        if (bank->nodes[bank->links[node->children.first + i].node].flags & EAR_NODE_MAY_NOT_END) {
            return true;
        }
    }
    return false;
}

static ear_seam unknown_end(const ear_pass *pass, const ear_run *run, bool may_not_come) {
    return (ear_seam){.at = EAR_NEVER, .may_not_come = may_not_come || rest_may_not_end(pass, run)};
}

/* Looking ahead never takes the runs that a new play would need. */
static bool may_look_ahead(const ear_pass *pass, uint32_t children_ahead) {
    const ear_pool *runs = &pass->playback->run_pool;
    const ear_pool *sounds = &pass->playback->sound_pool;
    uint32_t eighths = children_ahead == 0 ? 7 : 4;
    return children_ahead < MOST_CHILDREN_AHEAD &&
           (children_ahead == 0 || pass->play->upcoming_runs < MOST_UPCOMING_RUNS) &&
           ear_pool_used(runs) < runs->capacity / 8 * eighths &&
           ear_pool_used(sounds) < sounds->capacity / 8 * eighths;
}

/* NULL if it is too early, or there is no room. A child that is due and has no room is left out. */
static ear_run *make_next(ear_pass *pass, ear_run *run, ear_ticks at, uint32_t children_ahead) {
    int64_t turn = ear_nearest_frame(at);
    ear_pass_due(pass, turn - HORIZON_FRAMES);
    ear_pass_due(pass, turn);
    if (turn > pass->time &&
        (turn > pass->time + HORIZON_FRAMES || !may_look_ahead(pass, children_ahead))) {
        return NULL;
    }
    ear_run *child = NULL;
    if (pass->work_left > 0) {
        pass->work_left--;
        child = ear_run_make_child(pass->playback, pass->play, run, next_node(pass, run));
        if (!child && turn <= pass->time) {
            pass->left_out = EAR_REASON_INSTANCES;
        }
    }
    if (!child) {
        /* Time runs on, and a later pass catches up with it. */
        ear_pass_due(pass, pass->time + EAR_STEP_FRAMES);
    }
    return child;
}

static ear_seam plan_layers(ear_pass *pass, ear_run *run, ear_seam start) {
    ear_seam end = {.at = ear_max(start.at, run->reached)};
    bool may_not_come = false;
    for (ear_run **link = &run->children; *link || next_node(pass, run) != EAR_NONE;) {
        if (!*link) {
            *link = make_next(pass, run, start.at, 0);
        }
        if (!*link) {
            return unknown_end(pass, run, may_not_come);
        }
        ear_seam child_end = ear_plan(pass, *link, start);
        may_not_come = may_not_come || child_end.may_not_come;
        if (child_end.at > end.at || (child_end.at == end.at && child_end.is_audio)) {
            end = child_end;
        }
        if (ear_plan_is_over(pass, *link, child_end)) {
            run->reached = ear_max(run->reached, child_end.at);
            retire(pass, link);
        } else {
            link = &(*link)->next;
        }
    }
    end.may_not_come = may_not_come;
    return end;
}

/* Takes out the rounds that a release has ruled out. */
static void release_rounds(ear_pass *pass, ear_run *loop) {
    bool is_sudden = pass->play->release == EAR_SYNC_NOW;
    ear_run **link = &loop->children;
    bool cuts_in = is_sudden && *link && (*link)->has_arrived;
    if (cuts_in) {
        loop->reached = ear_ticks_of_frames(pass->time);
    }
    while (!is_sudden && *link && ((*link)->has_arrived || (*link)->ordinal == 0)) {
        link = &(*link)->next;
    }
    drop_children(pass, link, cuts_in ? EAR_FAREWELL_CUT : EAR_FAREWELL_UNHEARD);
}

/* An endless loop of nothing, such as a switch on `silence`, looks again a little later. */
static ear_seam end_of_round(const ear_run *loop, ear_seam start, ear_seam end) {
    if (loop->node->plays == EAR_FOREVER && end.at - start.at < EAR_TICKS_PER_FRAME) {
        return (ear_seam){.at = start.at + ear_ticks_of_frames(EAR_RAMP_FRAMES)};
    }
    return end;
}

/* For every container that plays one child at a time. */
static ear_seam plan_in_turn(ear_pass *pass, ear_run *run, ear_seam seam) {
    bool is_loop = run->node->kind == EAR_NODE_LOOP;
    if (is_loop && pass->play->release != EAR_SYNC_DEFAULT) {
        release_rounds(pass, run);
    }
    if (run->reached > seam.at) {
        seam = (ear_seam){.at = run->reached};
    }
    uint32_t children_ahead = 0;
    for (ear_run **link = &run->children; *link || next_node(pass, run) != EAR_NONE;) {
        if (!*link) {
            *link = make_next(pass, run, seam.at, children_ahead);
        }
        if (!*link) {
            return unknown_end(pass, run, false);
        }
        ear_seam end = ear_plan(pass, *link, seam);
        if (end.at >= EAR_NEVER) {
            /* Any that were planned to follow it no longer have a time. */
            drop_children(pass, &(*link)->next, EAR_FAREWELL_UNHEARD);
            run->made = (*link)->ordinal + 1;
            return unknown_end(pass, run, end.may_not_come);
        }
        seam = is_loop ? end_of_round(run, seam, end) : end;
        if (ear_plan_is_over(pass, *link, end)) {
            run->reached = seam.at;
            retire(pass, link);
        } else {
            children_ahead += !(*link)->has_arrived;
            link = &(*link)->next;
        }
    }
    return seam;
}

/* Until its turn comes, a switch follows its value. */
static void follow_switch(ear_pass *pass, ear_run *run) {
    uint32_t link = ear_run_read_switch(pass->playback, pass->play, run);
    if (link != run->pick.link) {
        drop_children(pass, &run->children, EAR_FAREWELL_UNHEARD);
        run->pick.link = link;
        run->made = 0;
    }
}

static void await_turn(ear_pass *pass, ear_run *run, ear_ticks at) {
    bool is_switch = run->node->kind == EAR_NODE_SWITCH;
    if (is_switch) {
        follow_switch(pass, run);
    }
    run->start = at + ear_run_draw_time(run, EAR_DRAW_DELAY, run->node->delay);
    if (!is_due(pass, at)) {
        ear_pass_due(pass, ear_nearest_frame(at));
        return;
    }
    ear_run_arrive(pass->play, run);
    if (is_switch && run->pick.link == EAR_NONE) {
        pass->left_out = EAR_REASON_NO_CASE;
    }
}

ear_seam ear_plan(ear_pass *pass, ear_run *run, ear_seam turn) {
    if (!run->has_arrived) {
        await_turn(pass, run, turn.at);
    }
    ear_seam start = {.at = run->start, .is_audio = turn.is_audio && run->start == turn.at};
    ear_seam end = start;
    if (run->node->kind == EAR_NODE_FILE) {
        end = ear_sound_plan(pass, run->sound, start.is_audio);
    } else if (run->node->kind == EAR_NODE_SILENCE) {
        end.at += ear_run_draw_time(run, EAR_DRAW_LENGTH, run->node->length);
        end.is_audio = start.is_audio && end.at == start.at;
    } else if (run->node->kind == EAR_NODE_LAYERS) {
        end = plan_layers(pass, run, start);
    } else {
        end = plan_in_turn(pass, run, start);
    }
    ear_pass_due(pass, ear_nearest_frame(end.at));
    return end;
}
