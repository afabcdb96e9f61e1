/* One waking of a play: plan it, fetch for it, admit it, and have it heard. */
#include "playback/commands/deeds.h"
#include "playback/commands/targets.h"
#include "playback/commands/transport.h"
#include "playback/life.h"
#include "playback/media/supply.h"
#include "playback/mix/fades.h"
#include "playback/mix/limits.h"
#include "playback/mix/voicing.h"
#include "playback/music/clocks.h"
#include "playback/music/cues.h"
#include "playback/music/grid.h"
#include "playback/state.h"
#include "playback/tree/plan.h"

enum {
    HORIZON_FRAMES = EAR_CLOCK_HZ,
    /* Runs made in one pass. A far seek into a loop of short items takes several. */
    WORK_PER_PASS = 2048,
    /* The lowest pitch draws a pickup out this many times. */
    SLOWEST = 16,
};

ear_pass ear_pass_begin(ear_playback *playback, ear_play_state *play, int64_t time) {
    double foresight_frames = (double)ear_nearest_frame(play->event->foresight_ticks);
    if (foresight_frames > 0) {
        foresight_frames /= ear_clamp(ear_clocks_speed(playback, play), 0, 1);
    }
    return (ear_pass){.playback = playback,
                      .play = play,
                      .time = time,
                      .next_time = EAR_NEVER,
                      .horizon_frames = HORIZON_FRAMES + (int64_t)foresight_frames,
                      .work_left = WORK_PER_PASS,
                      .branch.leave_at = EAR_NEVER};
}

ear_pass ear_pass_before(ear_playback *playback, ear_play_state *play, ear_ticks turn) {
    int64_t early_frames = ear_nearest_frame(play->event->foresight_ticks) * SLOWEST + 2;
    ear_pass pass = ear_pass_begin(playback, play, ear_nearest_frame(turn) - early_frames);
    pass.horizon_frames += early_frames;
    return pass;
}

static void update_pause(ear_playback *playback, ear_play_state *play) {
    bool is_paused = !ear_fades_is_cutting_off(play) &&
                     (play->pauses > 0 || ear_targets_is_on_paused_bus(playback, play));
    if (is_paused) {
        ear_voicing_suspend(playback, play);
    } else if (play->is_paused && play->has_sounded) {
        play->ramp_in_frame = playback->frame;
    }
    ear_play_set_paused(playback, play, is_paused);
}

/* Returns false if that was the end of the play. */
static bool plan_play(ear_pass *pass) {
    ear_playback *playback = pass->playback;
    ear_play_state *play = pass->play;
    ear_space_update_doppler(pass);
    play->planned_time = EAR_NEVER;
    ear_seam end = ear_plan(pass, play->root, (ear_seam){0});
    play->has_new_values = false;
    ear_pass_due(pass, play->release_time);
    if (play->release == EAR_SYNC_DEFAULT && play->release_time <= pass->time) {
        play->release = EAR_SYNC_END;
        ear_play_rouse(playback, play);
    }
    if (pass->left_out != EAR_REASON_NONE && !play->has_sounded) {
        ear_play_refuse(playback, play, pass->left_out);
        return false;
    }
    if (pass->left_out != EAR_REASON_NONE && !play->has_told_skip) {
        play->has_told_skip = true;
        ear_play_tell(playback, play, EAR_NOTICE_SKIPPED, pass->left_out, EAR_NONE);
    }
    int64_t faded_time = ear_play_is_stopping(play) ? play->fade.ramp.end_frame : EAR_NEVER;
    if (ear_plan_is_over(pass, play->root) || faded_time <= pass->time) {
        ear_play_end(playback, play, false);
        return false;
    }
    ear_pass_due(pass, faded_time);
    play->may_not_end = end.may_not_come && !ear_play_is_stopping(play);
    play->is_changing = pass->is_changing;
    ear_space_watch(playback, play);
    play->follows_switches = pass->follows_switches;
    ear_set_include(&playback->reading_plays, ear_play_index(playback, play),
                    pass->follows_switches || play->parameters_read != 0);
    return true;
}

/* A one-shot may come to a loop after its object has been removed, when nothing could stop it. */
static bool is_stranded(const ear_pass *pass) {
    const ear_play_state *play = pass->play;
    return play->may_not_end && !pass->awaits_deeds &&
           ear_objects_state(&pass->playback->objects, play->command.object)->is_leaving;
}

/* Returns why the play is refused, if it is. It may stall it. */
static ear_reason admit(ear_pass *pass) {
    ear_play_state *play = pass->play;
    play->is_stalled = false;
    ear_reason refusal = EAR_REASON_NONE;
    if (play->awaits_grid && play->first_time > 0 && pass->playback->frame < play->grid_frame) {
        play->is_stalled = true;
        play->waited_frames = 0;
        pass->next_time = pass->time + play->grid_frame - pass->playback->frame;
    } else if (play->standing != EAR_STANDING_QUEUED) {
        refusal = ear_supply_decide(pass);
    }
    return refusal != EAR_REASON_NONE ? refusal : ear_limits_decide(pass);
}

static void go_on(ear_pass *pass) {
    ear_play_state *play = pass->play;
    play->waited_frames = 0;
    play->awaits_grid = play->awaits_grid && pass->playback->frame < play->grid_frame;
    if (play->awaits_grid) {
        ear_pass_due(pass, pass->time + play->grid_frame - pass->playback->frame);
    }
    ear_voicing_update(pass);
    ear_cues_follow(pass);
    ear_deeds_begin(pass);
}

void ear_play_wake(ear_playback *playback, ear_play_state *play) {
    uint32_t index = ear_play_index(playback, play);
    ear_heap_remove(&playback->plays_by_frame, index);
    if (!play->root) {
        ear_play_leave_when_silent(playback, play);
        return;
    }
    ear_play_time(playback, play);
    if (play->awaits_grid) {
        ear_grid_align(playback, play);
    }
    ear_pass pass = ear_pass_begin(playback, play, play->time);
    if (!plan_play(&pass)) {
        return;
    }
    if (is_stranded(&pass)) {
        ear_command_record stop = ear_blank_command(EAR_COMMAND_STOP);
        ear_play_stop(playback, play, &stop);
        return;
    }
    update_pause(playback, play);
    /* Offline, what it has just asked for can be there by the next pass, on the same frame. */
    play->has_asked = (ear_supply_request(&pass) || pass.wants_another) && !play->has_asked;
    if (play->has_asked) {
        ear_play_rouse(playback, play);
        return;
    }
    ear_reason refusal = play->is_paused ? ear_limits_decide(&pass) : admit(&pass);
    if (refusal != EAR_REASON_NONE) {
        ear_play_refuse(playback, play, refusal);
        return;
    }
    if (play->is_stalled || play->is_paused) {
        ear_voicing_suspend(playback, play);
    } else {
        go_on(&pass);
    }
    ear_clocks_update(&pass);
    ear_set_include(&playback->waiting_plays, index, pass.awaits_media && !play->is_paused);
    if (!play->is_paused && pass.next_time < EAR_NEVER / 2) {
        ear_play_wake_by(playback, play, playback->frame + pass.next_time - pass.time);
    }
}
