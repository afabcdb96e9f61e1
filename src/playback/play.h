/* One play of an event: a tree of runs, with a sound at each file.
 *
 * A play has a clock of its own, `time`, which stands still while it is paused or waits, and whose
 * 0 is its first downbeat. It sleeps until something falls due or changes. Each time it wakes, the
 * whole tree is timed afresh, so there is no schedule to keep in step with pauses, seeks, releases
 * and changes of speed. */
#ifndef EAR_PLAYBACK_PLAY_H
#define EAR_PLAYBACK_PLAY_H

#include "base/list.h"
#include "command/record.h"
#include "media/read_ahead.h"
#include "mixer/mixer.h"
#include "playback/mix/shapes.h"
#include "playback/tree/choices.h"

typedef struct ear_playback ear_playback;
typedef struct ear_play_state ear_play_state;
typedef struct ear_sound ear_sound;
typedef struct ear_score ear_score;

/* What a child is to a switch that follows its value. */
typedef enum ear_role {
    EAR_ROLE_CASE,
    EAR_ROLE_BRIDGE, /* a `via` */
    EAR_ROLE_LEAVING,
    EAR_ROLE_SCOUT, /* it is never heard: it fetches the media of a case that is to come */
} ear_role;

/* A following switch's last change of case. */
typedef struct ear_handover {
    ear_ticks origin;    /* for `position: same`, the turn that the case would have had; or NEVER */
    int64_t firm_time;   /* until then it can be taken back */
    ear_ticks grid_end;  /* where the case ends, if the next change may come after that */
    ear_ticks grid_step; /* and its beat or bar there; or 0 */
    uint32_t rule;       /* EAR_NONE before the first */
    uint32_t old_link;
    uint32_t old_value;
    bool is_joined; /* what comes next begins where a file ends */
} ear_handover;

/* A node that is playing, or is planned to. */
typedef struct ear_run {
    const ear_bank_node *node;
    struct ear_run *parent;
    struct ear_run *children;
    struct ear_run *next;
    ear_sound *sound; /* a file's or a source's */
    ear_score *score; /* an item's, or that of a file with a timeline */
    uint64_t seed;
    ear_ticks turn;     /* its downbeat, after its delay */
    ear_ticks start;    /* of its audio: its turn, less an item's pickup */
    ear_ticks end;      /* as last planned */
    ear_ticks reached;  /* the end of the children that are over; a scatter's next turn */
    ear_ticks enter_at; /* these two are sync points of transitions, or EAR_NEVER */
    ear_ticks leave_at;
    ear_ticks fade_in_at; /* where its entry's fade begins */
    uint32_t entry;       /* the rules of those transitions, or EAR_NONE */
    uint32_t exit;
    ear_handover handover;
    ear_pick pick;
    uint32_t value;   /* that a following switch took its case for */
    uint32_t ordinal; /* among its parent's children */
    uint32_t made;    /* children so far */
    uint32_t bus;
    float volume_db; /* these two are summed from the root, without curves */
    float pitch_st;
    uint8_t role;
    bool has_arrived; /* its choice stands */
    bool is_timed;    /* so does its start */
    bool is_done;     /* a `do` has acted, or a following switch has made its case */
    bool is_shaped;   /* it, or a run above it, has curves, filters, a pan or a scatter */
    bool is_waiting;  /* a following switch is, for a value or for a sync point */
    bool is_scout;    /* it is one, or is below one */
} ear_run;

typedef enum ear_claim {
    EAR_CLAIM_NONE,    /* not begun, or paused */
    EAR_CLAIM_UNHEARD, /* virtual, and wants no voice */
    EAR_CLAIM_WAITING, /* virtual, for lack of a voice */
    EAR_CLAIM_GRANTED,
} ear_claim;

/* A file or a source that is playing, or is planned to. It keeps time with or without a voice. */
struct ear_sound {
    ear_play_state *play;
    ear_run *run;
    const ear_source_type *source; /* then its cursor has no clip */
    ear_voice *voice;
    ear_read_ahead *pages; /* a stream's, unless it is virtual */
    ear_cursor cursor;
    int64_t cursor_time;
    int64_t voiced_frame; /* when it got its voice */
    ear_fade fade;        /* the play's own fade in, or its stop */
    ear_tone tone;
    float gain; /* without curves or position */
    float pitch_st;
    float distance_m;
    uint32_t from_frame;
    uint8_t claim;
    uint8_t told_lack; /* the ear_reason why it has no media, if the game knows */
    bool is_audible;
    bool resamples;
    bool repeats;
    bool is_joined; /* it begins where another file ends */
    bool leads_on;  /* another file begins where it ends */
    bool has_begun;
    bool is_announced;
    bool is_carried_over; /* it was playing before a seek */
    bool is_muted;        /* it began when its play, or its case, was already being cut off */
    bool is_pinned;
};

/* A seek plays the tree again from the start, and takes these choices again. */
#define EAR_KEPT_CHOICES 8

typedef struct ear_kept_choice {
    uint32_t run_key;
    uint32_t link;
} ear_kept_choice;

#define EAR_MOST_OTHER_BUSES 7

/* Where a play stands with the limits of its event and its buses. */
typedef enum ear_standing {
    EAR_STANDING_UNDECIDED,
    EAR_STANDING_FREE, /* it takes no place: it has no limit, or is stopping */
    EAR_STANDING_PLACED,
    EAR_STANDING_QUEUED,
    EAR_STANDING_OUTRANKED, /* a loop with no place, and so virtual */
} ear_standing;

struct ear_play_state {
    ear_command_record command;
    const ear_bank_event *event;
    uint64_t number; /* a later play has a higher one */
    ear_run *root;   /* NULL once only ramp-outs are left */
    ear_list sounds;
    ear_list scores;
    ear_list bookmarks;

