#include "playback/commands/deeds.h"

#include "playback/commands/commands.h"
#include "playback/state.h"

#include <string.h>

enum {
    /* The cooker allows an event 100,000. More is a `do` that seeks back to itself, or the like. */
    MOST_COMMANDS_IN_A_ROW = 1 << 17
};

void ear_deeds_plan(ear_pass *pass, ear_run *run) {
    if (run->is_done || !ear_pass_has_reached(pass, run->start)) {
        return;
    }
    if (ear_nearest_frame(run->start) < pass->time || run->is_scout ||
        ear_pass_has_reached(pass, pass->branch.leave_at) || ear_play_is_stopping(pass->play)) {
        run->is_done = true;
    } else if (pass->deed_count < EAR_MOST_DEEDS_PER_PASS) {
        pass->deeds[pass->deed_count++] = run;
    }
}

static ear_span commands_of(const ear_pass *pass, uint32_t deed) {
    return ear_extra_of(pass->playback->bank, pass->deeds[deed]->node)->commands;
}

static bool sets_switch(const ear_bank_command *stored, uint32_t owner) {
    return (stored->type == EAR_COMMAND_SET || stored->type == EAR_COMMAND_UNSET) &&
           !(stored->flags & EAR_FLAG_PARAMETER) && stored->subject == owner;
}

bool ear_deeds_come_first(ear_pass *pass, const ear_run *run) {
    if (run->node->kind != EAR_NODE_SWITCH || run->has_arrived) {
        return false;
    }
    for (uint32_t deed = 0; deed < pass->deed_count; deed++) {
        ear_span commands = commands_of(pass, deed);
        for (uint32_t i = commands.first; i < commands.first + commands.count; i++) {
            if (sets_switch(&pass->playback->bank->commands[i], run->node->subject)) {
                pass->awaits_deeds = true;
                return true;
            }
        }
    }
    return false;
}

static ear_deed deed_of(const ear_bank *bank, const ear_bank_node *node,
                        const ear_command_record *play, bool only_stops) {
    return (ear_deed){.commands = ear_extra_of(bank, node)->commands,
                      .object = play->object,
                      .label = play->label,
                      .only_stops = only_stops,
                      .is_for_others = (node->flags & EAR_NODE_FOR_OTHERS) != 0,
                      .giver = play->instance};
}

/* It goes below the others that are new, so that they act in the order in which they fell due. */
static void add_deed(ear_playback *playback, ear_deed deed) {
    ear_deeds *deeds = &playback->deeds;
    ear_deed *place = &deeds->stack[deeds->older_count];
    memmove(place + 1, place, (deeds->count++ - deeds->older_count) * sizeof *place);
    *place = deed;
    ear_objects_hold(playback, deed.object);
}

static void skip_deeds(ear_pass *pass) {
    for (uint32_t i = 0; i < pass->deed_count; i++) {
        pass->deeds[i]->is_done = true;
    }
    ear_play_tell(pass->playback, pass->play, EAR_NOTICE_SKIPPED, EAR_REASON_INSTANCES, EAR_NONE);
    ear_pass_due_next_step(pass);
}

void ear_deeds_begin(ear_pass *pass) {
    ear_playback *playback = pass->playback;
    const ear_command_record *command = &pass->play->command;
    if (pass->deed_count == 0) {
        return;
    }
    if (playback->deeds.commands_done > MOST_COMMANDS_IN_A_ROW) {
        skip_deeds(pass);
        return;
    }
    bool has_room = playback->deeds.count + pass->deed_count <= EAR_MOST_DEEDS;
    pass->play->has_acted = pass->play->has_acted || has_room;
    for (uint32_t i = 0; has_room && i < pass->deed_count; i++) {
        pass->deeds[i]->is_done = true;
        if (commands_of(pass, i).count > 0) {
            add_deed(playback, deed_of(playback->bank, pass->deeds[i]->node, command, false));
        }
    }
    if (has_room && !pass->awaits_deeds) {
        ear_play_rouse(playback, pass->play);
    } else {
        ear_play_defer(playback, pass->play, true);
    }
}

