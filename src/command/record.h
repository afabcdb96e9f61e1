/* Commands and notices as they cross between threads: checked, with indices for names. */
#ifndef EAR_COMMAND_RECORD_H
#define EAR_COMMAND_RECORD_H

#include "bank/layout.h"

#include <earshot/music.h>
#include <earshot/notices.h>

/* A handle is a slot and that slot's generation, which starts at 1. EAR_GLOBAL is slot 0. */
static inline uint64_t ear_handle(uint32_t slot, uint32_t generation) {
    return (uint64_t)generation << 32 | slot;
}

static inline uint32_t ear_slot_of(uint64_t handle) {
    return (uint32_t)handle;
}

static inline uint32_t ear_generation_of(uint64_t handle) {
    return (uint32_t)(handle >> 32);
}

/* What only the engine itself sends. */
enum {
    /* A step of the bookmark that the next restored `music` starts from: `value`. */
    EAR_RECORD_STEP = EAR_COMMAND_TYPE_COUNT,
    /* The timeline `subject` now has the mailbox's cue list `value`. A capture knows the list by
     * `time_ticks`. */
    EAR_RECORD_CUES,
    /* What is left of a command when a reload takes away what it names. */
    EAR_RECORD_NOTHING,
    EAR_RECORD_TYPE_COUNT
};

/* These follow those of bank/layout_events.h. */
enum {
    EAR_FLAG_VELOCITY = EAR_BANK_FLAGS + 1,
    /* It counts against ear_config.commands until it falls due. */
    EAR_FLAG_FOR_LATER = EAR_FLAG_VELOCITY << 1,
    /* It comes from a `do`, so its play has no slot on the game's side. */
    EAR_FLAG_OF_EVENT = EAR_FLAG_VELOCITY << 2,
    /* It comes from a save. A parameter does not glide, a stop means all `music`, and `music`
     * starts from the steps before it, `time_ticks` in. */
    EAR_FLAG_RESTORED = EAR_FLAG_VELOCITY << 3,
    /* Restored `music` is paused. */
    EAR_FLAG_PAUSED = EAR_FLAG_VELOCITY << 4,
};

/* A bookmark leads from an event's root down to what is playing. Each step is the place of a child
 * among its parent's links, or for a loop the round. It ends at the first node that is not a
 * sequence, a loop, a switch or a choice of one. */
#define EAR_MAX_BOOKMARK_STEPS 12

typedef struct ear_command_record {
    uint8_t type; /* an ear_command_type, or EAR_RECORD_... */
    uint8_t sync;
    uint8_t shape;
    uint16_t flags;
    uint32_t subject; /* an event, switch, parameter, snapshot or reference; or EAR_NONE */
    uint32_t value;   /* a switch's, a cue's index or the parts of a save; or EAR_NONE */
    uint32_t bus;
    int64_t frame;
    ear_object object;
    union {
        struct {
            ear_id label;
            ear_instance instance; /* also a signal's and a `music`'s: 0, so that playback mints */
            ear_ticks time_ticks;
            int64_t fade_frames; /* or EAR_NO_FADE */
            float volume_db;
            float pitch_st;
            float near_m;
            float far_m;
            float number;
        };
        struct {
            ear_vector position;
            ear_vector forward; /* these two have length 1, or 0 to leave them as they are */
            ear_vector up;
            ear_vector velocity;
        };
    };
} ear_command_record;

static inline ear_command_record ear_blank_command(unsigned type) {
    return (ear_command_record){.type = (uint8_t)type,
                                .frame = EAR_NOW,
                                .subject = EAR_NONE,
                                .value = EAR_NONE,
                                .bus = EAR_NONE,
                                .label = EAR_NO_ID,
                                .fade_frames = EAR_NO_FADE};
}

/* Not for the game: nothing uses the object's slot any more. */
#define EAR_NOTICE_OBJECT_GONE EAR_NOTICE_TYPE_COUNT

typedef struct ear_notice_record {
    int64_t frame;
    ear_instance instance;
    ear_object object;
    ear_id label;
    uint32_t reference; /* an event, a value or a group; or EAR_NONE */
    uint32_t file;      /* or EAR_NONE */
    uint8_t type;
    uint8_t reason;
    bool is_about_play;
    bool is_open;   /* a cue's */
    uint32_t index; /* a cue's, in its file; for a start, the node's in the bank */
    union {
        struct {
            /* Bytes; the records of a save; the id of an event that the bank lacks; or the name of
             * what is unregistered, in the bank's text. */
            uint64_t amount;
            uint32_t real_voices;
            uint32_t virtual_voices;
        };
        struct {
            uint32_t bar;
            uint32_t beat;
        };
        struct {
            int64_t due_frame;
            int64_t length_frames;
            uint32_t key; /* these two are as in ear_bank_cue */
            uint32_t data;
        };
    };
} ear_notice_record;

/* From `frame` on, until the next such record, a play's clocks run in straight lines. */
typedef struct ear_clock_record {
    int64_t frame;
    ear_instance instance;
    double play_frames; /* as `seek` counts */
    double song_frames; /* in its current item: as that item's timeline counts, or in its file */
    double speed;       /* of both; 0 while it is paused or waits */
    double loop_start_frames; /* a file's own loop, which song time goes round `laps` more times */
    double loop_end_frames;
    uint32_t laps;
    uint32_t timeline; /* that has the item's cues, or EAR_NONE */
    uint32_t grid;     /* the timeline that has its tempos, or EAR_NONE */
    ear_play_status status;
} ear_clock_record;

static inline ear_notice_record ear_blank_notice(ear_notice_type type, ear_reason reason) {
    return (ear_notice_record){.type = (uint8_t)type,
                               .reason = (uint8_t)reason,
                               .label = EAR_NO_ID,
                               .reference = EAR_NONE,
                               .file = EAR_NONE};
}

/* A notice about the play that a command asks for. */
static inline ear_notice_record ear_notice_about(const ear_command_record *play,
                                                 ear_notice_type type, ear_reason reason) {
    ear_notice_record notice = ear_blank_notice(type, reason);
    notice.is_about_play = true;
    notice.instance = play->instance;
    notice.object = play->object;
    notice.label = play->label;
    notice.reference = play->subject;
    return notice;
}

#endif
