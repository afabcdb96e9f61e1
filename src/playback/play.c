/* A play from its start to its end. */
#include "playback/play.h"

#include "base/random.h"
#include "playback/fades.h"
#include "playback/plan.h"
#include "playback/runs.h"
#include "playback/state.h"
#include "playback/supply.h"
#include "playback/targets.h"
#include "playback/voicing.h"

/* Runs made in one pass. A far seek into a loop of short items takes several. */
enum {
    WORK_PER_PASS = 2048
};

void ear_play_tell(ear_playback *playback, const ear_play_state *play, ear_notice_type type,
                   ear_reason reason, uint32_t file) {
    ear_notice_record notice = ear_notice_about(&play->command, type, reason);
    notice.file = file;
    ear_playback_tell(playback, notice);
}

static void wake_by(ear_playback *playback, const ear_play_state *play, int64_t frame) {
    uint32_t index = ear_play_index(playback, play);
    if (frame < ear_heap_key(&playback->plays_by_frame, index)) {
        ear_heap_set(&playback->plays_by_frame, index, frame);
    }
}

void ear_play_rouse(ear_playback *playback, ear_play_state *play) {
    wake_by(playback, play, playback->frame);
}

int64_t ear_play_time(const ear_playback *playback, ear_play_state *play) {
    if (!play->is_paused) {
        *(play->is_stalled ? &play->waited_frames : &play->time) += playback->frame - play->frame;
    }
    play->frame = playback->frame;
    return play->time;
}

static void set_counted(ear_playback *playback, ear_gauge gauge, bool *flag, bool value) {
    ear_gauge_add(playback->mailbox, gauge, value - *flag);
    *flag = value;
}

static void set_waiting(ear_playback *playback, ear_play_state *play, bool is_waiting) {
    uint32_t index = ear_play_index(playback, play);
    if (is_waiting && !play->is_waiting) {
        ear_list_append(&playback->waiting_plays, playback->waiting_links, index);
    } else if (!is_waiting && play->is_waiting) {
        ear_list_remove(&playback->waiting_plays, playback->waiting_links, index);
    }
    play->is_waiting = is_waiting;
}

/* The last that is heard of a play. */
static void leave(ear_playback *playback, ear_play_state *play, ear_notice_type type,
                  ear_reason reason) {
    uint32_t index = ear_play_index(playback, play);
    ear_playback_tell_last(playback, ear_notice_about(&play->command, type, reason));
    playback->slots[ear_slot_of(play->command.instance.bits)].play = EAR_NONE;
    set_counted(playback, EAR_GAUGE_PAUSED, &play->is_paused, false);
    set_counted(playback, EAR_GAUGE_LOOPING, &play->is_looping, false);
    set_waiting(playback, play, false);
    ear_heap_remove(&playback->plays_by_frame, index);
    ear_list_remove(&playback->all_plays, playback->all_links, index);
    ear_objects_drop_play(playback, play->command.object, index);
    ear_pool_return(&playback->play_pool, index);
}

static void drop_tree(ear_playback *playback, ear_play_state *play, ear_farewell farewell) {
    ear_run_drop(playback, play, play->root, farewell);
    play->root = NULL;
    play->may_not_end = false;
    set_counted(playback, EAR_GAUGE_LOOPING, &play->is_looping, false);
}

static void refuse(ear_playback *playback, ear_play_state *play, ear_reason reason) {
    drop_tree(playback, play, EAR_FAREWELL_UNHEARD);
    leave(playback, play, EAR_NOTICE_REFUSED, reason);
}

static void end_when_silent(ear_playback *playback, ear_play_state *play) {
    if (play->silent_frame > playback->frame) {
        wake_by(playback, play, play->silent_frame);
    } else {
        leave(playback, play, EAR_NOTICE_END, play->ending);
    }
}

void ear_play_end(ear_playback *playback, ear_play_state *play, ear_reason reason) {
    drop_tree(playback, play, play->has_sounded ? EAR_FAREWELL_CUT : EAR_FAREWELL_UNHEARD);
    play->ending = reason;
    ear_play_rouse(playback, play);
}

