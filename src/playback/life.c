#include "playback/life.h"

#include "playback/commands/targets.h"
#include "playback/mix/limits.h"
#include "playback/music/clocks.h"
#include "playback/profile.h"
#include "playback/state.h"
#include "playback/tree/bookmarks.h"
#include "playback/tree/plan.h"
#include "playback/tree/runs.h"

enum {
    MUSIC_PRIORITY = 100,
    USUAL_PRIORITY = 50
};

static ear_notice_record notice_of(const ear_play_state *play, ear_notice_type type,
                                   ear_reason reason) {
    ear_notice_record notice = ear_notice_about(&play->command, type, reason);
    notice.amount = reason == EAR_REASON_UNREGISTERED ? play->missing_source : 0;
    return notice;
}

void ear_play_tell(ear_playback *playback, const ear_play_state *play, ear_notice_type type,
                   ear_reason reason, uint32_t file) {
    ear_notice_record notice = notice_of(play, type, reason);
    notice.file = file;
    notice.index = ear_play_clue(playback, play, reason);
    ear_playback_tell(playback, notice);
}

void ear_play_wake_by(ear_playback *playback, const ear_play_state *play, int64_t frame) {
    uint32_t index = ear_play_index(playback, play);
    if (frame < ear_heap_key(&playback->plays_by_frame, index)) {
        ear_heap_set(&playback->plays_by_frame, index, frame);
    }
}

void ear_play_rouse(ear_playback *playback, const ear_play_state *play) {
    ear_play_wake_by(playback, play, playback->frame);
}

