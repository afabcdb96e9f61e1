#include "playback/tree/plan.h"

#include "playback/profile.h"
#include "playback/state.h"
#include "playback/transitions/following.h"
#include "playback/tree/containers.h"
#include "playback/tree/runs.h"
#include "playback/tree/sounds.h"

enum {
    MOST_CHILDREN_AHEAD = 32,
    MOST_UPCOMING_RUNS = 256,
    /* Sounds kept for the next items of plays that are heard, or were until a moment ago. */
    LOOK_AHEAD_MARGIN = 1024
};

static bool has_spare(const ear_pool *pool, int64_t promised) {
    return pool->capacity - ear_pool_used(pool) > promised;
}

/* Looking ahead leaves what new plays would need, but for the next item of a play that is heard,
 * which could not join on without it. */
static bool may_look_ahead(const ear_pass *pass, uint32_t children_ahead) {
    const ear_playback *playback = pass->playback;
    const ear_play_state *play = pass->play;
    bool must = children_ahead == 0 && play->has_sounded && play->unheard == EAR_REASON_NONE;
    int64_t new_plays = must ? 0 : ear_max(ear_free_instances(playback), 0);
    int64_t margin = must ? 0 : LOOK_AHEAD_MARGIN;
    return children_ahead < MOST_CHILDREN_AHEAD &&
           (children_ahead == 0 || play->upcoming_runs < MOST_UPCOMING_RUNS) &&
           has_spare(&playback->run_pool, new_plays * playback->runs_per_play + 2 * margin) &&
           has_spare(&playback->sound_pool, new_plays + margin) &&
           has_spare(&playback->score_pool, margin / 5);
}

/* A play that is far off has no join to prepare, and plans each item only when that falls due. But
 * a scatter's next throw may land in range, and a transition is found from the items to come. */
static int64_t horizon_under(const ear_pass *pass, const ear_run *run) {
    if (!pass->play->is_far_off) {
        return pass->horizon_frames;
    }
    while (run && run->node->kind != EAR_NODE_SCATTER &&
           !ear_node_follows(pass->playback->bank, run->node)) {
        run = run->parent;
    }
    return run ? pass->horizon_frames : 0;
}

bool ear_plan_may_make(ear_pass *pass, const ear_run *parent, ear_ticks turn,
                       uint32_t children_ahead) {
    int64_t time = ear_nearest_frame(turn);
    int64_t horizon_frames = horizon_under(pass, parent);
    if (time <= pass->time ||
        (time <= pass->time + horizon_frames && may_look_ahead(pass, children_ahead))) {
        return true;
    }
    ear_pass_due(pass, time - horizon_frames);
    ear_pass_due(pass, time);
    return false;
}

bool ear_plan_is_too_late(const ear_pass *pass, const ear_bank_node *node, ear_ticks turn) {
    return turn > pass->branch.leave_at - EAR_TICKS_PER_FRAME &&
           (pass->branch.rings_out || ear_extra_of(pass->playback->bank, node)->pickup_ticks > 0);
}

ear_run *ear_plan_make_as(ear_pass *pass, ear_run *parent, uint32_t node, ear_ticks turn,
                          ear_role role) {
    ear_run *child = NULL;
    if (pass->work_left > 0) {
        pass->work_left--;
        child = ear_run_make_child(pass->playback, pass->play, parent, node, role);
        if (!child && ear_pass_has_reached(pass, turn)) {
            pass->left_out = EAR_REASON_INSTANCES;
        }
    }
    if (!child) {
        /* Time runs on, and a later pass catches up with it. */
        ear_pass_due(pass, pass->time + EAR_STEP_FRAMES);
    }
    return child;
}