void ear_play_start(ear_playback *playback, const ear_command_record *command) {
    ear_play_slot *slot = ear_targets_slot(playback, command->instance);
    uint64_t seed = ear_random(playback->seed, playback->plays_so_far++);
    if (slot->is_stopped_early) {
        ear_playback_tell_last(playback,
                               ear_notice_about(command, EAR_NOTICE_END, EAR_REASON_STOPPED));
        return;
    }
    bool has_object = ear_objects_find(&playback->objects, command->object) != NULL;
    slot->play = has_object ? ear_pool_take(&playback->play_pool) : EAR_NONE;
    if (slot->play == EAR_NONE) {
        ear_reason reason = has_object ? EAR_REASON_INSTANCES : EAR_REASON_UNKNOWN;
        ear_playback_tell_last(playback, ear_notice_about(command, EAR_NOTICE_REFUSED, reason));
        return;
    }
    ear_play_state *play = &playback->plays[slot->play];
    int64_t time = ear_nearest_frame(command->time_ticks);
    int64_t fade_time = ear_max(time, 0);
    *play = (ear_play_state){
        .command = *command,
        .seed = seed,
        .time = time,
        .frame = playback->frame,
        .ramp_in_frame = -EAR_NEVER,
        .stop_time = EAR_NEVER,
        .release_time = EAR_NEVER,
        .fade = command->fade_frames > 0
                    ? (ear_ramp){fade_time, fade_time + command->fade_frames, 0, 1}
                    : ear_level_ramp(1),
        .pauses = slot->early_pauses,
        .ending = EAR_REASON_FINISHED,
    };
    ear_list_append(&playback->all_plays, playback->all_links, slot->play);
    ear_objects_add_play(playback, command->object, slot->play);
    play->root = ear_run_make_root(playback, play);
    if (play->root) {
        ear_play_rouse(playback, play);
    } else {
        refuse(playback, play, EAR_REASON_INSTANCES);
    }
}

static void update_pause(ear_playback *playback, ear_play_state *play) {
    bool is_paused = !ear_fades_is_cutting_off(play) &&
                     (play->pauses > 0 || ear_targets_is_on_paused_bus(playback, play));
    if (is_paused) {
        ear_voicing_suspend(playback, play);
    } else if (play->is_paused && play->has_sounded) {
        play->ramp_in_frame = playback->frame;
    }
    set_counted(playback, EAR_GAUGE_PAUSED, &play->is_paused, is_paused);
    set_counted(playback, EAR_GAUGE_LOOPING, &play->is_looping, play->may_not_end && !is_paused);
}

/* Returns false if that was the end of the play. */
static bool plan_play(ear_pass *pass) {
    ear_playback *playback = pass->playback;
    ear_play_state *play = pass->play;
    ear_seam end = ear_plan(pass, play->root, (ear_seam){0});
    ear_pass_due(pass, play->release_time);
    if (play->release == EAR_SYNC_DEFAULT && play->release_time <= pass->time) {
        play->release = EAR_SYNC_END;
        ear_play_rouse(playback, play);
    }
    if (pass->left_out != EAR_REASON_NONE && !play->has_sounded) {
        refuse(playback, play, pass->left_out);
        return false;
    }
    if (pass->left_out != EAR_REASON_NONE && !play->has_told_skip) {
        play->has_told_skip = true;
        ear_play_tell(playback, play, EAR_NOTICE_SKIPPED, pass->left_out, EAR_NONE);
    }
    int64_t faded_time = ear_play_is_stopping(play) ? play->fade.end_frame : EAR_NEVER;
    if (ear_plan_is_over(pass, play->root, end) || faded_time <= pass->time) {
        drop_tree(playback, play, EAR_FAREWELL_OVER);
        end_when_silent(playback, play);
        return false;
    }
    ear_pass_due(pass, faded_time);
    play->may_not_end = end.may_not_come && !ear_play_is_stopping(play);
    return true;
}

void ear_play_wake(ear_playback *playback, ear_play_state *play) {
    ear_heap_remove(&playback->plays_by_frame, ear_play_index(playback, play));
    if (!play->root) {
        end_when_silent(playback, play);
        return;
    }
    ear_pass pass = {.playback = playback,
                     .play = play,
                     .time = ear_play_time(playback, play),
                     .next_time = EAR_NEVER,
                     .work_left = WORK_PER_PASS};
    if (!plan_play(&pass)) {
        return;
    }
    update_pause(playback, play);
    /* Offline, what it has just asked for can be there by the next pass, on the same frame. */
    play->has_asked = ear_supply_request(&pass) && !play->has_asked;
    if (play->has_asked) {
        ear_play_rouse(playback, play);
        return;
    }
    if (play->is_paused) {
        set_waiting(playback, play, false);
        return;
    }
    play->is_stalled = false;
    ear_reason refusal = ear_supply_decide(&pass);
    if (refusal != EAR_REASON_NONE) {
        refuse(playback, play, refusal);
        return;
    }
    if (play->is_stalled) {
        ear_voicing_suspend(playback, play);
    } else {
        play->waited_frames = 0;
        ear_voicing_update(&pass);
    }
    set_waiting(playback, play, pass.awaits_media);
    if (pass.next_time < EAR_NEVER / 2) {
        wake_by(playback, play, playback->frame + pass.next_time - pass.time);
    }
}
