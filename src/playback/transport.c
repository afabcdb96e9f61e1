#include "playback/transport.h"

#include "playback/fades.h"
#include "playback/plan.h"
#include "playback/runs.h"
#include "playback/state.h"

static bool has_been_heard(const ear_playback *playback, const ear_play_state *play) {
    EAR_FOR_EACH_SOUND(index, playback, play) {
        const ear_sound *sound = &playback->sounds[index];
        if (sound->voice && sound->voiced_frame < playback->frame) {
            return true;
        }
    }
    return false;
}

void ear_play_stop(ear_playback *playback, ear_play_state *play,
                   const ear_command_record *command) {
    /* A new fade takes over from one that is under way, but never draws out a plain ramp. */
    if (ear_fades_is_cutting_off(play) && !play->is_paused) {
        return;
    }
    play->ending = EAR_REASON_STOPPED;
    ear_fades_stop(playback, play, command->fade_frames);
    if (play->is_paused || play->is_stalled || !play->has_sounded ||
        (ear_fades_is_cutting_off(play) && !has_been_heard(playback, play))) {
        ear_play_end(playback, play, play->ending);
    }
    ear_play_rouse(playback, play);
}

void ear_play_pause(ear_playback *playback, ear_play_state *play,
                    const ear_command_record *command) {
    (void)command;
    if (ear_fades_is_cutting_off(play)) {
        return;
    }
    play->pauses++;
    ear_play_rouse(playback, play);
}

void ear_play_resume(ear_playback *playback, ear_play_state *play,
                     const ear_command_record *command) {
    (void)command;
    play->pauses -= play->pauses > 0;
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

static void shift(ear_ramp *ramp, int64_t frames) {
    ramp->start_frame += frames;
    ramp->end_frame += frames;
}

enum {
    MOST_CARRIED_SOUNDS = 64,
    SEEK_WORK = 2048
};

typedef struct carried_sounds {
    const ear_bank_node *nodes[MOST_CARRIED_SOUNDS];
    size_t count;
} carried_sounds;

static carried_sounds sounds_under_way(const ear_playback *playback, const ear_play_state *play) {
    carried_sounds carried = {.count = 0};
    EAR_FOR_EACH_SOUND(index, playback, play) {
        if (playback->sounds[index].is_announced && carried.count < MOST_CARRIED_SOUNDS) {
            carried.nodes[carried.count++] = playback->sounds[index].run->node;
        }
    }
    return carried;
}

/* A file that was playing does not begin again, and the wait for a stream's pages is no underrun.
 */
static void carry_over(ear_playback *playback, const ear_play_state *play,
                       const carried_sounds *carried) {
    EAR_FOR_EACH_SOUND(index, playback, play) {
        ear_sound *sound = &playback->sounds[index];
        for (size_t i = 0; i < carried->count && sound->has_begun; i++) {
            sound->is_carried_over =
                sound->is_carried_over || carried->nodes[i] == sound->run->node;
        }
        sound->is_announced = sound->is_carried_over;
        sound->told_lack = sound->has_begun ? EAR_REASON_LATE : EAR_REASON_NONE;
    }
}

/* The tree is made again, as if the play had started that long ago. */
void ear_play_seek(ear_playback *playback, ear_play_state *play,
                   const ear_command_record *command) {
    if (ear_fades_is_cutting_off(play)) {
        return;
    }
    int64_t jump_frames = ear_nearest_frame(command->time_ticks) - ear_play_time(playback, play);
    /* A fade in waits for the end of a count-in. */
    shift(&play->fade, jump_frames + ear_min(play->time, 0));
    play->time += jump_frames;
    if (play->release == EAR_SYNC_DEFAULT && play->release_time != EAR_NEVER) {
        play->release = EAR_SYNC_END;
    }
    play->stop_time += ear_play_is_stopping(play) ? jump_frames : 0;
    if (play->has_sounded) {
        play->ramp_in_frame = playback->frame;
    }

    carried_sounds carried = sounds_under_way(playback, play);
    ear_run_drop(playback, play, play->root, EAR_FAREWELL_CUT);
    play->root = ear_run_make_root(playback, play);
    if (play->root) {
        ear_pass pass = {
            .playback = playback, .play = play, .time = play->time, .work_left = SEEK_WORK};
        ear_plan(&pass, play->root, (ear_seam){0});
        carry_over(playback, play, &carried);
    }
    ear_play_wake(playback, play);
}
