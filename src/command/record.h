/* Commands and notices as they cross between threads: checked, with indices for names. */
#ifndef EAR_COMMAND_RECORD_H
#define EAR_COMMAND_RECORD_H

#include "base/clock.h"
#include "base/maths.h"

#include <earshot/commands.h>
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

#define EAR_NO_FADE (-1)

typedef struct ear_command_record {
    ear_command_type type;
    ear_sync sync;
    int64_t frame;
    uint32_t subject; /* an event, a switch or a reference, by type; or EAR_NONE */
    uint32_t value;
    uint32_t bus;
    bool loop;
    bool is_for_later; /* it counts against ear_config.commands until it falls due */
    ear_id label;
    ear_instance instance;
    ear_object object;
    ear_ticks time_ticks;
    int64_t fade_frames; /* or EAR_NO_FADE */
    float volume_db;
    float pitch_st;
} ear_command_record;

/* Not for the game: nothing uses the object's slot any more. */
#define EAR_NOTICE_OBJECT_GONE EAR_NOTICE_TYPE_COUNT

typedef struct ear_notice_record {
    int64_t frame;
    ear_instance instance;
    ear_object object;
    ear_id label;
    uint64_t amount;    /* bytes; for an event that the bank lacks, its id */
    uint32_t reference; /* an event, a value or a group; or EAR_NONE */
    uint32_t file;      /* or EAR_NONE */
    uint32_t real_voices;
    uint32_t virtual_voices;
    ear_notice_type type;
    ear_reason reason;
    bool is_about_play;
} ear_notice_record;

static inline ear_notice_record ear_blank_notice(ear_notice_type type, ear_reason reason) {
    return (ear_notice_record){.type = type,
                               .reason = reason,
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
