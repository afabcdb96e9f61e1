/* What Wwise's actions other than Play do, as commands. See conversion.h for the rules. */
#ifndef EAR_TOOLS_WWISE_ACTIONS_H
#define EAR_TOOLS_WWISE_ACTIONS_H

#include "import/wwise/converters.h"

typedef enum action_type {
    ACTION_PLAY = 1,
    ACTION_STOP = 2,
    ACTION_STOP_ALL = 3,
    ACTION_MUTE = 4,
    ACTION_UNMUTE = 5,
    ACTION_UNMUTE_ALL = 6,
    ACTION_PAUSE = 7,
    ACTION_PAUSE_ALL = 8,
    ACTION_RESUME = 9,
    ACTION_RESUME_ALL = 10,
    ACTION_SET_BUS_VOLUME = 11,
    ACTION_SET_VOLUME = 12,
    ACTION_SET_PITCH = 13,
    ACTION_RESET_BUS_VOLUME = 14,
    ACTION_RESET_BUS_VOLUME_ALL = 15,
    ACTION_RESET_VOLUME = 16,
    ACTION_RESET_VOLUME_ALL = 17,
    ACTION_RESET_PITCH = 18,
    ACTION_RESET_PITCH_ALL = 19,
    ACTION_SET_STATE = 22,
    ACTION_SET_SWITCH = 23,
    ACTION_SET_LOWPASS = 26,
    ACTION_RESET_LOWPASS = 27,
    ACTION_RESET_LOWPASS_ALL = 28,
    ACTION_SET_HIGHPASS = 29,
    ACTION_RESET_HIGHPASS = 30,
    ACTION_RESET_HIGHPASS_ALL = 31,
    ACTION_BREAK = 34,
    ACTION_TRIGGER = 35,
    ACTION_SEEK = 36,
    ACTION_SEEK_ALL = 37,
    ACTION_SET_PARAMETER = 38,
    ACTION_RESET_PARAMETER = 39,
    ACTION_POST_EVENT = 41,
} action_type;

/* What an action needs to know of all the others. Each table holds lists. */
typedef struct action_index {
    conversion *job;
    GHashTable *players;   /* for an object: the events that play it or anything below it */
    GHashTable *targeters; /* for an object: the events that play that very one */
    GHashTable *stingers;  /* for a trigger: its stingers */
    GHashTable *snapshots; /* for a kind of change, and for that on one bus: their names */
} action_index;

/* One action, on its way to becoming commands. */
typedef struct action_call {
    const action_index *index;
    const element *event;
    const element *action;
    const element *target; /* or NULL */
    int type;
    bool comes_before_play; /* so it must spare the play that gives it */
    tree_node *deeds;       /* takes the commands */
} action_call;

/* Appends a command, and the options that the action's scope and its fade call for. */
void add_command(const action_call *call, bool takes_object, bool takes_fade, const char *format,
                 ...) G_GNUC_PRINTF(4, 5);

/* Appends `verb` for each event that the action reaches. */
void command_targets(const action_call *call, const char *verb, const char *options,
                     bool takes_fade);

void convert_action(const action_call *call);

/* mix_actions.c. Each action is shown to the first before any is converted. The second returns
 * false for one that is no change to the mix. */
void index_mix_action(const action_call *call);
bool convert_mix_action(const action_call *call);

#endif
