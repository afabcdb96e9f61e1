#include "playback/music/clocks.h"

#include "playback/music/grid.h"
#include "playback/state.h"
#include "playback/tree/plan.h"
#include "playback/tree/runs.h"

#include <math.h>

/* The first sound that has begun, else the next to. NULL if it has none. */
static const ear_sound *lead_sound(const ear_playback *playback, const ear_play_state *play) {
    const ear_sound *next = NULL;
    EAR_FOR_EACH_SOUND(index, playback, play) {
        const ear_sound *sound = &playback->sounds[index];
        if (sound->run->is_scout || ear_nearest_frame(ear_run_leave_at(sound->run)) <= play->time) {
            continue;
        }
        if (sound->has_begun) {
            return sound;
        }
        next = next && next->cursor_time <= sound->cursor_time ? next : sound;
    }
    return next;
}

static const ear_score *lead_score(const ear_playback *playback, const ear_play_state *play) {
    ear_ticks now = ear_ticks_of_frames(play->time);
    const ear_score *cues = ear_grid_score_at(playback, play, NULL, true, now);
    const ear_score *grid = ear_grid_score_at(playback, play, NULL, false, now);
    bool cues_play = cues && cues->is_running && cues->run->end > now;
    return cues_play || !grid ? cues : grid;
}

double ear_clocks_speed(const ear_playback *playback, ear_play_state *play) {
    const ear_score *score = lead_score(playback, play);
    const ear_sound *sound = lead_sound(playback, play);
    const ear_run *run = sound ? sound->run : play->root;
    return ear_run_speed(playback, play, score ? score->run : run);
}

void ear_clocks_go_to(ear_playback *playback, ear_play_state *play, ear_ticks position) {
    /* Planning from before anything is due shows what the play begins with. */
    ear_pass pass = ear_pass_before(playback, play, 0);
    ear_plan(&pass, play->root, (ear_seam){0});
    play->lead_in_frames = ear_max(-ear_nearest_frame(ear_run_first_start(play->root)), 0);
    play->time = -play->lead_in_frames;
    /* A count-in is silence, which no pitch changes. */
    double speed = position > 0 ? ear_clocks_speed(playback, play) : 1;
    play->time = ear_nearest_frame((ear_ticks)((double)position / speed)) - play->lead_in_frames;
    play->clock.frame = playback->frame;
    play->clock.play_frames = ear_frames_of_ticks(position);
    play->has_sought = true;
}

static ear_play_status status_of(const ear_play_state *play) {
    if (play->is_paused) {
        return EAR_STATUS_PAUSED;
    }
    if (ear_play_is_stopping(play)) {
        return EAR_STATUS_STOPPING;
    }
    if (play->is_stalled || play->awaits_grid) {
        return EAR_STATUS_WAITING;
    }
    return play->unheard != EAR_REASON_NONE ? EAR_STATUS_VIRTUAL : EAR_STATUS_PLAYING;
}

static void read_score(const ear_playback *playback, const ear_play_state *play,
                       const ear_score *score, ear_clock_record *clock) {
    ear_ticks now = ear_ticks_of_frames(play->time);
    const ear_score *grid = ear_grid_score_at(playback, play, NULL, false, now);
    double song_frames = ear_score_song_at(score, now);
    int64_t lap = ear_score_lap_at(score, song_frames);
    clock->song_frames = song_frames - ear_score_lap_shift(score, lap);
    clock->speed = score->speed;
    clock->loop_start_frames = score->loop_start_frames;
    clock->loop_end_frames = score->loop_end_frames;
    clock->laps = (uint32_t)ear_min(score->last_lap - lap, EAR_ENDLESS_LAPS);
    clock->timeline = score->timeline;
    if (ear_score_keeps_beat(playback->bank, score)) {
        clock->grid = score->timeline;
    } else if (grid && grid->run->start == score->run->start) {
        clock->grid = grid->timeline;
    }
}

static void read_file(const ear_playback *playback, const ear_play_state *play,
                      const ear_sound *sound, ear_clock_record *clock) {
    ear_score score = {.run = sound->run, .timeline = EAR_NONE};
    ear_score_follow_file(playback->bank, &score, false);
    read_score(playback, play, &score, clock);
}

static bool is_in_line(const ear_clock_record *old, const ear_clock_record *now) {
    double frames = (double)(now->frame - old->frame) * old->speed;
    return old->status == now->status && old->speed == now->speed && old->grid == now->grid &&
           old->timeline == now->timeline && old->laps == now->laps &&
           fabs(old->song_frames + frames - now->song_frames) < 0.25 &&
           fabs(old->play_frames + frames - now->play_frames) < 0.25;
}

void ear_clocks_update(ear_pass *pass) {
    ear_playback *playback = pass->playback;
    ear_play_state *play = pass->play;
    const ear_clock_record *old = &play->clock;
    ear_clock_record clock = {
        .frame = playback->frame,
        .instance = play->command.instance,
        .play_frames = old->play_frames + (double)(playback->frame - old->frame) * old->speed,
        .speed = 1,
        .timeline = EAR_NONE,
        .grid = EAR_NONE,
        .status = status_of(play),
    };
    const ear_score *score = lead_score(playback, play);
    const ear_sound *sound = lead_sound(playback, play);
    clock.song_frames = clock.play_frames;
    if (score) {
        read_score(playback, play, score, &clock);
    } else if (sound && sound->cursor.clip) {
        read_file(playback, play, sound, &clock);
    }
    if (play->time <= -play->lead_in_frames) {
        clock.play_frames = (double)(play->time + play->lead_in_frames) * clock.speed;
        clock.song_frames = score || sound ? clock.song_frames : clock.play_frames;
    }
    clock.speed = play->is_paused || play->is_stalled ? 0 : clock.speed;
    if (play->has_sought || !is_in_line(old, &clock)) {
        play->has_sought = false;
        play->clock = clock;
        ear_worklist_add(&playback->unsent_clocks, ear_play_index(playback, play));
        ear_clocks_send(playback);
    }
}

void ear_clocks_send(ear_playback *playback) {
    ear_ring *ring = &playback->mailbox->clocks;
    while (playback->unsent_clocks.count > 0 && ear_ring_room(ring) > 0) {
        uint32_t index = ear_worklist_take(&playback->unsent_clocks);
        const ear_clock_record *clock = &playback->plays[index].clock;
        if (playback->all_plays.has[index] && clock->instance.bits != 0) {
            ear_ring_write(ring, clock);
        }
    }
}
