/* Each timeline's cues as the game sees them: the bank's, and those that it has recorded. All of it
 * needs the mutex held. */
#ifndef EAR_ENGINE_CLOCK_CUES_H
#define EAR_ENGINE_CLOCK_CUES_H

#include "bank/map.h"
#include "base/queue.h"
#include "command/mailbox.h"

/* Never changed once it is made, since playback may be reading it. Its `ends` follow its cues. */
typedef struct ear_cue_copy {
    ear_cue_list list;
    ear_bank_cue cues[];
} ear_cue_copy;

typedef struct ear_keyed_cue {
    uint64_t key_hash;
    uint32_t place; /* in the list */
} ear_keyed_cue;

/* `latest` is the book's own while it is unsent, then a slot's, and then `playing`. */
typedef struct ear_cue_book {
    ear_cue_copy *latest;  /* NULL while the bank's cues are all there are */
    ear_cue_copy *playing; /* the last that playback has echoed */
    bool is_unsent;
    ear_keyed_cue *by_key; /* sorted by both fields; NULL until a search needs it */
    ear_instance recorder; /* the play that last added a cue */
} ear_cue_book;

typedef struct ear_cue_books {
    ear_cue_book *books; /* one for each timeline */
    uint32_t unsent_count;
    ear_cue_copy *sent[EAR_CUE_LIST_SLOTS];
} ear_cue_books;

ear_cue_list ear_cues_of(const ear_engine *engine, uint32_t timeline);

/* Adds the lists that have changed to the batch. Any that find no room go with a later one. */
void ear_cues_send(ear_engine *engine);

/* For each echo of EAR_RECORD_CUES. */
void ear_cues_echoed(ear_engine *engine, const ear_command_record *command);

/* For a reload. Recorded cues stay unless their timeline has changed, as when they were saved. */
void ear_cues_move(ear_engine *engine, const ear_bank_map *map, ear_cue_book *books);

/* Once playback has stopped, or has let go of the bank. */
void ear_cues_free(ear_engine *engine);

static inline double ear_seconds_of_ticks(ear_ticks ticks) {
    return (double)ticks / (double)(EAR_CLOCK_HZ * EAR_TICKS_PER_FRAME);
}

/* Quarter notes a minute. */
static inline double ear_bpm_of(const ear_bank_tempo *tempo) {
    return 240.0 * EAR_CLOCK_HZ / (tempo->beat_frames * tempo->beat_unit);
}

#endif
