/* What a game tells the engine. Commands collect in a batch until ear_update sends it, and apply in
 * order of frame, then in the order given.
 *
 * Each fails with EAR_ERROR_ARGUMENT, _UNKNOWN, _STALE, _FULL or _MEMORY. Only a play, or a command
 * for a later frame, can find the engine full. */
#ifndef EARSHOT_COMMANDS_H
#define EARSHOT_COMMANDS_H

#include <earshot/types.h>

typedef enum ear_command_type {
    EAR_COMMAND_PLAY,    /* name, object, label, volume_db, pitch_st, fade_s, time_s, loop */
    EAR_COMMAND_STOP,    /* a target, fade_s */
    EAR_COMMAND_PAUSE,   /* a target */
    EAR_COMMAND_RESUME,  /* a target */
    EAR_COMMAND_RELEASE, /* a target, sync */
    EAR_COMMAND_SEEK,    /* a target, time_s */
    EAR_COMMAND_SET,     /* name, value, object */
    EAR_COMMAND_UNSET,   /* name, object */
    EAR_COMMAND_REMOVE,  /* object */
    EAR_COMMAND_LOAD,    /* name, and value if name is a switch */
    EAR_COMMAND_UNLOAD,  /* likewise */
    EAR_COMMAND_REPORT,
    EAR_COMMAND_TYPE_COUNT
} ear_command_type;

typedef enum ear_sync {
    EAR_SYNC_DEFAULT,
    EAR_SYNC_NOW,
    EAR_SYNC_END, /* of this time round */
} ear_sync;

#define EAR_NOW (-1)
#define EAR_DEFAULT_FADE (-1.0)

/* Any command as plain data, to copy, queue or put on a game's own message bus. Start from
 * ear_default_command. The comments above say which fields each type reads.
 *
 * A target is the play `instance`, or the plays of the event `name` or with `label`, or those on
 * `bus`. `object` narrows it, or stands alone. */
typedef struct ear_command_data {
    ear_command_type type;
    ear_sync sync;
    int64_t frame; /* on the engine's clock, or EAR_NOW. A frame in the past means now */
    ear_id name;   /* an event, a switch or a group */
    ear_id value;  /* of a switch */
    ear_id label;  /* any id, by which later commands find the play: `as=` in text */
    ear_id bus;
    ear_instance instance;
    ear_object object;
    double time_s; /* where to start or seek to. Negative, for a play, is a count-in */
    double fade_s; /* or EAR_DEFAULT_FADE */
    float volume_db;
    float pitch_st;
    bool loop;
} ear_command_data;

/* A command for now, with every field at its default. Needs no engine, and cannot fail. */
EAR_API ear_command_data ear_default_command(ear_command_type type);

/* Adds any command to the batch. For a play, `started` gets its handle; it may be NULL. */
EAR_API ear_result ear_send(ear_engine *engine, const ear_command_data *command,
                            ear_instance *started);

/* Adds a command in the text form of scenes, such as "play click on=hero". An object exists once it
 * is named. On failure, ear_command_error says why. */
EAR_API ear_result ear_command(ear_engine *engine, const char *text);

/* Copies the reason for the last failure of ear_command into `text`, cut to fit `capacity`. */
EAR_API void ear_command_error(ear_engine *engine, char *text, size_t capacity);

/* A new object, which the caller ends with ear_remove_object. When ear_config.objects are alive it
 * returns a handle that is already stale, never EAR_GLOBAL. */
EAR_API ear_object ear_create_object(ear_engine *engine);

/* The object that text commands know by this name, made if need be. Fails as ear_create_object. */
EAR_API ear_object ear_named_object(ear_engine *engine, const char *name);

/* Unsets the object's values and stops its loops. Its one-shots finish. */
EAR_API ear_result ear_remove_object(ear_engine *engine, ear_object object);

/* Plays an event. Each play is answered by one `end` or one `refused` notice. On failure the handle
 * is 0, and an unknown event or a full engine also gives `refused`. */
EAR_API ear_instance ear_play(ear_engine *engine, ear_id event, ear_object object);

/* Fades a play out and ends it. EAR_DEFAULT_FADE takes the event's `fade_out`. */
EAR_API ear_result ear_stop(ear_engine *engine, ear_instance instance, double fade_s);

/* Pauses nest: each needs its own ear_resume. */
EAR_API ear_result ear_pause(ear_engine *engine, ear_instance instance);
EAR_API ear_result ear_resume(ear_engine *engine, ear_instance instance);

/* Ends the play's loops, by default after this time round. What follows them plays. */
EAR_API ear_result ear_release(ear_engine *engine, ear_instance instance, ear_sync sync);

/* Goes to a time counted from the start of the play. */
EAR_API ear_result ear_seek(ear_engine *engine, ear_instance instance, double time_s);

/* Sets a switch on an object, or on EAR_GLOBAL. A value that is set keeps its media in memory.
 * The switch `language` can only be set on EAR_GLOBAL. */
EAR_API ear_result ear_set_switch(ear_engine *engine, ear_object object, ear_id name, ear_id value);
EAR_API ear_result ear_unset(ear_engine *engine, ear_object object, ear_id name);

/* Counts a reference to an event or a group. Each load is answered by one `loaded` notice, or by
 * `refused` if some of its media does not fit or cannot be read. It counts either way. */
EAR_API ear_result ear_load(ear_engine *engine, ear_id event_or_group);

/* Takes a reference away. With none to take it changes nothing, and gives an `error` notice. */
EAR_API ear_result ear_unload(ear_engine *engine, ear_id event_or_group);

/* The same two, for one value of a switch. */
EAR_API ear_result ear_load_value(ear_engine *engine, ear_id name, ear_id value);
EAR_API ear_result ear_unload_value(ear_engine *engine, ear_id name, ear_id value);

#endif
