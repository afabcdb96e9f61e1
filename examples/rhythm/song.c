#include "song.h"

#include "rhythm.h"

#include <math.h>
#include <string.h>

static void judge(song *go, note *judged, judgement verdict, double song_s, double error_s) {
    static const int points[JUDGEMENT_COUNT] = {
        [JUDGED_PERFECT] = 100, [JUDGED_GOOD] = 50, [JUDGED_HELD] = 100};
    bool is_success = points[verdict] > 0;
    if (!is_success) {
        judged->state = NOTE_LOST;
    } else if (judged->state == NOTE_FALLING && judged->length_s > 0) {
        judged->state = NOTE_HOLDING;
    } else {
        judged->state = NOTE_DONE;
    }
    judged->done_s = song_s;
    go->score += points[verdict] * (1 + go->combo / 10);
    go->combo = is_success ? go->combo + 1 : 0;
    go->best_combo = go->combo > go->best_combo ? go->combo : go->best_combo;
    go->counts[verdict]++;
    go->last = verdict;
    go->last_s = song_s;
    go->last_error_s = error_s;
    ear_set_parameter(go->audio, EAR_GLOBAL, PLAYING_WELL, is_success ? 1 : 0);
}

void song_start(song *go, ear_engine *audio) {
    *go = (song){.audio = audio, .last_s = -INFINITY};
    ear_unset(audio, EAR_GLOBAL, PLAYING_WELL);
    ear_command_data play = ear_default_command(EAR_COMMAND_PLAY);
    play.name = EVENT_SONG;
    play.time_s = -RUN_UP_S;
    ear_send(audio, &play, &go->play);
}

void song_set_paused(song *go, bool is_paused) {
    if (is_paused != go->is_paused) {
        go->is_paused = is_paused;
        (is_paused ? ear_pause : ear_resume)(go->audio, go->play);
    }
}

/* A notice counts on the engine's clock, which runs on through a pause. Notes are kept in the
 * song's time, so this finds about where the cue is, and lets the timeline say exactly. */
void song_announce(song *go, const ear_notice *notice) {
    double ahead_s =
        (double)notice->cue.due_frame / EAR_CLOCK_HZ - ear_get_time(go->audio, EAR_TIME_HEARD);
    double about_s = ear_get_position(go->audio, go->play, EAR_TIME_HEARD).song_s + ahead_s;
    const char *lane = strchr(LANE_KEYS, notice->cue.key[0]);
    ear_cue_match cue;
    if (ear_nearest_cue(go->audio, go->play, notice->cue.key, about_s, &cue) == EAR_OK &&
        cue.index < MAX_NOTES && lane && *lane) {
        int index = (int)(LANES - strlen(lane));
        go->notes[cue.index] = (note){NOTE_FALLING, index, cue.at_s, cue.length_s, 0};
    }
}

static void press(song *go, int lane, double song_s) {
    ear_cue_match cue;
    if (ear_nearest_cue(go->audio, go->play, (char[]){LANE_KEYS[lane], 0}, song_s, &cue) ==
            EAR_OK &&
        cue.index < MAX_NOTES && go->notes[cue.index].state == NOTE_FALLING &&
        fabs(cue.error_s) <= GOOD_S) {
        judge(go, &go->notes[cue.index],
              fabs(cue.error_s) <= PERFECT_S ? JUDGED_PERFECT : JUDGED_GOOD, song_s, cue.error_s);
    }
}

static void settle(song *go, double song_s) {
    for (note *each = go->notes; each < go->notes + MAX_NOTES; each++) {
        double left_s = each->at_s + each->length_s - song_s;
        if (each->state == NOTE_FALLING && song_s > each->at_s + GOOD_S) {
            judge(go, each, JUDGED_MISS, song_s, 0);
        } else if (each->state == NOTE_HOLDING && (left_s <= 0 || !go->is_down[each->lane])) {
            judge(go, each, left_s <= GOOD_S ? JUDGED_HELD : JUDGED_DROPPED, song_s, 0);
        }
    }
}

/* A key is judged at the moment it was pressed, however late the frame that handles it. */
void song_key(song *go, int lane, bool is_down, double timestamp_s) {
    go->is_down[lane] = is_down;
    double song_s = 0;
    if (!go->is_paused &&
        ear_song_time_of_input(go->audio, go->play, timestamp_s, &song_s) == EAR_OK) {
        settle(go, song_s);
        if (is_down) {
            press(go, lane, song_s);
        }
    }
}

void song_update(song *go) {
    double song_s = 0;
    if (!go->is_paused &&
        ear_song_time_of_input(go->audio, go->play, ear_now(go->audio), &song_s) == EAR_OK) {
        settle(go, song_s);
    }
}
