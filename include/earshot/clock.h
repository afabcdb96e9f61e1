/* Where a play has got to, for a game that moves and judges in time with it. */
#ifndef EARSHOT_CLOCK_H
#define EARSHOT_CLOCK_H

#include <earshot/music.h>
#include <earshot/notices.h>

/* ---- Time ---- */

typedef enum ear_time_kind {
    EAR_TIME_MIXED, /* what the mixer has reached. It moves in steps, ahead of the sound */
    EAR_TIME_HEARD, /* what the player hears now. It is smooth, and never goes back */
    EAR_TIME_DRAW,  /* what will be heard when a picture that is drawn now is seen. Likewise */
} ear_time_kind;

/* A timestamp for this moment, from ear_config.timer. 0 for a NULL engine. */
EAR_API double ear_now(ear_engine *engine);

/* The engine's own clock in seconds, which is 0 until it starts, and on failure. */
EAR_API double ear_get_time(ear_engine *engine, ear_time_kind kind);

/* For EAR_OUTPUT_PULL: at `timestamp_s`, this many of ear_pull's frames had been heard. It is the
 * frames pulled less the device's latency, and may be negative at first. Report at every block, or
 * at least once a second. It never locks, so the audio thread may call it, but only one thread at a
 * time. Fails with EAR_ERROR_ARGUMENT. */
EAR_API ear_result ear_report_output(ear_engine *engine, int64_t frames_heard, double timestamp_s);

/* As ear_poll, and from the same queue, but a notice is held back until its frame has been heard.
 * Its `behind_s` says how long ago that was. */
EAR_API bool ear_poll_heard(ear_engine *engine, ear_notice *notice);

/* ---- A play's position ---- */

typedef struct ear_position {
    ear_play_status status; /* with EAR_STATUS_GONE, the rest is 0 */
    double play_s;          /* as ear_seek counts */
    double song_s; /* within the current item, as its timeline counts. Negative in a count-in */
    double speed;  /* song seconds in each second; 0 while it is paused or waits */
    /* Without a tempo, these are 0. */
    double bpm;    /* quarter notes a minute, as the project has it, whatever the speed */
    double beats;  /* since bar 1, beat 1, with the fraction */
    int32_t bar;   /* from 1. A count-in has bars 0, -1 and so on */
    uint32_t beat; /* in the bar, from 1 */
    uint32_t beats_per_bar;
} ear_position;

/* For a handle from ear_play or ear_send. It can be read until the play's end has been heard, even
 * if commands already find it stale. On failure the status is EAR_STATUS_GONE. */
EAR_API ear_position ear_get_position(ear_engine *engine, ear_instance play, ear_time_kind kind);

/* The song time that the player was hearing when they made the input with this timestamp, the input
 * offset taken off. Fails with EAR_ERROR_ARGUMENT, or _STALE if the play had ended by then. */
EAR_API ear_result ear_song_time_of_input(ear_engine *engine, ear_instance play, double timestamp_s,
                                          double *song_s);

/* ---- Cues ----
 * These work on the timeline of the item that is being heard. They fail with EAR_ERROR_ARGUMENT,
 * _MEMORY, _STALE, or _UNKNOWN if the play has no timeline: it has not reached the mixer yet, or
 * its item has neither `tempo` nor `timeline`. */

/* The length of a cue that lasts until the game finishes it. */
#define EAR_OPEN_LENGTH (-1.0)

typedef struct ear_cue_match {
    uint32_t index; /* as in its notices */
    const char *key;
    const char *data;
    double at_s;
    double length_s; /* 0 for none, or EAR_OPEN_LENGTH */
    double error_s;  /* the time asked about, less `at_s`: negative is early */
} ear_cue_match;

/* Finds the cue with this key, or for NULL with any, that begins nearest to a song time. Of two as
 * near, it takes the earlier. With no such cue, the result is EAR_ERROR_UNKNOWN. */
EAR_API ear_result ear_nearest_cue(ear_engine *engine, ear_instance play, const char *key,
                                   double song_s, ear_cue_match *match);

/* Adds a cue, to the microsecond, for every play of that timeline until ear_destroy. It goes with
 * the next batch, and fires when playback next crosses it, or at once if playback is within it.
 * `song_s` is not negative. `key` and `data` are UTF-8, or NULL for none. Other cues keep their
 * indices, and `index`, which may be NULL, gets the new one's. */
EAR_API ear_result ear_add_cue(ear_engine *engine, ear_instance play, double song_s,
                               double length_s, const char *key, const char *data, uint32_t *index);

/* Writes the timeline, added cues and all, as the text of a timeline file. *bytes gets its size
 * with the NUL; if that is more than `capacity`, nothing is written and the result is
 * EAR_ERROR_FULL. The play that last added a cue to it may be given even after it has ended. */
EAR_API ear_result ear_get_timeline_text(ear_engine *engine, ear_instance play, char *text,
                                         size_t capacity, size_t *bytes);

/* ---- Calibration ---- */

/* Sets an offset for the device in use, at once. Saved options keep those of each device. Fails
 * with EAR_ERROR_ARGUMENT beyond EAR_MAX_OFFSET_S. */
EAR_API ear_result ear_calibrate(ear_engine *engine, ear_offset offset, double time_s);

/* 0 on failure. */
EAR_API double ear_get_offset(ear_engine *engine, ear_offset offset);

#define EAR_MAX_TAPS 512

typedef struct ear_tap_estimate {
    double offset_s;      /* how late the player taps, within half a period of 0 */
    double uncertainty_s; /* the true offset is within this of it, about 19 times in 20 */
    double spread_s;      /* the standard deviation of the taps that count */
    uint32_t taps_used;
    bool is_reliable; /* enough of the taps agree. If not, ask for more */
} ear_tap_estimate;

/* Estimates an offset from taps along to a beat that falls at 0 and every `period_s`. Give them in
 * the order made; the beat may loop. Stray, doubled and missed taps are passed over. Needs no
 * engine. Fails with EAR_ERROR_ARGUMENT, also for no taps or more than EAR_MAX_TAPS. */
EAR_API ear_result ear_estimate_offset(const double *taps_s, size_t count, double period_s,
                                       ear_tap_estimate *estimate);

#endif
