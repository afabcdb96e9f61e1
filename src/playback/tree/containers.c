#include "playback/tree/containers.h"

#include "base/random.h"
#include "playback/state.h"
#include "playback/tree/runs.h"

static bool is_released(const ear_play_state *play) {
    return play->release != EAR_SYNC_DEFAULT;
}

static bool loop_goes_on(const ear_play_state *play, const ear_run *loop) {
    if (is_released(play)) {
        return loop->made == 0 && play->release == EAR_SYNC_END;
    }
    return loop->node->plays == EAR_FOREVER || loop->made < loop->node->plays;
}

uint32_t ear_next_child_node(const ear_playback *playback, const ear_play_state *play,
                             const ear_run *run) {
    const ear_bank *bank = playback->bank;
    ear_span children = run->node->children;
    switch (run->node->kind) {
    case EAR_NODE_LOOP:
        if (!loop_goes_on(play, run)) {
            return EAR_NONE;
        }
        return children.count > 0 ? bank->links[children.first].node : play->event->root;
    case EAR_NODE_SEQUENCE:
    case EAR_NODE_LAYERS:
    case EAR_NODE_ITEM:
        return run->made < children.count ? bank->links[children.first + run->made].node : EAR_NONE;
    default:
        return run->made == 0 && run->pick.link != EAR_NONE ? bank->links[run->pick.link].node
                                                            : EAR_NONE;
    }
}

static uint32_t next_node(const ear_pass *pass, const ear_run *run) {
    return ear_next_child_node(pass->playback, pass->play, run);
}