/* Until its turn comes, even a plain switch follows its value. */
static void read_switch(ear_pass *pass, ear_run *run) {
    const ear_playback *playback = pass->playback;
    uint32_t link = ear_run_kept_link(pass->play, run);
    run->value = ear_switch_value(playback, pass->play, run->node);
    if (link == EAR_NONE) {
        link = ear_switch_case(playback->bank, run->node, run->value);
    }
    if (link != run->pick.link) {
        ear_run_drop(pass->playback, pass->play, run->children, EAR_FAREWELL_UNHEARD);
        run->children = NULL;
        run->pick.link = link;
        run->made = 0;
        run->is_done = false;
    }
}

static void await_turn(ear_pass *pass, ear_run *run, ear_ticks at) {
    ear_playback *playback = pass->playback;
    bool is_switch = run->node->kind == EAR_NODE_SWITCH;
    if (is_switch && !run->has_arrived) {
        read_switch(pass, run);
    }
    run->turn = at + ear_run_draw_time(run, EAR_DRAW_DELAY, run->node->delay);
    run->start = run->turn - ear_score_pickup_ticks(playback, pass->play, run);
    ear_ticks arrival = ear_min(at, run->start);
    if (!ear_pass_has_reached(pass, arrival)) {
        ear_pass_due(pass, ear_nearest_frame(arrival));
        pass->follows_switches = pass->follows_switches || is_switch;
        return;
    }
    run->is_timed = true;
    ear_run_arrive(playback->bank, pass->play, run);
    if (is_switch && run->pick.link == EAR_NONE && !ear_node_follows(playback->bank, run->node)) {
        pass->left_out = EAR_REASON_NO_CASE;
        pass->play->no_case_clue = ear_no_case_clue(playback->bank, run->node, run->value);
    }
}

/* An item with a length ends there, whatever its audio does. */
static ear_seam plan_item(ear_pass *pass, ear_run *run, ear_seam start) {
    ear_score_keep_time(pass, run->score);
    ear_seam audio_end = ear_plan_in_turn(pass, run, start);
    if (!(run->node->flags & EAR_NODE_HAS_LENGTH)) {
        return audio_end;
    }
    ear_ticks end = ear_score_end(pass->playback->bank, run->score);
    ear_ticks gap = audio_end.at - end;
    bool is_flush = gap > -EAR_TICKS_PER_FRAME && gap < EAR_TICKS_PER_FRAME;
    return (ear_seam){end, audio_end.is_audio && is_flush, audio_end.may_not_come};
}

static ear_seam plan_by_kind(ear_pass *pass, ear_run *run, ear_seam start) {
    switch (run->node->kind) {
    case EAR_NODE_FILE:
    case EAR_NODE_SOURCE:
        return ear_sound_plan(pass, run->sound, start.is_audio);
    case EAR_NODE_SILENCE: {
        ear_ticks length = ear_run_draw_time(run, EAR_DRAW_LENGTH, run->node->length);
        return (ear_seam){.at = start.at + length, .is_audio = start.is_audio && length == 0};
    }
    case EAR_NODE_DO:
        ear_deeds_plan(pass, run);
        return start;
    case EAR_NODE_LAYERS:
        return ear_plan_layers(pass, run, start);
    case EAR_NODE_SCATTER:
        return ear_plan_scatter(pass, run, start);
    case EAR_NODE_ITEM:
        return plan_item(pass, run, start);
    default:
        return ear_node_follows(pass->playback->bank, run->node)
                   ? ear_plan_following(pass, run, start)
                   : ear_plan_in_turn(pass, run, start);
    }
}

ear_seam ear_plan(ear_pass *pass, ear_run *run, ear_seam turn) {
    if (ear_deeds_come_first(pass, run)) {
        return (ear_seam){.at = EAR_NEVER, .may_not_come = run->node->flags & EAR_NODE_MAY_NOT_END};
    }
    if (!run->is_timed) {
        await_turn(pass, run, turn.at);
    }
    ear_seam start = {.at = run->start, .is_audio = turn.is_audio && run->start == turn.at};
    ear_seam end = plan_by_kind(pass, run, start);
    run->end = end.at;
    ear_pass_due(pass, ear_nearest_frame(end.at));
    return end;
}
