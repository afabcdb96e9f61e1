#include "playback/music/music.h"

#include "playback/commands/targets.h"
#include "playback/commands/transport.h"

/* The one that goes on wins over one that is fading out. One that `play` started will do too. */
static ear_play_state *find_playing(ear_playback *playback, uint32_t event) {
    ear_play_state *found = NULL;
    EAR_FOR_EACH(index, &ear_objects_state(&playback->objects, EAR_GLOBAL)->plays,
                 playback->object_links) {
        ear_play_state *play = &playback->plays[index];
        if (play->root && play->command.subject == event && play->ending != EAR_REASON_STOLEN &&
            (!found || ear_play_is_stopping(found))) {
            found = play;
        }
    }
    return found;
}

static void start(ear_playback *playback, const ear_command_record *command) {
    ear_play_state *play = ear_play_start(playback, command);
    playback->restored_bookmark.step_count = 0;
    if (play && (command->flags & EAR_FLAG_PAUSED)) {
        play->pauses = 1;
    }
}

/* Music that only its bus has paused gives way to music that has to wait as well, or else the two
 * would resume together. */
static void stop_others(ear_playback *playback, const ear_command_record *command,
                        const ear_play_state *wanted) {
    bool has_to_wait = ear_targets_would_wait(playback, &playback->bank->events[command->subject]);
    EAR_FOR_EACH_IN_SET(index, &playback->music_plays) {
        ear_play_state *play = &playback->plays[index];
        bool is_kept = has_to_wait ? play->pauses > 0 : play->is_paused;
        if (play != wanted && play->is_music && !is_kept && !ear_play_is_stopping(play)) {
            ear_play_stop(playback, play, command);
        }
    }
}

void ear_music_request(ear_playback *playback, const ear_command_record *command) {
    bool is_restored = command->flags & EAR_FLAG_RESTORED;
    ear_play_state *wanted = is_restored ? NULL : find_playing(playback, command->subject);
    if (!(command->flags & EAR_FLAG_LAYER)) {
        stop_others(playback, command, wanted);
    }
    if (!wanted) {
        start(playback, command);
        return;
    }
    wanted->is_music = true;
    ear_set_include(&playback->music_plays, ear_play_index(playback, wanted), true);
    ear_play_bring_back(playback, wanted, command);
}

void ear_music_add_step(ear_playback *playback, const ear_command_record *command) {
    ear_bookmark *bookmark = &playback->restored_bookmark;
    if (bookmark->step_count < EAR_MAX_BOOKMARK_STEPS) {
        bookmark->steps[bookmark->step_count++] = command->value;
    }
}

void ear_music_stop_all(ear_playback *playback, const ear_command_record *command) {
    ear_command_record stop = *command;
    stop.fade_frames = 0;
    EAR_FOR_EACH_IN_SET(index, &playback->music_plays) {
        if (playback->plays[index].is_music) {
            ear_play_stop(playback, &playback->plays[index], &stop);
        }
    }
}
