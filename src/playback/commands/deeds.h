/* Carrying out `do`. Its commands go one at a time, before any more of the game's, and those of a
 * `do` that they start go first. */
#ifndef EAR_PLAYBACK_COMMANDS_DEEDS_H
#define EAR_PLAYBACK_COMMANDS_DEEDS_H

#include "playback/tree/plan.h"

#define EAR_MOST_DEEDS 256

typedef struct ear_deed {
    ear_span commands; /* those that are left */
    ear_object object;
    ear_id label;
    bool only_stops;
    bool is_for_others;
    ear_instance giver; /* the play of its `do`, if it has one */
} ear_deed;

typedef struct ear_deeds {
    ear_deed stack[EAR_MOST_DEEDS];
    uint32_t count;
    uint32_t older_count;   /* those from before the last command, which newer ones interrupt */
    uint32_t commands_done; /* in this step, since the game's last */
    /* While a command of a `do` with `others` is applied. */
    bool is_for_others;
    ear_instance spared;
} ear_deeds;

/* Notes a `do` in the pass if it is due. One that a seek has jumped over does not act. */
void ear_deeds_plan(ear_pass *pass, ear_run *run);

/* Whether a switch must wait to be read, because a `do` that the pass has noted sets it. */
bool ear_deeds_come_first(ear_pass *pass, const ear_run *run);

/* Sets going those that the pass has noted. */
void ear_deeds_begin(ear_pass *pass);

/* Carries out the play of an event that is one plain `do`, with no place in the pool of plays, so
 * that a full pool loses no stop or resume. False if the event is more than that. */
bool ear_deeds_act_without_play(ear_playback *playback, const ear_command_record *command);

/* The last resort for a play that is refused for lack of room or of media: the stops that it was
 * sure to give apply at once, since an early stop does less harm than a loop that never ends. */
void ear_deeds_stop_without_play(ear_playback *playback, const ear_command_record *command);

/* Applies one command. False if there was none. */
bool ear_deeds_do_next(ear_playback *playback);

#endif
