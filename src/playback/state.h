/* What the files of playback share. */
#ifndef EAR_PLAYBACK_STATE_H
#define EAR_PLAYBACK_STATE_H

#include "playback/commands/deeds.h"
#include "playback/commands/inbox.h"
#include "playback/journal.h"
#include "playback/life.h"
#include "playback/media/loads.h"
#include "playback/mix/grants.h"
#include "playback/mix/mixing.h"
#include "playback/mix/space.h"
#include "playback/music/scores.h"
#include "playback/objects.h"
#include "playback/playback.h"
#include "playback/reload.h"
#include "playback/tree/bookmarks.h"

/* What a handle's slot leads to. Commands may come before a play that waits for its frame. */
typedef struct ear_play_slot {
    uint32_t generation;
    uint32_t play; /* or EAR_NONE */
    uint32_t early_pauses;
    bool is_stopped_early;
} ear_play_slot;

/* The mixers of earlier banks, which still ring. */
typedef struct ear_retired {
    ear_playback *parts[EAR_MOST_RETIRED]; /* by edition, round and round */
    _Atomic uint64_t first_edition;
    uint32_t count;
    int64_t carry_end_frame; /* until which their media stays pinned, or 0 */
    float sum[2][EAR_STEP_FRAMES];
} ear_retired;

struct ear_playback {
    const ear_bank *bank;
    const ear_config *config;
    ear_mailbox *mailbox;
    ear_mixer *mixer;
    ear_inbox inbox;
    ear_pins pins;
    ear_loads loads;
    ear_objects objects;
    ear_space space;
    ear_mixing mixing;
    ear_grants grants;
    ear_deeds deeds;
    ear_memo choices;
    ear_memo last_plays;     /* of each event with a cooldown, on each object */
    ear_memo finishes;       /* of open cues */
    ear_bank_node loop_node; /* goes round an event for `play EVENT loop` */

    int64_t frame;
    int64_t step_end_frame;
    int64_t ramps_end_frame; /* of the last stop, whose media is pinned until then */
    uint64_t seed;
    uint64_t plays_so_far;

    ear_play_slot *slots;
    ear_play_state *plays;
    ear_pool play_pool;
    ear_heap plays_by_frame;
    ear_link *object_links;
    ear_set all_plays;
    ear_set waiting_plays; /* for media */
    ear_set reading_plays; /* that follow switches or parameters */
    ear_set music_plays;
    ear_set placed_plays; /* under a limit */
    ear_set held_plays;   /* queued or outranked */
    ear_worklist deferred_plays;
    ear_worklist unsent_clocks;

    ear_run *runs;
    ear_pool run_pool;
    uint32_t runs_per_play; /* that the pool has been sized for */
    ear_sound *sounds;
    ear_pool sound_pool;
    ear_link *sound_links;
    ear_read_ahead *streams;
    ear_pool stream_pool;
    ear_score *scores;
    ear_pool score_pool;
    ear_link *score_links;
    ear_cue_list *cue_lists; /* of each timeline */
    ear_bookmarks bookmarks;
    ear_bookmark restored_bookmark;

    uint32_t *bus_pauses;
    uint32_t paused_buses;

    ear_retired retired;
    ear_journal *journal; /* or NULL */
    uint32_t advances;    /* so far in this step */

    bool is_reporting;
    uint32_t report_file;
    uint32_t report_play;
};

/* Stamps a notice with the frame, and writes it unless the game has let the ring fill. */
void ear_playback_tell(ear_playback *playback, ear_notice_record notice);

/* Likewise for a notice that frees a slot, for which there is always room. */
void ear_playback_tell_last(ear_playback *playback, ear_notice_record notice);

void ear_playback_tell_of_missing_effects(ear_playback *playback);

/* Stamps an input, and writes it in the journal if there is one. */
void ear_playback_note(ear_playback *playback, ear_input input);

static inline bool ear_is_game_handle(const ear_playback *playback, ear_instance instance) {
    return ear_slot_of(instance.bits) < playback->mailbox->play_slots;
}

/* How many more plays `instances` allows. Those that only act can take it below 0. */
static inline int64_t ear_free_instances(const ear_playback *playback) {
    return (int64_t)playback->play_pool.capacity - EAR_SPARE_PLAYS -
           ear_pool_used(&playback->play_pool);
}

static inline uint32_t ear_play_index(const ear_playback *playback, const ear_play_state *play) {
    return (uint32_t)(play - playback->plays);
}

static inline uint32_t ear_sound_index(const ear_playback *playback, const ear_sound *sound) {
    return (uint32_t)(sound - playback->sounds);
}

static inline const ear_bank_extra *ear_extra_of(const ear_bank *bank, const ear_bank_node *node) {
    return &bank->extras[node->extra];
}

static inline float ear_bus_loudness(const ear_playback *playback, const ear_sound *sound) {
    return playback->mixing.buses[sound->run->bus].loudness;
}

/* Asks for a pass at the start of the next step, for something that changes all the time. */
static inline void ear_pass_due_next_step(ear_pass *pass) {
    ear_pass_due(pass, pass->time + pass->playback->step_end_frame - pass->playback->frame);
}

#define EAR_FOR_EACH_SOUND(index, playback, play)                                                  \
    EAR_FOR_EACH(index, &(play)->sounds, (playback)->sound_links)

#define EAR_FOR_EACH_SCORE(index, playback, play)                                                  \
    EAR_FOR_EACH(index, &(play)->scores, (playback)->score_links)

#endif
