/* What the files of the profiler share. */
#ifndef EAR_ENGINE_PROFILE_STATE_H
#define EAR_ENGINE_PROFILE_STATE_H

#include "engine/profile/profile.h"
#include "engine/profile/text.h"
#include "engine/state.h"
#include "playback/profile.h"

#define EAR_LOG_ENTRIES 4096U

/* A notice, or several that are alike. */
typedef struct ear_log_entry {
    int64_t frame; /* of the last */
    ear_id unknown_id;
    const char *subject; /* an event, a group or SWITCH=VALUE; or NULL */
    const char *file;    /* or NULL */
    ear_cause cause;
    uint32_t count;
    uint8_t type;
    uint8_t reason;
    bool has_many_objects;
    ear_object_label object;
} ear_log_entry;

/* The newest entries. It never waits for a reader, and each reader keeps its own place. */
typedef struct ear_log {
    ear_log_entry *entries;
    uint64_t written;
    uint64_t sealed; /* those that may have been read, and so may not change */
    uint32_t tapped; /* how far into the ring of notices it has come */
} ear_log;

typedef enum ear_census_turn {
    EAR_CENSUS_IDLE,
    EAR_CENSUS_ASKED, /* it is the audio thread's */
    EAR_CENSUS_DONE,
} ear_census_turn;

struct ear_profile {
    ear_arena arena;
    ear_mutex *mutex; /* one look at a time. It is taken before any of the engine's */
    int64_t started_ns;
    size_t report_bytes;
    ear_log log; /* under the engine's mutex */

    ear_census census;
    int64_t census_frame;
    _Atomic int census_turn;

    /* The audio thread works until this frame, and a look takes what it has measured. */
    _Atomic int64_t watch_end_frame;
    _Atomic uint64_t load; /* nanoseconds of work, and above EAR_LOAD_TIME_BITS the frames pulled */
    _Atomic int64_t worst_step_ns;
};

#define EAR_LOAD_TIME_BITS 40

/* With the profile's mutex held. Each adds its lines to a report. */
void ear_profile_write_log(ear_engine *engine, ear_report_text *text, uint64_t next_entry);
void ear_profile_write_voices(ear_engine *engine, ear_report_text *text, uint32_t patience_ms);
void ear_profile_write_files(ear_engine *engine, ear_report_text *text, uint32_t next_file);

/* With the engine's mutex held. */
static inline uint64_t ear_profile_budget_bytes(const ear_engine *engine) {
    uint64_t bytes = engine->config.memory_bytes;
    return bytes != EAR_FROM_PROJECT ? bytes : engine->bank.settings->memory_bytes;
}

/* That of the first bank, which a reload does not change. */
static inline uint32_t ear_profile_instance_limit(const ear_engine *engine) {
    return engine->mailbox.play_slots - engine->config.commands;
}

#endif
