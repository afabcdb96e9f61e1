#include "playback/commands.h"

#include "playback/report.h"
#include "playback/targets.h"
#include "playback/transport.h"

/* The slot of the command's handle, if its play is not running: it may be waiting for its frame. */
static ear_play_slot *idle_slot(ear_playback *playback, const ear_command_record *command) {
    ear_play_slot *slot =
        command->instance.bits != 0 ? ear_targets_slot(playback, command->instance) : NULL;
    return slot && slot->play == EAR_NONE ? slot : NULL;
}

static void stop(ear_playback *playback, const ear_command_record *command) {
    ear_play_slot *slot = idle_slot(playback, command);
    if (slot) {
        slot->is_stopped_early = true;
    }
    ear_targets_apply(playback, command, ear_play_stop);
}

static void rouse(ear_playback *playback, ear_play_state *play, const ear_command_record *command) {
    (void)command;
    ear_play_rouse(playback, play);
}

static bool means_whole_bus(const ear_command_record *command) {
    return command->bus != EAR_NONE && command->subject == EAR_NONE &&
           command->label == EAR_NO_ID && command->instance.bits == 0 && command->object.bits == 0;
}

static void count_pause(uint32_t *pauses, bool is_pause) {
    *pauses = is_pause ? *pauses + 1 : *pauses - (*pauses > 0);
}

/* A bus counts its own pauses, so that they also hold the plays that come later. */
static void pause_or_resume(ear_playback *playback, const ear_command_record *command) {
    bool is_pause = command->type == EAR_COMMAND_PAUSE;
    ear_play_slot *slot = idle_slot(playback, command);
    if (slot) {
        count_pause(&slot->early_pauses, is_pause);
    } else if (means_whole_bus(command)) {
        uint32_t *pauses = &playback->bus_pauses[command->bus];
        playback->paused_buses -= *pauses > 0;
        count_pause(pauses, is_pause);
        playback->paused_buses += *pauses > 0;
        ear_targets_apply(playback, command, rouse);
    } else {
        ear_targets_apply(playback, command, is_pause ? ear_play_pause : ear_play_resume);
    }
}

static void release(ear_playback *playback, const ear_command_record *command) {
    ear_targets_apply(playback, command, ear_play_release);
}

static void seek(ear_playback *playback, const ear_command_record *command) {
    ear_targets_apply(playback, command, ear_play_seek);
}

static void apply_on_object(ear_playback *playback, ear_object object, ear_play_action action) {
    ear_command_record command = {.subject = EAR_NONE,
                                  .bus = EAR_NONE,
                                  .label = EAR_NO_ID,
                                  .object = object,
                                  .fade_frames = EAR_NO_FADE};
    ear_targets_apply(playback, &command, action);
}

static void plan_again(ear_playback *playback, ear_play_state *play,
                       const ear_command_record *command) {
    if (play->upcoming_runs > 0) {
        rouse(playback, play, command);
    }
}

static void set(ear_playback *playback, const ear_command_record *command) {
    if (ear_objects_find(&playback->objects, command->object) &&
        ear_objects_set(playback, command->object, command->subject, command->value)) {
        apply_on_object(playback, command->object, plan_again);
    }
}

/* No one could resume a paused one-shot by its object, so that goes too. */
static void stop_if_it_would_stay(ear_playback *playback, ear_play_state *play,
                                  const ear_command_record *command) {
    if (play->may_not_end || play->pauses > 0) {
        ear_play_stop(playback, play, command);
    }
    plan_again(playback, play, command);
}

static void remove_object(ear_playback *playback, const ear_command_record *command) {
    if (ear_objects_find(&playback->objects, command->object)) {
        apply_on_object(playback, command->object, stop_if_it_would_stay);
        ear_objects_remove(playback, command->object);
    }
}

static void load(ear_playback *playback, const ear_command_record *command) {
    ear_loads_load(playback, command->subject);
}

static void unload(ear_playback *playback, const ear_command_record *command) {
    ear_loads_unload(playback, command->subject);
}

static void report(ear_playback *playback, const ear_command_record *command) {
    (void)command;
    ear_report_begin(playback);
}

void ear_command_apply(ear_playback *playback, const ear_command_record *command) {
    static void (*const handlers[EAR_COMMAND_TYPE_COUNT])(ear_playback *,
                                                          const ear_command_record *) = {
        [EAR_COMMAND_PLAY] = ear_play_start,
        [EAR_COMMAND_STOP] = stop,
        [EAR_COMMAND_PAUSE] = pause_or_resume,
        [EAR_COMMAND_RESUME] = pause_or_resume,
        [EAR_COMMAND_RELEASE] = release,
        [EAR_COMMAND_SEEK] = seek,
        [EAR_COMMAND_SET] = set,
        [EAR_COMMAND_UNSET] = set,
        [EAR_COMMAND_REMOVE] = remove_object,
        [EAR_COMMAND_LOAD] = load,
        [EAR_COMMAND_UNLOAD] = unload,
        [EAR_COMMAND_REPORT] = report,
    };
    handlers[command->type](playback, command);
}
