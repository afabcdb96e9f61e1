#include "playback/commands/commands.h"

#include "playback/commands/report.h"
#include "playback/commands/saving.h"
#include "playback/commands/targets.h"
#include "playback/commands/transport.h"
#include "playback/media/languages.h"
#include "playback/music/cues.h"
#include "playback/music/music.h"
#include "playback/tree/seek.h"

static void play(ear_playback *playback, const ear_command_record *command) {
    ear_play_start(playback, command);
}

/* The slot of the command's handle, if its play is not running: it may be waiting for its frame. */
static ear_play_slot *idle_slot(ear_playback *playback, const ear_command_record *command) {
    ear_play_slot *slot =
        command->instance.bits != 0 ? ear_targets_slot(playback, command->instance) : NULL;
    return slot && slot->play == EAR_NONE ? slot : NULL;
}

static void stop(ear_playback *playback, const ear_command_record *command) {
    ear_play_slot *slot = idle_slot(playback, command);
    if (command->flags & EAR_FLAG_RESTORED) {
        ear_music_stop_all(playback, command);
    } else if (slot) {
        slot->is_stopped_early = true;
    } else {
        ear_targets_apply(playback, command, ear_play_stop);
    }
}

static void rouse(ear_playback *playback, ear_play_state *state,
                  const ear_command_record *command) {
    (void)command;
    ear_play_rouse(playback, state);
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
    } else if (means_whole_bus(command) && !playback->deeds.is_for_others) {
        uint32_t *pauses = &playback->bus_pauses[command->bus];
        playback->paused_buses -= *pauses > 0;
        count_pause(pauses, is_pause);
        playback->paused_buses += *pauses > 0;
        ear_targets_apply(playback, command, rouse);
    } else {
        ear_targets_apply(playback, command, is_pause ? ear_play_pause : ear_play_resume);
    }
}

/* `parameters` is 0 for a switch. */
static void tell_readers(ear_playback *playback, ear_object object, uint64_t parameters) {
    const ear_list *plays = &playback->reading_plays.list;
    const ear_link *links = playback->reading_plays.links;
    if (object.bits != 0) {
        plays = &ear_objects_state(&playback->objects, object)->plays;
        links = playback->object_links;
    }
    EAR_FOR_EACH(index, plays, links) {
        ear_play_state *state = &playback->plays[index];
        if (parameters != 0 ? (state->parameters_read & parameters) != 0
                            : state->follows_switches) {
            state->has_new_values = state->has_new_values || parameters == 0;
            ear_play_defer(playback, state, true);
        }
    }
}

static void tell_of_parameters(ear_playback *playback, ear_object object, uint64_t parameters) {
    if (parameters != 0) {
        tell_readers(playback, object, parameters);
    }
    if (object.bits == 0 && (playback->mixing.parameters_read & parameters)) {
        playback->mixing.due_frame = playback->frame;
    }
}

static void set(ear_playback *playback, const ear_command_record *command) {
    /* A `do` holds its object, even one that has been removed. */
    if (!(command->flags & EAR_FLAG_OF_EVENT) &&
        !ear_objects_find(&playback->objects, command->object)) {
        return;
    }
    if (!(command->flags & EAR_FLAG_PARAMETER)) {
        uint32_t value = command->type == EAR_COMMAND_SET ? command->value : EAR_NONE;
        if (ear_objects_set(playback, command->object, command->subject, value)) {
            tell_readers(playback, command->object, 0);
            if (command->object.bits == 0) {
                tell_of_parameters(playback, EAR_GLOBAL,
                                   ear_objects_follow_switches(playback, true));
            }
            if (command->subject == EAR_LANGUAGE_SWITCH) {
                ear_languages_follow(playback);
            }
        }
    } else if (ear_objects_set_parameter(playback, command)) {
        tell_of_parameters(playback, command->object, ear_parameter_bit(command->subject));
    }
}

/* No one could resume a paused one-shot by its object, so that goes too. */
static void stop_if_it_would_stay(ear_playback *playback, ear_play_state *state,
                                  const ear_command_record *command) {
    if (state->may_not_end || state->pauses > 0) {
        ear_play_stop(playback, state, command);
    }
}

static void remove_object(ear_playback *playback, const ear_command_record *command) {
    if (ear_objects_find(&playback->objects, command->object)) {
        ear_command_record all_on_it = ear_blank_command(EAR_COMMAND_STOP);
        all_on_it.object = command->object;
        ear_targets_apply(playback, &all_on_it, stop_if_it_would_stay);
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

/* A command is applied, or is an action for each play of its target. */
typedef struct handler {
    void (*apply)(ear_playback *playback, const ear_command_record *command);
    ear_play_action action;
    bool is_read_back;
} handler;

static void echo(ear_playback *playback, const ear_command_record *command) {
    ear_ring *ring = &playback->mailbox->echoes;
    if (ear_ring_room(ring) > 0) {
        ear_ring_write(ring, &(ear_echo){*command, playback->inbox.latest_applied});
    } else {
        ear_gauge_add(playback->mailbox, EAR_GAUGE_DROPPED_NOTICES, 1);
    }
}

void ear_command_apply(ear_playback *playback, const ear_command_record *command) {
    static const handler handlers[EAR_RECORD_TYPE_COUNT] = {
        [EAR_COMMAND_PLAY] = {.apply = play},
        [EAR_COMMAND_STOP] = {.apply = stop},
        [EAR_COMMAND_PAUSE] = {.apply = pause_or_resume},
        [EAR_COMMAND_RESUME] = {.apply = pause_or_resume},
        [EAR_COMMAND_RELEASE] = {.action = ear_play_release},
        [EAR_COMMAND_SEEK] = {.action = ear_play_seek},
        [EAR_COMMAND_SET] = {.apply = set, .is_read_back = true},
        [EAR_COMMAND_UNSET] = {.apply = set, .is_read_back = true},
        [EAR_COMMAND_REMOVE] = {.apply = remove_object},
        [EAR_COMMAND_LOAD] = {.apply = load},
        [EAR_COMMAND_UNLOAD] = {.apply = unload},
        [EAR_COMMAND_REPORT] = {.apply = report},
        [EAR_COMMAND_MUSIC] = {.apply = ear_music_request},
        [EAR_COMMAND_FINISH] = {.action = ear_cues_finish},
        [EAR_COMMAND_TUNE] = {.action = ear_play_tune},
        [EAR_COMMAND_MOVE] = {.apply = ear_space_move},
        [EAR_COMMAND_LISTENER] = {.apply = ear_space_move_listener},
        [EAR_COMMAND_OCCLUDE] = {.apply = ear_space_occlude},
        [EAR_COMMAND_VOLUME] = {.apply = ear_mixing_set_volume, .is_read_back = true},
        [EAR_COMMAND_SNAPSHOT] = {.apply = ear_mixing_set_snapshot, .is_read_back = true},
        [EAR_COMMAND_MONO] = {.apply = ear_mixing_set_mono, .is_read_back = true},
        [EAR_COMMAND_SAVE] = {.apply = ear_saving_save},
        [EAR_RECORD_STEP] = {.apply = ear_music_add_step},
        [EAR_RECORD_CUES] = {.apply = ear_cues_replace},
    };
    const handler *found = &handlers[command->type];
    if (found->action) {
        ear_targets_apply(playback, command, found->action);
    } else if (found->apply) {
        found->apply(playback, command);
    }
    bool is_news = command->flags & (EAR_FLAG_OF_EVENT | EAR_FLAG_FOR_LATER);
    if ((found->is_read_back && is_news) || command->type == EAR_RECORD_CUES) {
        echo(playback, command);
    }
}
