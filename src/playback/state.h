/* What the files of playback share. */
#ifndef EAR_PLAYBACK_STATE_H
#define EAR_PLAYBACK_STATE_H

#include "base/heap.h"
#include "playback/grants.h"
#include "playback/loads.h"
#include "playback/objects.h"
#include "playback/play.h"
#include "playback/playback.h"

/* What a handle's slot leads to. Commands may come before a play that waits for its frame. */
typedef struct ear_play_slot {
    uint32_t generation;
    uint32_t play; /* or EAR_NONE */
    uint32_t early_pauses;
    bool is_stopped_early;
} ear_play_slot;

struct ear_playback {
    const ear_bank *bank;
    ear_mailbox *mailbox;
    ear_mixer *mixer;
    ear_pins pins;
    ear_loads loads;
    ear_objects objects;
    ear_choices choices;
    ear_grants grants;
    ear_bank_node loop_node; /* goes round an event for `play EVENT loop` */

    int64_t frame;
    int64_t step_end_frame;
    uint64_t seed;
    uint64_t plays_so_far;

    ear_command_record *commands;
    ear_pool command_pool;
    ear_heap commands_by_frame;

    ear_play_slot *slots;
    ear_play_state *plays;
    ear_pool play_pool;
    ear_heap plays_by_frame;
    ear_list all_plays;
    ear_link *all_links;
    ear_list waiting_plays;
    ear_link *waiting_links;
    ear_link *object_links;

    ear_run *runs;
    ear_pool run_pool;
    ear_sound *sounds;
    ear_pool sound_pool;
    ear_link *sound_links;
    ear_read_ahead *streams;
    ear_pool stream_pool;

    uint32_t *bus_pauses;
    uint32_t paused_buses;

    bool is_reporting;
    uint32_t report_file;
    uint32_t report_play;
};

/* Stamps a notice with the frame, and writes it unless the game has let the ring fill. */
void ear_playback_tell(ear_playback *playback, ear_notice_record notice);

/* Likewise for a notice that frees a slot, for which there is always room. */
void ear_playback_tell_last(ear_playback *playback, ear_notice_record notice);

static inline uint32_t ear_play_index(const ear_playback *playback, const ear_play_state *play) {
    return (uint32_t)(play - playback->plays);
}

static inline uint32_t ear_sound_index(const ear_playback *playback, const ear_sound *sound) {
    return (uint32_t)(sound - playback->sounds);
}

#define EAR_FOR_EACH_SOUND(index, playback, play)                                                  \
    EAR_FOR_EACH(index, &(play)->sounds, (playback)->sound_links)

#endif
