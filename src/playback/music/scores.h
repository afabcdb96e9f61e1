/* A score is the song time of an item, or of a file with a timeline. Song time is in frames at the
 * node's own speed, from the start of its audio. It counts straight on through a file's own loop.
 */
#ifndef EAR_PLAYBACK_MUSIC_SCORES_H
#define EAR_PLAYBACK_MUSIC_SCORES_H

#include "bank/tempo.h"
#include "command/mailbox.h"
#include "playback/play.h"

#define EAR_MOST_REPLAYED_ENDS 8

/* Audio is cut to whole samples, and often a little long. A beat this near a seam is the next's. */
#define EAR_SEAM_SLACK_FRAMES 240.0

typedef struct ear_replayed_end {
    uint32_t place; /* in the list of cues */
    double song_frames;
} ear_replayed_end;

/* How far a score's notices have got. */
typedef struct ear_score_cursor {
    int64_t lap;
    int64_t soon_lap;
    int64_t next_beat;
    double ended_through; /* song time within the lap */
    uint32_t next_cue;
    uint32_t next_end;
    uint32_t next_soon;
    uint32_t replayed_count;
    ear_replayed_end replayed[EAR_MOST_REPLAYED_ENDS];
    bool is_announcing;
    bool has_landed;
    bool has_jumped; /* song time has moved, and the cursor has yet to follow */
    bool is_hushed;  /* its play is stopping, so it gives beats and no cues */
    bool replays;    /* after a seek, open cues end where they did before */
} ear_score_cursor;

struct ear_score {
    ear_run *run;
    uint32_t timeline; /* or EAR_NONE */
    uint32_t serial;   /* from 1, within its play */
    bool is_running;
    bool loops_at_end; /* no audio follows its file's loop */
    ear_ticks anchor;  /* a time of the play, and the song time then */
    double anchor_frames;
    double speed;
    double loop_start_frames;
    double loop_end_frames;
    int64_t last_lap;
    ear_score_cursor cursor;
};

void ear_scores_init(ear_playback *playback, ear_arena *arena);

/* One for each timeline. NULL if the arena failed. */
ear_cue_list *ear_scores_list_cues(ear_arena *arena, const ear_bank *bank);

/* The node's timeline in the present language, or EAR_NONE. */
uint32_t ear_score_timeline_for(const ear_playback *playback, const ear_bank_node *node);

/* NULL if the pool is empty. */
ear_score *ear_score_make(ear_playback *playback, ear_play_state *play, ear_run *run);
void ear_score_drop(ear_playback *playback, ear_play_state *play, ear_score *score);

/* An item's pickup at its present speed. 0 for any other run. */
ear_ticks ear_score_pickup_ticks(const ear_playback *playback, ear_play_state *play,
                                 const ear_run *run);

/* An item keeps its own time, and a file's score takes its sound's. */
void ear_score_keep_time(ear_pass *pass, ear_score *score);
void ear_score_follow_file(const ear_bank *bank, ear_score *score, bool has_jumped);

/* For an item with a length. */
ear_ticks ear_score_end(const ear_bank *bank, const ear_score *score);

static inline double ear_score_song_at(const ear_score *score, ear_ticks at) {
    return score->anchor_frames + ear_frames_of_ticks(at - score->anchor) * score->speed;
}

ear_ticks ear_score_time_of(const ear_score *score, double song_frames);

/* The lap that holds a song time, and what to take from that to have the time within the file. */
int64_t ear_score_lap_at(const ear_score *score, double song_frames);

static inline double ear_score_lap_shift(const ear_score *score, int64_t lap) {
    return (double)lap * (score->loop_end_frames - score->loop_start_frames);
}

static inline bool ear_score_keeps_beat(const ear_bank *bank, const ear_score *score) {
    return score->timeline != EAR_NONE && bank->timelines[score->timeline].tempos.count > 0;
}

#endif