bool ear_deeds_act_without_play(ear_playback *playback, const ear_command_record *command) {
    const ear_bank_event *event = &playback->bank->events[command->subject];
    const ear_bank_node *node = &playback->bank->nodes[event->root];
    ear_span commands = ear_extra_of(playback->bank, node)->commands;
    bool is_plain = node->kind == EAR_NODE_DO && commands.count > 0 && node->delay.high == 0 &&
                    node->bus == EAR_NONE && event->cooldown_ticks == 0;
    bool is_for_now =
        command->time_ticks == 0 && !(command->flags & EAR_FLAG_LOOP) &&
        (command->sync == EAR_SYNC_DEFAULT ? event->sync : command->sync) <= EAR_SYNC_NOW;
    if (!is_plain || !is_for_now || playback->deeds.count == EAR_MOST_DEEDS ||
        playback->deeds.commands_done > MOST_COMMANDS_IN_A_ROW) {
        return false;
    }
    add_deed(playback, deed_of(playback->bank, node, command, false));
    return true;
}

static void add_stops(ear_playback *playback, const ear_bank_node *node,
                      const ear_command_record *command) {
    const ear_bank *bank = playback->bank;
    ear_span commands = ear_extra_of(bank, node)->commands;
    if (node->kind == EAR_NODE_DO && commands.count > 0 && playback->deeds.count < EAR_MOST_DEEDS) {
        add_deed(playback, deed_of(bank, node, command, true));
    }
    bool plays_all = node->kind != EAR_NODE_SWITCH &&
                     (node->children.count == 1 || node->kind == EAR_NODE_SEQUENCE ||
                      node->kind == EAR_NODE_LAYERS);
    for (uint32_t i = 0; plays_all && i < node->children.count; i++) {
        add_stops(playback, &bank->nodes[bank->links[node->children.first + i].node], command);
    }
}

void ear_deeds_stop_without_play(ear_playback *playback, const ear_command_record *command) {
    const ear_bank_event *event = &playback->bank->events[command->subject];
    if (playback->deeds.commands_done <= MOST_COMMANDS_IN_A_ROW) {
        add_stops(playback, &playback->bank->nodes[event->root], command);
    }
}

static bool takes_object(const ear_bank_command *stored) {
    return !(stored->flags & EAR_FLAG_GLOBAL) && stored->type != EAR_COMMAND_MUSIC &&
           !sets_switch(stored, EAR_LANGUAGE_SWITCH);
}

static ear_command_record record_of(const ear_bank_command *stored, const ear_deed *deed) {
    ear_command_record command = ear_blank_command(stored->type);
    bool inherits_label = stored->type == EAR_COMMAND_PLAY && stored->label == EAR_NO_ID;
    command.sync = (uint8_t)stored->sync;
    command.shape = (uint8_t)stored->shape;
    command.flags = stored->flags | EAR_FLAG_OF_EVENT;
    command.subject = stored->subject;
    command.value = stored->value;
    command.bus = stored->bus;
    command.object = takes_object(stored) ? deed->object : EAR_GLOBAL;
    command.label = inherits_label ? deed->label : stored->label;
    command.time_ticks = stored->time_ticks;
    command.fade_frames = stored->fade_frames;
    command.volume_db = stored->volume_db;
    command.pitch_st = stored->pitch_st;
    command.near_m = stored->near_m;
    command.far_m = stored->far_m;
    command.number = stored->number;
    return command;
}

bool ear_deeds_do_next(ear_playback *playback) {
    ear_deeds *deeds = &playback->deeds;
    if (deeds->count == 0) {
        return false;
    }
    ear_deed *deed = &deeds->stack[deeds->count - 1];
    ear_command_record command = record_of(&playback->bank->commands[deed->commands.first++], deed);
    ear_object object = deed->object;
    bool applies = !deed->only_stops || command.type == EAR_COMMAND_STOP;
    bool is_last = --deed->commands.count == 0;
    deeds->count -= is_last;
    deeds->older_count = deeds->count;
    deeds->commands_done++;
    if (applies) {
        deeds->is_for_others = deed->is_for_others;
        deeds->spared = deed->giver;
        ear_command_apply(playback, &command);
        deeds->is_for_others = false;
    }
    if (is_last) {
        ear_objects_let_go(playback, object);
    }
    return true;
}
