/* The step: what falls due, in order of frame. */
#include "playback/commands/report.h"
#include "playback/mix/voicing.h"
#include "playback/music/clocks.h"
#include "playback/state.h"

ear_simd ear_playback_simd(const ear_playback *playback) {
    return ear_mixer_simd(playback->mixer);
}

ear_meter ear_playback_meter(const ear_playback *playback, uint32_t bus) {
    return ear_mixer_meter(playback->mixer, bus);
}

void ear_playback_tell_last(ear_playback *playback, ear_notice_record notice) {
    notice.frame = playback->frame;
    ear_ring_write(&playback->mailbox->notices, &notice);
}

void ear_playback_tell(ear_playback *playback, ear_notice_record notice) {
    if (ear_mailbox_has_spare_room(playback->mailbox)) {
        ear_playback_tell_last(playback, notice);
    } else {
        ear_gauge_add(playback->mailbox, EAR_GAUGE_DROPPED_NOTICES, 1);
    }
}

void ear_playback_keep_journal(ear_playback *playback, ear_journal *journal) {
    playback->journal = journal;
}

void ear_playback_note(ear_playback *playback, ear_input input) {
    ear_journal *journal = playback->journal;
    if (journal && ear_ring_room(&journal->inputs) == 0) {
        atomic_store(&journal->has_overflowed, true);
        playback->journal = NULL;
    } else if (journal) {
        input.step_frame = playback->step_end_frame - EAR_STEP_FRAMES;
        input.advances = playback->advances;
        ear_ring_write(&journal->inputs, &input);
        ear_ring_publish(&journal->inputs);
    }
}

bool ear_playback_receive(ear_playback *playback) {
    bool had_news = ear_loads_receive(playback);
    return ear_inbox_receive(playback) || had_news;
}

static void see_to_deferred_plays(ear_playback *playback) {
    while (playback->deferred_plays.count > 0) {
        ear_play_state *play = &playback->plays[ear_worklist_take(&playback->deferred_plays)];
        if (play->root && (play->needs_waking || !ear_voicing_follow_move(playback, play))) {
            ear_play_rouse(playback, play);
        }
        play->needs_waking = false;
    }
}

/* A report or a save sees what the commands before it have done. */
static bool looks(const ear_command_record *command) {
    return command->type == EAR_COMMAND_REPORT || command->type == EAR_COMMAND_SAVE;
}

/* Catches up with what this frame's commands have changed. False if there was nothing. */
static bool settle(ear_playback *playback) {
    if (ear_mixing_update(playback)) {
        return true;
    }
    bool has_deferred = playback->deferred_plays.count > 0;
    see_to_deferred_plays(playback);
    return has_deferred;
}

/* On one frame, plays go first: so what ends there makes room for what a command starts. */
static bool do_what_is_due(ear_playback *playback) {
    if (playback->is_reporting) {
        ear_report_continue(playback);
        return true;
    }
    if (ear_heap_least_key(&playback->plays_by_frame) <= playback->frame) {
        ear_play_wake(playback, &playback->plays[ear_heap_least(&playback->plays_by_frame)]);
        return true;
    }
    if (ear_grants_rebalance(playback) || ear_deeds_do_next(playback)) {
        return true;
    }
    uint64_t taken = playback->inbox.taken;
    const ear_command_record *command = ear_inbox_due(&playback->inbox, playback->frame);
    if (!command) {
        /* Offline, the room that setting commands aside has made may let another batch in. */
        return playback->inbox.taken != taken || settle(playback);
    }
    if (!looks(command) || !settle(playback)) {
        ear_inbox_apply(playback);
    }
    return true;
}

bool ear_playback_advance(ear_playback *playback) {
    playback->advances++;
    if (do_what_is_due(playback)) {
        return true;
    }
    int64_t next_frame = ear_min(ear_heap_least_key(&playback->plays_by_frame),
                                 ear_inbox_next_frame(&playback->inbox));
    if (next_frame >= playback->step_end_frame) {
        return false;
    }
    playback->frame = next_frame;
    return true;
}

void ear_playback_finish_step(ear_playback *playback, const float *planes[2]) {
    ear_mixer_finish_step(playback->mixer, planes);
    ear_reload_finish_step(playback, planes);
    if (playback->journal) {
        atomic_store(&playback->journal->whole_frames, playback->step_end_frame);
    }
    playback->advances = 0;
    playback->deeds.commands_done = 0;
    playback->frame = playback->step_end_frame;
    playback->step_end_frame += EAR_STEP_FRAMES;
}

void ear_playback_send(ear_playback *playback) {
    ear_exchange *exchange = playback->pins.exchange;
    atomic_store_explicit(&exchange->frame, playback->frame, memory_order_relaxed);
    ear_pins_send(&playback->pins);
    ear_loads_send(playback);
    ear_ring_publish(&exchange->wants);

    ear_mailbox *mailbox = playback->mailbox;
    ear_clocks_send(playback);
    ear_ring_publish(&mailbox->clocks);
    ear_ring_publish(&mailbox->echoes);
    ear_ring_publish(&mailbox->saves);
    ear_gauge_set(mailbox, EAR_GAUGE_FRAME, playback->step_end_frame - EAR_STEP_FRAMES);
    ear_gauge_set(mailbox, EAR_GAUGE_INSTANCES, playback->all_plays.list.count);
    ear_gauge_set(mailbox, EAR_GAUGE_REAL_VOICES, ear_grants_real(&playback->grants));
    ear_gauge_set(mailbox, EAR_GAUGE_VIRTUAL_VOICES, ear_grants_virtual(&playback->grants));
    ear_gauge_set(mailbox, EAR_GAUGE_SOUNDING, ear_mixer_is_sounding(playback->mixer));
    ear_ring_publish(&mailbox->notices);
}
