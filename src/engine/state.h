/* What the files of the engine share. */
#ifndef EAR_ENGINE_STATE_H
#define EAR_ENGINE_STATE_H

#include "base/queue.h"
#include "dsp/output.h"
#include "engine/clock/calibration.h"
#include "engine/clock/clock.h"
#include "engine/commands/mirror.h"
#include "engine/commands/positions.h"
#include "engine/handles.h"
#include "engine/live/capture.h"
#include "engine/live/reload.h"
#include "engine/object_names.h"
#include "engine/profile/profile.h"
#include "engine/save/saves.h"
#include "loader/loader.h"
#include "platform/device.h"
#include "platform/thread.h"
#include "playback/playback.h"
#include "text/slice.h"

#include <earshot/earshot.h>

/* A notice whose texts have been looked up, so that it outlives its bank. */
typedef struct ear_queued_notice {
    ear_notice_record record;
    const char *name; /* of its reference */
    const char *file;
    const char *texts[2]; /* a cue's key and data, or what its `amount` names */
} ear_queued_notice;

/* A part from a later layer, which the engine closes before anything else. */
typedef struct ear_attachment {
    void *user;
    void (*close)(void *user);
} ear_attachment;

struct ear_engine {
    /* These do not change after ear_create. */
    ear_arena arena;
    ear_config config;
    bool is_replay; /* a capture plays the parts of the game and the loader */
    ear_capture *capture;
    ear_playback *playback;
    ear_output_stage *output;
    ear_thread *loader_thread;
    ear_device *device;

    ear_mailbox mailbox;
    _Atomic bool is_closing;
    _Atomic(ear_profile *) profile; /* NULL until it is started */

    ear_reloading reloading;

    /* Held to work the loader, and offline to play the audio thread's part. A reload takes it after
     * its own mutex and before the callers', and may then change `world`. */
    ear_mutex *turn_mutex;
    ear_world *world;

    /* The callers' side, under this mutex. */
    ear_mutex *mutex;
    ear_bank bank; /* the world's */
    ear_handles plays;
    ear_handles objects;
    ear_object_names object_names;
    ear_queue commands;        /* that have not gone into the ring */
    size_t sealed_commands;    /* those at its front that ear_update has sent */
    uint64_t flushed_commands; /* that have gone into the ring */
    int64_t later_commands;    /* sent so far */
    ear_queue notices;         /* out of the ring, and not yet polled */
    uint64_t dropped_notices;
    ear_positions positions;
    ear_mirror mirror;
    ear_saves saves;
    ear_message command_error;
    ear_calibration calibration;
    ear_clock clock;
    ear_attachment link;
};

typedef enum ear_engine_kind {
    EAR_ENGINE_WHOLE,
    EAR_ENGINE_REPLAY, /* offline, and it loads nothing by itself */
    /* No playback, loading or threads. Its owner carries the mailbox to a playback elsewhere, and
     * asks there for meters, and about media. */
    EAR_ENGINE_CALLERS_SIDE,
} ear_engine_kind;

/* ear_create. */
ear_result ear_engine_create(const ear_config *config, ear_engine_kind kind, ear_engine **engine);

/* The audio thread's entry, for a device or a host. `user` is the engine. */
void ear_engine_pull(void *user, float *stereo, size_t frames);

/* ear_close_link. */
void ear_engine_close_link(ear_engine *engine);

/* The rest need the mutex held. */

/* ear_send. */
ear_result ear_engine_send(ear_engine *engine, const ear_command_data *command,
                           ear_instance *started);

/* ear_restore, on the command's frame. */
ear_result ear_engine_restore(ear_engine *engine, const ear_command_data *command);

/* These two add what has been resolved to the batch, and fail with EAR_ERROR_FULL or _MEMORY. The
 * second adds all or nothing, and is for commands that need no handle and name no object. */
ear_result ear_engine_enqueue(ear_engine *engine, ear_command_record *record);
ear_result ear_engine_enqueue_all(ear_engine *engine, const ear_queue *records, int64_t frame);

/* Moves sent commands into the ring, a whole batch at a time if a batch can fit at all. */
void ear_engine_flush_commands(ear_engine *engine);

/* Empties the ring of notices, and frees the slots that they name. Those that there is no memory to
 * queue wait in the ring; the second drops the oldest instead. */
void ear_engine_collect_notices(ear_engine *engine);
void ear_engine_collect_all_notices(ear_engine *engine);

/* As far as the notices collected so far tell. */
bool ear_engine_is_playing(const ear_engine *engine, ear_instance play);

/* Empties the ring of echoes into the mirror. */
void ear_engine_collect_echoes(ear_engine *engine);

ear_queued_notice ear_engine_notice_with_texts(const ear_engine *engine,
                                               const ear_notice_record *record);

/* For a notice that does not come through the ring. */
void ear_engine_queue_notice(ear_engine *engine, const ear_notice_record *notice);

/* Takes the oldest from the queue, which is not empty. */
void ear_engine_take_notice(ear_engine *engine, ear_notice *notice);

/* ear_named_object. A handle of 0 means failure. */
ear_object ear_engine_named_object(ear_engine *engine, ear_slice text);

/* Takes the mutex itself. Only while no other thread works playback or the loader. */
void ear_engine_settle(ear_engine *engine);

#endif
