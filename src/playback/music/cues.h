/* The notices of a play's scores: beats and cues, each on its frame. A cursor moves through each
 * list, so the work does not grow with the number of cues. */
#ifndef EAR_PLAYBACK_MUSIC_CUES_H
#define EAR_PLAYBACK_MUSIC_CUES_H

#include "playback/music/scores.h"

/* Gives what is due, and asks to wake for what is next. */
void ear_cues_follow(ear_pass *pass);

/* Ends the cues that are open. If it `has_played_out`, those on its last frame come first. */
void ear_cues_close(ear_playback *playback, ear_play_state *play, ear_score *score,
                    bool has_played_out);

/* An ear_play_action for `finish`. */
void ear_cues_finish(ear_playback *playback, ear_play_state *play,
                     const ear_command_record *command);

/* For EAR_RECORD_CUES. */
void ear_cues_replace(ear_playback *playback, const ear_command_record *command);

#endif