void ear_play_defer(ear_playback *playback, ear_play_state *play, bool needs_waking) {
    play->needs_waking = play->needs_waking || needs_waking;
    ear_worklist_add(&playback->deferred_plays, ear_play_index(playback, play));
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

void ear_play_set_paused(ear_playback *playback, ear_play_state *play, bool is_paused) {
    set_counted(playback, EAR_GAUGE_PAUSED, &play->is_paused, is_paused);
    set_counted(playback, EAR_GAUGE_LOOPING, &play->is_looping,
                play->may_not_end && !is_paused && !play->is_changing);
}

/* The game's own handles always have room kept for their last notice. */
static void tell_last(ear_playback *playback, ear_notice_record notice) {
    if (ear_is_game_handle(playback, notice.instance)) {
        playback->slots[ear_slot_of(notice.instance.bits)].play = EAR_NONE;
        ear_playback_tell_last(playback, notice);
    } else {
        ear_playback_tell(playback, notice);
    }
}

static void leave(ear_playback *playback, ear_play_state *play, ear_notice_type type,
                  ear_reason reason) {
    uint32_t index = ear_play_index(playback, play);
    ear_notice_record notice = notice_of(play, type, reason);
    notice.index = ear_play_clue(playback, play, reason);
    playback->mailbox->promised_notices -= play->has_room_for_end;
    (play->has_room_for_end ? ear_playback_tell_last : tell_last)(playback, notice);
    ear_play_set_paused(playback, play, false);
    ear_heap_remove(&playback->plays_by_frame, index);
    ear_set_include(&playback->all_plays, index, false);
    ear_objects_drop_play(playback, play->command.object, index);
    ear_pool_return(&playback->play_pool, index);
}

static void drop_tree(ear_playback *playback, ear_play_state *play, ear_farewell farewell) {
    uint32_t index = ear_play_index(playback, play);
    ear_run_drop(playback, play, play->root, farewell);
    play->root = NULL;
    play->may_not_end = false;
    ear_play_set_paused(playback, play, play->is_paused);
    ear_bookmarks_forget(playback, play);
    ear_limits_leave(playback, play);
    ear_set_include(&playback->waiting_plays, index, false);
    ear_set_include(&playback->reading_plays, index, false);
    ear_set_include(&playback->music_plays, index, false);
    ear_heap_remove(&playback->space.plays_by_travel, index);
}

/* Otherwise it is the project that rules the play out. */
static bool is_a_lack(ear_reason reason) {
    return reason == EAR_REASON_INSTANCES || reason == EAR_REASON_BUDGET ||
           reason == EAR_REASON_LATE || reason == EAR_REASON_UNREADABLE ||
           reason == EAR_REASON_DAMAGED;
}

void ear_play_refuse(ear_playback *playback, ear_play_state *play, ear_reason reason) {
    if (is_a_lack(reason) && !play->has_acted) {
        ear_deeds_stop_without_play(playback, &play->command);
    }
    drop_tree(playback, play, EAR_FAREWELL_UNHEARD);
    leave(playback, play, EAR_NOTICE_REFUSED, reason);
}

void ear_play_end(ear_playback *playback, ear_play_state *play, bool ramps_out) {
    ear_farewell if_stopped = play->has_sounded ? EAR_FAREWELL_CUT : EAR_FAREWELL_UNHEARD;
    /* First, so that its `end` comes before the `start` of the play that takes its place. */
    ear_play_rouse(playback, play);
    drop_tree(playback, play, ramps_out ? if_stopped : EAR_FAREWELL_OVER);
    if (!ramps_out) {
        ear_play_leave_when_silent(playback, play);
    }
}

void ear_play_leave_when_silent(ear_playback *playback, ear_play_state *play) {
    if (play->silent_frame > playback->frame) {
        ear_play_wake_by(playback, play, play->silent_frame);
    } else {
        leave(playback, play, EAR_NOTICE_END, (ear_reason)play->ending);
    }
}

bool ear_play_plant(ear_playback *playback, ear_play_state *play) {
    play->root = ear_run_make_root(playback, play);
    return play->root != NULL;
}

static void set_first_time(ear_playback *playback, ear_play_state *play) {
    const ear_command_record *command = &play->command;
    bool is_restored = command->flags & EAR_FLAG_RESTORED;
    if (is_restored) {
        playback->restored_bookmark.offset_ticks = command->time_ticks;
        ear_bookmark_open(playback, play, play->root, &playback->restored_bookmark, 0);
    } else if (command->time_ticks != 0 || play->event->foresight_ticks > 0) {
        ear_clocks_go_to(playback, play, command->time_ticks);
    }
    play->first_time = play->time;
    if (command->fade_frames > 0) {
        int64_t time = ear_max(play->time, -play->lead_in_frames);
        play->fade =
            (ear_fade){{time, time + command->fade_frames, 0, 1},
                       ear_run_fade_shape(playback->bank, play->root, (ear_shape)command->shape)};
        EAR_FOR_EACH_SOUND(index, playback, play) {
            playback->sounds[index].fade = play->fade;
        }
    }
}

static ear_play_state first_state(const ear_playback *playback, const ear_command_record *command) {
    const ear_bank_event *event = &playback->bank->events[command->subject];
    bool is_music = command->type == EAR_COMMAND_MUSIC;
    uint32_t priority =
        is_music || (event->flags & EAR_EVENT_IS_MUSIC) ? MUSIC_PRIORITY : USUAL_PRIORITY;
    ear_play_state play = {
        .command = *command,
        .event = event,
        .number = playback->plays_so_far,
        .frame = playback->frame,
        .ramp_in_frame = -EAR_NEVER,
        .planned_time = EAR_NEVER,
        .stop_time = EAR_NEVER,
        .release_time = EAR_NEVER,
        .fade = ear_level_fade(1),
        .priority = (uint8_t)(event->priority != EAR_NONE ? event->priority : priority),
        .ending = EAR_REASON_FINISHED,
        .is_music = is_music,
    };
    if (command->far_m == 0) {
        play.command.near_m = event->near_m;
        play.command.far_m = event->far_m;
    }
    if (command->sync == EAR_SYNC_DEFAULT) {
        play.command.sync = (uint8_t)event->sync;
    }
    play.awaits_grid = (play.command.sync == EAR_SYNC_BEAT || play.command.sync == EAR_SYNC_BAR) &&
                       !(command->flags & EAR_FLAG_RESTORED);
    return play;
}

/* The one-shots of a removed object finish, and so do those that they start. A loop could never be
 * stopped by its object. */
static bool may_outlive_object(const ear_bank *bank, const ear_command_record *command) {
    const ear_bank_node *root = &bank->nodes[bank->events[command->subject].root];
    return (command->flags & EAR_FLAG_OF_EVENT) && !(command->flags & EAR_FLAG_LOOP) &&
           !(root->flags & EAR_NODE_MAY_NOT_END);
}

static ear_reason reason_to_refuse(ear_playback *playback, const ear_command_record *command) {
    if (command->subject == EAR_NONE || (!ear_objects_find(&playback->objects, command->object) &&
                                         !may_outlive_object(playback->bank, command))) {
        return EAR_REASON_UNKNOWN;
    }
    if (ear_limits_is_cooling(playback, command)) {
        return EAR_REASON_COOLDOWN;
    }
    return ear_free_instances(playback) > 0 ? EAR_REASON_NONE : EAR_REASON_INSTANCES;
}

static bool has_spare_place(const ear_playback *playback, const ear_command_record *command) {
    return (playback->bank->events[command->subject].flags & EAR_EVENT_ONLY_ACTS) &&
           ear_pool_used(&playback->play_pool) < playback->play_pool.capacity;
}

/* Answers a play that gets no place in the pool. False if it does get one. */
static bool answer_at_once(ear_playback *playback, const ear_command_record *command) {
    ear_reason refusal = reason_to_refuse(playback, command);
    bool is_full = refusal == EAR_REASON_INSTANCES;
    if (is_full && ear_deeds_act_without_play(playback, command)) {
        tell_last(playback, ear_notice_about(command, EAR_NOTICE_END, EAR_REASON_FINISHED));
        return true;
    }
    if (refusal == EAR_REASON_NONE || (is_full && has_spare_place(playback, command))) {
        return false;
    }
    if (is_full) {
        ear_deeds_stop_without_play(playback, command);
    }
    tell_last(playback, ear_notice_about(command, EAR_NOTICE_REFUSED, refusal));
    return true;
}

/* For a play that the game did not start itself. Its slot says where it is in the pool. */
static ear_instance own_handle(const ear_playback *playback, uint32_t index) {
    return (ear_instance){
        ear_handle(playback->mailbox->play_slots + index, (uint32_t)playback->plays_so_far)};
}

ear_play_state *ear_play_start(ear_playback *playback, const ear_command_record *given) {
    ear_command_record command = *given;
    playback->plays_so_far++;
    if (given->instance.bits == 0) {
        command.instance = own_handle(playback, playback->play_pool.capacity);
    }
    ear_play_slot *slot = ear_targets_slot(playback, command.instance);
    if (slot && slot->is_stopped_early) {
        tell_last(playback, ear_notice_about(&command, EAR_NOTICE_END, EAR_REASON_STOPPED));
        return NULL;
    }
    if (answer_at_once(playback, &command)) {
        return NULL;
    }
    /* It is ranked by the buses as this frame's commands have left them. */
    ear_mixing_update(playback);
    uint32_t index = ear_pool_take(&playback->play_pool);
    ear_play_state *play = &playback->plays[index];
    if (given->instance.bits == 0) {
        command.instance = own_handle(playback, index);
    }
    *play = first_state(playback, &command);
    if (slot) {
        slot->play = index;
        play->pauses = slot->early_pauses;
    } else {
        play->has_room_for_end = ear_mailbox_promise_room(playback->mailbox);
    }
    ear_set_include(&playback->all_plays, index, true);
    ear_set_include(&playback->music_plays, index,
                    play->is_music || (play->event->flags & EAR_EVENT_IS_MUSIC));
    ear_objects_add_play(playback, command.object, index);
    if (!ear_play_plant(playback, play)) {
        ear_play_refuse(playback, play, EAR_REASON_INSTANCES);
        return NULL;
    }
    ear_space_begin_doppler(playback, play);
    set_first_time(playback, play);
    ear_play_rouse(playback, play);
    return play;
}
