/* The rules of one go at the song. All times are the song's, in seconds. */
#ifndef RHYTHM_SONG_H
#define RHYTHM_SONG_H

#include <earshot/earshot.h>

#define LANES 4
#define LANE_KEYS "DFJK" /* on the keyboard, and in the chart */
#define MAX_NOTES 1024
#define RUN_UP_S 1.0 /* of silence, before the song */
#define PERFECT_S 0.045
#define GOOD_S 0.11

typedef enum judgement {
    JUDGED_PERFECT,
    JUDGED_GOOD,
    JUDGED_MISS,
    JUDGED_HELD,
    JUDGED_DROPPED,
    JUDGEMENT_COUNT
} judgement;

typedef enum note_state {
    NOTE_UNANNOUNCED,
    NOTE_FALLING,
    NOTE_HOLDING,
    NOTE_DONE,
    NOTE_LOST,
} note_state;

typedef struct note {
    note_state state;
    int lane;
    double at_s;
    double length_s;
    double done_s;
} note;

typedef struct song {
    ear_engine *audio;
    ear_instance play;
    note notes[MAX_NOTES]; /* by the index of the cue */
    bool is_down[LANES];
    bool is_paused;
    int score;
    int combo;
    int best_combo;
    int counts[JUDGEMENT_COUNT];
    judgement last;
    double last_s;
    double last_error_s;
} song;

void song_start(song *go, ear_engine *audio);
void song_set_paused(song *go, bool is_paused);

/* Takes the `cue_soon` of a note. */
void song_announce(song *go, const ear_notice *notice);

/* The timestamp is on the clock of ear_now. */
void song_key(song *go, int lane, bool is_down, double timestamp_s);

/* Settles the notes whose time has passed. Call it after the frame's keys. */
void song_update(song *go);

#endif
