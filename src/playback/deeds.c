#include "playback/deeds.h"

#include "playback/commands.h"
#include "playback/state.h"

void ear_deeds_plan(ear_pass *pass, ear_run *run) {
    if (run->is_done || !ear_pass_has_reached(pass, run->start)) {
        return;
    }
    if (ear_nearest_frame(run->start) < pass->time || run->is_scout ||
        ear_pass_has_reached(pass, pass->leave_at) || ear_play_is_stopping(pass->play)) {
        run->is_done = true;
    } else if (pass->deed_count < EAR_MOST_DEEDS_PER_PASS) {
        pass->deeds[pass->deed_count++] = run;
    }
}

void ear_deeds_begin(ear_pass *pass) {
    ear_playback *playback = pass->playback;
    ear_deeds *deeds = &playback->deeds;
    const ear_command_record *command = &pass->play->command;
    for (uint32_t i = pass->deed_count; i-- > 0;) {
        ear_span commands = ear_extra_of(playback->bank, pass->deeds[i]->node)->commands;
        pass->deeds[i]->is_done = true;
        if (deeds->count == EAR_MOST_DEEDS) {
            ear_play_tell(playback, pass->play, EAR_NOTICE_SKIPPED, EAR_REASON_INSTANCES, EAR_NONE);
        } else if (commands.count > 0) {
            deeds->stack[deeds->count++] = (ear_deed){commands, command->object, command->label};
        }
        ear_play_rouse(playback, pass->play);
    }
}

static bool takes_object(const ear_bank_command *stored) {
    bool sets_language = (stored->type == EAR_COMMAND_SET || stored->type == EAR_COMMAND_UNSET) &&
                         !(stored->flags & EAR_FLAG_PARAMETER) &&
                         stored->subject == EAR_LANGUAGE_SWITCH;
    return !(stored->flags & EAR_FLAG_GLOBAL) && stored->type != EAR_COMMAND_MUSIC &&
           !sets_language;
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
    deeds->count -= --deed->commands.count == 0;
    ear_command_apply(playback, &command);
    return true;
}