    int64_t time;           /* in frames, as of `frame` */
    int64_t frame;          /* on the engine's clock */
    int64_t lead_in_frames; /* its first pickup */
    int64_t first_time;     /* the time that it starts from */
    int64_t grid_frame;     /* when a synced play does */
    int64_t waited_frames;  /* for its place, or for the media that it now waits for */
    int64_t queue_frames;   /* how long it may wait for its place */
    int64_t doppler_frame;
    int64_t ramp_in_frame;     /* when it last came back in mid-sound */
    int64_t silent_frame;      /* when its ramp-outs are over */
    int64_t planned_time;      /* where its joined items run out of plan, or EAR_NEVER */
    int64_t stop_time;         /* or EAR_NEVER */
    int64_t named_stop_frames; /* or EAR_NO_FADE */
    int64_t release_time;      /* of a release that was put off, or EAR_NEVER */
    int64_t after_beat_frame;  /* the one after its last beat; 0 after a seek */
    ear_fade fade;             /* for sounds that are yet to be planned */
    ear_clock_record clock;    /* as the game last had it */

    uint64_t parameters_read; /* a bit for each, round and round */
    float doppler_st;
    uint32_t limiting_bus; /* whose limit it last ran into, or EAR_NONE for its event's */
    uint32_t no_case_clue; /* like that, only for the profiler */
    float tried_loudness;  /* when it last looked for a place as an outranked loop */
    float last_volume_db;  /* of the sound that began last */
    uint32_t bus; /* on which it counts, as it does on the limited buses of its other parts */
    uint16_t other_buses[EAR_MOST_OTHER_BUSES];
    uint16_t other_bus_count;
    uint32_t missing_source; /* the name of one that the game did not give */
    uint32_t pauses;
    uint32_t upcoming_runs;
    uint32_t scores_made;
    uint8_t priority;
    uint8_t release; /* an ear_sync */
    uint8_t ending;  /* an ear_reason */
    uint8_t unheard; /* the ear_reason of its last `virtual`, until `real` */
    uint8_t standing;
    bool has_resumed; /* since it last looked for a place */
    bool is_victim;   /* while another play looks for its places */
    bool is_music;    /* `music` asked for it */
    bool is_synced;
    bool awaits_grid;
    bool is_spatial;     /* its sound depends on where things are */
    bool bends_in_space; /* and so does its pitch */
    bool is_far_off;     /* it is sounding out of range, and keeps no time for anything else */
    bool is_paused;
    bool is_stalled;
    bool has_asked;      /* the loader has had its chance at this frame */
    bool has_new_values; /* a switch has been set since it last woke */
    bool needs_waking;   /* after this frame's commands; otherwise it has only moved */
    bool follows_switches;
    bool has_sought;     /* since the game was last given its clock */
    bool needs_new_tree; /* during a reload */
    bool has_sounded;
    bool has_acted; /* a `do` of it has */
    bool has_told_skip;
    bool has_room_for_end; /* in the ring of notices, though its handle is playback's own */
    bool may_not_end;
    bool is_changing; /* a following switch has a change of case to come */
    bool is_looping;  /* may_not_end, and neither paused nor changing */

    uint32_t kept_count;
    ear_kept_choice kept[EAR_KEPT_CHOICES];
};

#define EAR_MOST_DEEDS_PER_PASS 8

/* What holds for the part of the tree that is being planned. */
typedef struct ear_branch {
    ear_ticks leave_at; /* or EAR_NEVER */
    bool rings_out;     /* nothing new begins in it from then on */
    bool is_frozen;     /* its switches do not follow */
} ear_branch;

/* One waking of a play. */
typedef struct ear_pass {
    ear_playback *playback;
    ear_play_state *play;
    int64_t time;
    int64_t next_time;
    int64_t horizon_frames;
    uint32_t work_left;
    ear_reason left_out; /* why a part that is due cannot play */
    bool awaits_media;
    bool wants_another; /* pass, on this same frame */
    bool follows_switches;
    bool is_changing;
    bool awaits_deeds; /* it goes on once they are done */
    ear_branch branch;
    uint32_t deed_count;
    ear_run *deeds[EAR_MOST_DEEDS_PER_PASS]; /* each `do` that is due */
} ear_pass;

ear_pass ear_pass_begin(ear_playback *playback, ear_play_state *play, int64_t time);

/* A pass from before any pickup into that turn is due, which plans as far as one at the turn. */
ear_pass ear_pass_before(ear_playback *playback, ear_play_state *play, ear_ticks turn);

/* Asks for the play to wake at a time, if that is still to come. */
static inline void ear_pass_due(ear_pass *pass, int64_t time) {
    if (time > pass->time && time < pass->next_time) {
        pass->next_time = time;
    }
}

static inline bool ear_pass_has_reached(const ear_pass *pass, ear_ticks at) {
    return ear_nearest_frame(at) <= pass->time;
}

static inline int64_t ear_sound_begin_time(const ear_sound *sound) {
    return ear_nearest_frame(sound->run->start);
}

static inline bool ear_sound_is_due(const ear_sound *sound) {
    return sound->has_begun && !sound->run->is_scout;
}

static inline bool ear_sound_wants_voice(const ear_sound *sound) {
    return sound->is_audible && sound->play->standing != EAR_STANDING_OUTRANKED;
}

static inline bool ear_play_is_stopping(const ear_play_state *play) {
    return play->stop_time != EAR_NEVER;
}

/* Does all that has fallen due for a play. It may end it. */
void ear_play_wake(ear_playback *playback, ear_play_state *play);

#endif
