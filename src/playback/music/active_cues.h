/* Which of a score's cues have begun and not ended, and the notices for when that changes. It
 * follows from where the cursor stands, so no list of them is kept. */
#ifndef EAR_PLAYBACK_MUSIC_ACTIVE_CUES_H
#define EAR_PLAYBACK_MUSIC_ACTIVE_CUES_H

#include "command/mailbox.h"
#include "playback/music/scores.h"

/* A score that has a timeline, at the play's present time. */
typedef struct ear_reading {
    ear_playback *playback;
    ear_play_state *play;
    ear_score *score;
    const ear_cue_list *list;
    int64_t last_time;   /* no later cue will come, so none is announced */
    bool has_given_beat; /* the play has, in an earlier pass on this frame */
} ear_reading;

ear_reading ear_reading_of(ear_playback *playback, ear_play_state *play, ear_score *score);

static inline double ear_cue_begins(const ear_bank_cue *cue) {
    return ear_frames_of_ticks(cue->at_ticks);
}

static inline double ear_cue_ends(const ear_bank_cue *cue) {
    return ear_frames_of_ticks(cue->at_ticks + cue->length_ticks);
}

/* The place of the first cue that begins at or after a song time. */
uint32_t ear_cues_from(const ear_cue_list *list, double song_frames);

/* These take a cue's place in the list. */
void ear_cue_tell_soon(const ear_reading *reading, uint32_t place);
void ear_cue_begin(const ear_reading *reading, uint32_t place);
void ear_cue_tell_end(const ear_reading *reading, uint32_t place);

/* Ends an open cue, if it has begun, and remembers where. */
void ear_cue_finish(const ear_reading *reading, uint32_t place);

/* Puts the cursor at a time within a lap. Ends the cues that it leaves, and begins those that it
 * lands in. Those with an index from `first_new` on are taken not to have begun. */
void ear_cues_move_to(const ear_reading *reading, int64_t lap, double song_frames,
                      uint32_t first_new);

void ear_cues_end_all(const ear_reading *reading);

/* A reload has given the score's timeline another number. Its finished cues stay finished. */
void ear_cues_renumber(const ear_reading *reading, uint32_t old_timeline);

#endif
