/* What is playing and why, for the profiler. Nothing here changes playback. */
#ifndef EAR_PLAYBACK_PROFILE_H
#define EAR_PLAYBACK_PROFILE_H

#include "playback/playback.h"

struct ear_play_state;

/* What stands behind a reason. Like all text of a bank, the name outlives a reload.
 *
 *   limit, stolen    the bus, or NULL for the event; its count; whether that is for each object
 *   no_case          SWITCH=VALUE, or the switch alone if it has no value
 *   inaudible        a bus that is turned off; or the distance in centimetres, if out of range
 *   late, cooldown   that setting of the event, in milliseconds
 *   voices           that setting of the project */
typedef struct ear_cause {
    const char *name;
    int64_t amount;
    bool is_per_object;
} ear_cause;

/* What only the play knows of a cause, as one number, which a notice carries in its `index`. */
uint32_t ear_play_clue(const ear_playback *playback, const struct ear_play_state *play,
                       ear_reason reason);

/* The clue for a switch node that has no case for a value, which may be EAR_NONE. */
static inline uint32_t ear_no_case_clue(const ear_bank *bank, const ear_bank_node *node,
                                        uint32_t value) {
    return value != EAR_NONE ? value : bank->header->values.count + node->subject;
}

/* Any thread. The event may be EAR_NONE. */
ear_cause ear_cause_of(const ear_bank *bank, uint32_t event, ear_reason reason, uint32_t clue);

typedef enum ear_row_state {
    EAR_ROW_REAL,
    EAR_ROW_FADING,  /* real, and on its way out */
    EAR_ROW_MUTED,   /* real, but the bus that the cause names is all but off */
    EAR_ROW_VIRTUAL, /* for the reason */
    EAR_ROW_STARVED, /* it keeps time without its media, for the reason */
    EAR_ROW_PAUSED,  /* with the bus that the cause names, if any */
    EAR_ROW_QUEUED,  /* for a place under the limit that the cause names */
    EAR_ROW_LOADING, /* its clock waits for its media */
    EAR_ROW_SYNCING, /* it waits for a beat or a bar */
    EAR_ROW_RESTING, /* no sound is due, as in a delay; or for the reason */
    EAR_ROW_STATE_COUNT
} ear_row_state;

/* A sound that is due, or a play that has none. */
typedef struct ear_census_row {
    ear_instance instance;
    ear_object object;
    const char *event;
    const char *file; /* or the name of a game's own source, or NULL */
    const char *bus;
    ear_cause cause;
    float gain; /* to the output, without fades, ducks and effects */
    float distance_m;
    float far_m; /* 0 unless it is 3D */
    uint8_t priority;
    uint8_t state;
    uint8_t reason;
} ear_census_row;

/* Zero the counts to begin one. */
typedef struct ear_census {
    ear_census_row *rows;
    uint32_t capacity;
    uint32_t count;
    uint32_t left_out; /* rows for which there was no room */
    uint32_t next_play;
} ear_census;

/* Audio thread, between steps. Adds a few hundred rows at most, and returns true when all are in.
 */
bool ear_census_continue(ear_census *census, const ear_playback *playback);

#endif
