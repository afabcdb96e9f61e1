/* One play of an event: a tree of runs, with a sound at each file.
 *
 * A play has a clock of its own, `time`, which stands still while it is paused or waits for media.
 * It sleeps until something falls due or changes. Each time it wakes, the whole tree is timed
 * afresh, so there is no schedule to keep in step with pauses, seeks and releases. */
#ifndef EAR_PLAYBACK_PLAY_H
#define EAR_PLAYBACK_PLAY_H

#include "base/list.h"
#include "command/record.h"
#include "media/read_ahead.h"
#include "mixer/mixer.h"
#include "playback/choices.h"

typedef struct ear_playback ear_playback;
typedef struct ear_play_state ear_play_state;
typedef struct ear_sound ear_sound;

/* A node that is playing, or is planned to. */
typedef struct ear_run {
    const ear_bank_node *node;
    struct ear_run *parent;
    struct ear_run *children;
    struct ear_run *next;
    ear_sound *sound; /* a file's */
    uint64_t seed;
    ear_ticks start;   /* after its delay */
    ear_ticks reached; /* the end of the children that are over */
    ear_pick pick;
    uint32_t ordinal; /* among its parent's children */
    uint32_t made;    /* children so far */
    uint32_t bus;
    float volume_db; /* these two are summed from the root */
    float pitch_st;
    bool has_arrived; /* its turn has come, so its choice stands */
    bool fades_in;    /* it, or a run above it, has a `fade_in` */
} ear_run;

typedef enum ear_claim {
    EAR_CLAIM_NONE,      /* not begun, or paused */
    EAR_CLAIM_INAUDIBLE, /* virtual, and wants no voice */
    EAR_CLAIM_WAITING,   /* virtual, for lack of a voice */
    EAR_CLAIM_GRANTED,
} ear_claim;

/* A file that is playing, or is planned to. It keeps time whether or not it has a voice. */
struct ear_sound {
    ear_play_state *play;
    ear_run *run;
    ear_voice *voice;
    ear_read_ahead *pages; /* a stream's, unless it is virtual */
    ear_cursor cursor;
    int64_t cursor_time;
    int64_t voiced_frame; /* when it got its voice */
    ear_ticks end;
    ear_ramp fade; /* the play's own fade in, or its stop */
    float gain;
    ear_claim claim;
    ear_reason told_lack; /* why it has no media, if the game knows */
    bool resamples;
    bool repeats;
    bool is_joined; /* it begins where another file ends */
    bool leads_on;  /* another file begins where it ends */
    bool has_begun;
    bool is_announced;
    bool is_carried_over; /* it was playing before a seek */
    bool is_pinned;
};

/* A seek plays the tree again from the start, and takes these choices again. */
#define EAR_KEPT_CHOICES 8

typedef struct ear_kept_choice {
    uint32_t run_key;
    uint32_t link;
} ear_kept_choice;

struct ear_play_state {
    ear_command_record command;
    uint64_t seed;
    ear_run *root; /* NULL once only ramp-outs are left */
    ear_list sounds;

    int64_t time;              /* in frames, as of `frame` */
    int64_t frame;             /* on the engine's clock */
    int64_t waited_frames;     /* for the media that it now waits for */
    int64_t ramp_in_frame;     /* when it last came back in mid-sound */
    int64_t silent_frame;      /* when its ramp-outs are over */
    int64_t stop_time;         /* or EAR_NEVER */
    int64_t named_stop_frames; /* or EAR_NO_FADE */
    int64_t release_time;      /* of a release that was put off, or EAR_NEVER */
    ear_ramp fade;             /* for sounds that are yet to be planned */

    uint32_t pauses;
    uint32_t upcoming_runs;
    ear_sync release;
    ear_reason ending;
    bool is_paused;
    bool is_stalled;
    bool is_waiting; /* it is woken when media arrives */
    bool has_asked;  /* the loader has had its chance at this frame */
    bool has_sounded;
    bool has_told_skip;
    bool may_not_end;
    bool is_looping; /* may_not_end, and not paused */

    uint32_t kept_count;
    ear_kept_choice kept[EAR_KEPT_CHOICES];
};

/* One waking of a play. */
typedef struct ear_pass {
    ear_playback *playback;
    ear_play_state *play;
    int64_t time;
    int64_t next_time;
    uint32_t work_left;
    ear_reason left_out; /* why a part that is due cannot play */
    bool awaits_media;
} ear_pass;

/* Asks for the play to wake at a time, if that is still to come. */
static inline void ear_pass_due(ear_pass *pass, int64_t time) {
    if (time > pass->time && time < pass->next_time) {
        pass->next_time = time;
    }
}

static inline int64_t ear_sound_begin_time(const ear_sound *sound) {
    return ear_nearest_frame(sound->run->start);
}

static inline bool ear_play_is_stopping(const ear_play_state *play) {
    return play->stop_time != EAR_NEVER;
}

/* Starts a play, or refuses it. */
void ear_play_start(ear_playback *playback, const ear_command_record *command);

/* Does all that has fallen due for a play. It may end it. */
void ear_play_wake(ear_playback *playback, ear_play_state *play);

/* Brings its clock up to the engine's, and returns it. */
int64_t ear_play_time(const ear_playback *playback, ear_play_state *play);

/* Has it wake at the current frame, before any further command. */
void ear_play_rouse(ear_playback *playback, ear_play_state *play);

/* Ramps out what sounds, drops the tree, and ends it when it is silent. */
void ear_play_end(ear_playback *playback, ear_play_state *play, ear_reason reason);

/* Gives a notice about it. `file` may be EAR_NONE. */
void ear_play_tell(ear_playback *playback, const ear_play_state *play, ear_notice_type type,
                   ear_reason reason, uint32_t file);

#endif
