#include "playback/commands/transport.h"

#include "playback/mix/fades.h"
#include "playback/mix/limits.h"
#include "playback/state.h"
#include "playback/tree/runs.h"

static bool has_been_heard(const ear_playback *playback, const ear_play_state *play) {
    EAR_FOR_EACH_SOUND(index, playback, play) {
        const ear_sound *sound = &playback->sounds[index];
        if (sound->voice && sound->voiced_frame < playback->frame) {
            return true;
        }
    }
    return false;
}

static void fade_out(ear_playback *playback, ear_play_state *play, ear_reason reason,
                     int64_t frames, ear_shape shape) {
    /* A new fade takes over from one that is under way, but never draws out a plain ramp. */
    if (ear_fades_is_cutting_off(play) && !play->is_paused) {
        return;
    }
    play->ending = (uint8_t)reason;
    ear_fades_stop(playback, play, frames, shape);
    if (ear_fades_is_cutting_off(play)) {
        playback->ramps_end_frame = playback->frame + EAR_RAMP_FRAMES;
    }
    if (play->is_paused || play->is_stalled || !play->has_sounded ||
        (ear_fades_is_cutting_off(play) && !has_been_heard(playback, play))) {
        ear_play_end(playback, play, true);
        return;
    }
    /* One that is virtual for a limit stays so while it fades. */
    if (play->standing != EAR_STANDING_OUTRANKED) {
        ear_limits_leave(playback, play);
    }
    ear_play_rouse(playback, play);
}

void ear_play_stop(ear_playback *playback, ear_play_state *play,
                   const ear_command_record *command) {
    fade_out(playback, play, EAR_REASON_STOPPED, command->fade_frames, (ear_shape)command->shape);
}

void ear_play_steal(ear_playback *playback, ear_play_state *play) {
    fade_out(playback, play, EAR_REASON_STOLEN, EAR_RAMP_FRAMES, EAR_SHAPE_LINEAR);
}

void ear_play_bring_back(ear_playback *playback, ear_play_state *play,
                         const ear_command_record *command) {
    if (ear_play_is_stopping(play)) {
        play->ending = EAR_REASON_FINISHED;
        ear_limits_come_back(playback, play);
    } else if (play->pauses == 0) {
        return;
    }
    ear_fades_bring_back(playback, play, command->fade_frames, (ear_shape)command->shape);
    play->pauses = 0;
    play->has_resumed = true;
    ear_play_rouse(playback, play);
}

void ear_play_pause(ear_playback *playback, ear_play_state *play,
                    const ear_command_record *command) {
    (void)command;
    if (!ear_fades_is_cutting_off(play)) {
        play->pauses++;
        ear_play_rouse(playback, play);
    }
}

void ear_play_resume(ear_playback *playback, ear_play_state *play,
                     const ear_command_record *command) {
    (void)command;
    play->pauses -= play->pauses > 0;
    play->has_resumed = true;
    ear_play_rouse(playback, play);
}

void ear_play_release(ear_playback *playback, ear_play_state *play,
                      const ear_command_record *command) {
    if (command->sync == EAR_SYNC_NOW) {
        play->release = EAR_SYNC_NOW;
    } else if (play->release_time == EAR_NEVER) {
        int64_t time = ear_play_time(playback, play);
        play->release_time = time + ear_fades_frames_to_near_cut(playback, play);
    }
    ear_play_rouse(playback, play);
}

void ear_play_tune(ear_playback *playback, ear_play_state *play,
                   const ear_command_record *command) {
    play->command.volume_db = command->volume_db;
    play->command.pitch_st = command->pitch_st;
    ear_run_inherit(play, play->root);
    ear_play_rouse(playback, play);
}