/* Whether something that the container has yet to make goes on until it is stopped. */
static bool rest_may_not_end(const ear_pass *pass, const ear_run *run) {
    const ear_bank *bank = pass->playback->bank;
    const ear_bank_node *node = run->node;
    uint32_t next = next_node(pass, run);
    if (next == EAR_NONE || !(node->flags & EAR_NODE_MAY_NOT_END) || is_released(pass->play)) {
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

/* Drops the child at the link and those after it, which can then be made again. */
static void unplan(ear_pass *pass, ear_run *run, ear_run **link) {
    if (*link) {
        run->made = (*link)->ordinal;
        ear_run_drop(pass->playback, pass->play, *link,
                     (*link)->has_arrived ? EAR_FAREWELL_CUT : EAR_FAREWELL_UNHEARD);
        *link = NULL;
    }
}

static bool make_at(ear_pass *pass, ear_run *run, ear_run **link, ear_ticks turn, uint32_t ahead) {
    if (!*link && ear_plan_may_make(pass, run, turn, ahead)) {
        *link = ear_plan_make(pass, run, next_node(pass, run), turn);
    }
    return *link != NULL;
}

/* Returns the link to the next child. */
static ear_run **move_past(ear_pass *pass, ear_run **link) {
    if (!ear_plan_is_over(pass, *link)) {
        return &(*link)->next;
    }
    ear_run_remove(pass, link, EAR_FAREWELL_OVER);
    return link;
}

ear_seam ear_plan_layers(ear_pass *pass, ear_run *run, ear_seam start) {
    ear_seam end = {.at = ear_max(start.at, run->reached)};
    bool may_not_come = false;
    for (ear_run **link = &run->children; *link || next_node(pass, run) != EAR_NONE;) {
        if (!make_at(pass, run, link, start.at, 0)) {
            return unknown_end(pass, run, may_not_come);
        }
        ear_seam child_end = ear_plan(pass, *link, start);
        may_not_come = may_not_come || child_end.may_not_come;
        if (child_end.at > end.at || (child_end.at == end.at && child_end.is_audio)) {
            end = child_end;
        }
        if (ear_plan_is_over(pass, *link)) {
            run->reached = ear_max(run->reached, child_end.at);
        }
        link = move_past(pass, link);
    }
    end.may_not_come = may_not_come;
    return end;
}

/* Takes out the rounds that a release has ruled out. Those that only ring on stay. */
static void release_rounds(ear_pass *pass, ear_run *loop) {
    bool is_sudden = pass->play->release == EAR_SYNC_NOW;
    ear_run **link = &loop->children;
    while (*link && (is_sudden ? ear_pass_has_reached(pass, (*link)->end)
                               : (*link)->has_arrived || (*link)->ordinal == 0)) {
        link = &(*link)->next;
    }
    if (is_sudden && *link && (*link)->has_arrived) {
        loop->reached = ear_ticks_of_frames(pass->time);
    }
    unplan(pass, loop, link);
}

/* An endless loop of nothing, such as a switch on `silence`, looks again a little later. */
static ear_seam end_of_round(const ear_run *loop, const ear_run *round, ear_seam end) {
    if (loop->node->plays == EAR_FOREVER && end.at - round->turn < EAR_TICKS_PER_FRAME) {
        return (ear_seam){.at = round->turn + ear_ticks_of_frames(EAR_RAMP_FRAMES)};
    }
    return end;
}

/* A child that is under way goes on, and so does a pickup that has a fade to go out in. */
static bool is_too_late(const ear_pass *pass, const ear_run *child, ear_ticks turn) {
    bool is_under_way = child->is_timed && child->turn < turn;
    bool fades_out = child->has_arrived && !pass->branch.rings_out;
    return !is_under_way && !fades_out && ear_plan_is_too_late(pass, child->node, turn);
}

static void note_end_of_plan(ear_play_state *play, ear_seam seam, uint32_t children_ahead) {
    if (seam.is_audio && children_ahead > 0) {
        play->planned_time = ear_min(play->planned_time, ear_nearest_frame(seam.at));
    }
}

ear_seam ear_plan_in_turn(ear_pass *pass, ear_run *run, ear_seam seam) {
    const ear_bank *bank = pass->playback->bank;
    bool is_loop = run->node->kind == EAR_NODE_LOOP;
    if (is_loop && is_released(pass->play)) {
        release_rounds(pass, run);
    }
    uint32_t children_ahead = 0;
    bool tail_may_not_end = false;
    for (ear_run **link = &run->children;; link = move_past(pass, link)) {
        seam = run->reached > seam.at ? (ear_seam){.at = run->reached} : seam;
        uint32_t next = *link ? EAR_NONE : next_node(pass, run);
        if (!*link && next == EAR_NONE) {
            break;
        }
        if (*link ? is_too_late(pass, *link, seam.at)
                  : ear_plan_is_too_late(pass, &bank->nodes[next], seam.at)) {
            unplan(pass, run, link);
            break;
        }
        if (!make_at(pass, run, link, seam.at, children_ahead)) {
            note_end_of_plan(pass->play, seam, children_ahead);
            return unknown_end(pass, run, tail_may_not_end);
        }
        ear_seam end = ear_plan(pass, *link, seam);
        tail_may_not_end = tail_may_not_end || end.may_not_come;
        if (end.at >= EAR_NEVER) {
            unplan(pass, run, &(*link)->next);
            return unknown_end(pass, run, tail_may_not_end);
        }
        seam = is_loop ? end_of_round(run, *link, end) : end;
        children_ahead += !(*link)->has_arrived;
        if (ear_plan_is_over(pass, *link)) {
            run->reached = ear_max(run->reached, seam.at);
        }
    }
    seam.may_not_come = tail_may_not_end;
    return seam;
}

static ear_run *scatter_one(ear_pass *pass, ear_run *run) {
    ear_playback *playback = pass->playback;
    ear_chooser chooser = ear_run_chooser(playback, pass->play, run);
    ear_pick pick = ear_choices_pick(chooser, ear_random(~run->seed, run->made));
    ear_run *child = ear_plan_make(pass, run, playback->bank->links[pick.link].node, run->reached);
    if (!child) {
        ear_choices_take_back(chooser, &pick);
        return NULL;
    }
    child->enter_at = run->reached;
    run->reached += ear_run_draw_time(child, EAR_DRAW_INTERVAL, run->node->length);
    return child;
}

/* `reached` is the next child's turn, and each child keeps its own in `enter_at`. */
ear_seam ear_plan_scatter(ear_pass *pass, ear_run *run, ear_seam start) {
    bool is_over = is_released(pass->play) || pass->branch.rings_out;
    ear_run *first = run->children;
    if (run->made == 0 || (!run->is_timed && first && first->enter_at != start.at)) {
        unplan(pass, run, &run->children);
        run->reached = start.at;
    }
    ear_seam end = {.at = ear_max(start.at, ear_ticks_of_frames(pass->time))};
    uint32_t children_ahead = 0;
    for (ear_run **link = &run->children;; link = move_past(pass, link)) {
        if (is_over && *link && !(*link)->has_arrived) {
            unplan(pass, run, link);
        }
        if (!*link && !is_over && ear_plan_may_make(pass, run, run->reached, children_ahead)) {
            *link = scatter_one(pass, run);
        }
        if (!*link) {
            break;
        }
        end.at = ear_max(end.at, ear_plan(pass, *link, (ear_seam){.at = (*link)->enter_at}).at);
        children_ahead += !(*link)->has_arrived;
    }
    return is_over ? end : (ear_seam){.at = EAR_NEVER, .may_not_come = true};
}
