/* A bank's records of tempos, cues and transitions. */
#ifndef EAR_BANK_LAYOUT_MUSIC_H
#define EAR_BANK_LAYOUT_MUSIC_H

#include "bank/layout_values.h"

/* Times are from the start of its node's audio, at the node's own speed. The first is bar 1,
 * beat 1. A change of meter begins a new bar; a change of tempo alone may come anywhere. */
typedef struct ear_bank_tempo {
    ear_ticks at_ticks;
    double beat_frames; /* one of the meter's lower number */
    double beat;        /* how many have passed at `at_ticks` */
    uint32_t beats_per_bar;
    uint32_t bar;      /* from 0: the bar that this meter began with */
    uint32_t bar_beat; /* from 0: the beat that it began on */
    uint32_t beat_unit;
} ear_bank_tempo;

#define EAR_OPEN_CUE (-1)

/* Sorted by time, then by index. */
typedef struct ear_bank_cue {
    ear_ticks at_ticks;
    ear_ticks length_ticks; /* 0 for none, or EAR_OPEN_CUE */
    ear_ticks
        reach_ticks; /* the latest end of it and those before it; EAR_NEVER once one is open */
    uint32_t index;  /* in the file */
    uint32_t key;
    uint32_t data;
    uint32_t reserved;
} ear_bank_cue;

static inline ear_ticks ear_cue_end_ticks(const ear_bank_cue *cue) {
    return cue->length_ticks == EAR_OPEN_CUE ? EAR_NEVER : cue->at_ticks + cue->length_ticks;
}

/* A node with a tempo and no timeline file has one all the same, with its first beat at the end of
 * its pickup. Only the node that keeps the beat has tempos, so that no beat is given twice. */
typedef struct ear_bank_timeline {
    uint32_t path; /* of its file, or EAR_NONE */
    uint32_t reserved;
    ear_span tempos;
    ear_span cues;
    ear_span ends; /* in `indices`: the places within `cues` of those with a length, by their end */
    ear_ticks lead_ticks; /* 0 for no `cue_soon` */
} ear_bank_timeline;

typedef enum ear_entry {
    EAR_ENTRY_START,
    EAR_ENTRY_SAME,
    EAR_ENTRY_RESUME,
} ear_entry;

/* For `from` and `to`: any value that the `other` case takes. */
#define EAR_OTHER_VALUE (EAR_NONE - 1)

/* Only a transition has it: the end of the item that is playing. */
#define EAR_SYNC_ITEM ((ear_sync)(EAR_SYNC_BAR + 1))

typedef struct ear_bank_transition {
    uint32_t from; /* a value, EAR_OTHER_VALUE, or EAR_NONE for any */
    uint32_t to;
    uint32_t via; /* a node that comes before the switch's own, or EAR_NONE */
    uint8_t sync; /* an ear_sync or EAR_SYNC_ITEM, never EAR_SYNC_DEFAULT */
    uint8_t entry;
    uint16_t shape; /* an ear_shape */
    ear_ticks fade_out_ticks;
    ear_ticks fade_in_ticks;
} ear_bank_transition;

#endif
