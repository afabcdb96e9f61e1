/* What a game tells the engine. Commands collect in a batch until ear_update sends it, and apply in
 * order of frame, then in the order given.
 *
 * Each fails with EAR_ERROR_ARGUMENT, _UNKNOWN, _STALE, _FULL or _MEMORY. Only a play, or a command
 * for a later frame, can find the engine full. */
#ifndef EARSHOT_COMMANDS_H
#define EARSHOT_COMMANDS_H

#include <earshot/types.h>

/* Banks store these numbers, so new ones go at the end. */
typedef enum ear_command_type {
    EAR_COMMAND_PLAY,    /* name, object, label, volume_db, pitch_st, fade_s, shape, time_s, sync,
                          * loop, near_m, far_m */
    EAR_COMMAND_STOP,    /* a target, fade_s, shape */
    EAR_COMMAND_PAUSE,   /* a target */
    EAR_COMMAND_RESUME,  /* a target */
    EAR_COMMAND_RELEASE, /* a target, sync */
    EAR_COMMAND_SEEK,    /* a target, time_s */
    EAR_COMMAND_SET,     /* name, object; value for a switch, or number for a parameter */
    EAR_COMMAND_UNSET,   /* name, object */
    EAR_COMMAND_REMOVE,  /* object */
    EAR_COMMAND_LOAD,    /* name, and value if name is a switch */
    EAR_COMMAND_UNLOAD,  /* likewise */
    EAR_COMMAND_REPORT,
    EAR_COMMAND_MUSIC,     /* name, fade_s, shape, layer */
    EAR_COMMAND_FINISH,    /* a target, index: an open cue */
    EAR_COMMAND_TUNE,      /* a target, volume_db, pitch_st: these replace those of its play */
    EAR_COMMAND_MOVE,      /* object, position, forward, velocity */
    EAR_COMMAND_LISTENER,  /* position, forward, up, velocity */
    EAR_COMMAND_OCCLUDE,   /* object, number: 0 to 1 */
    EAR_COMMAND_VOLUME,    /* bus, number: the slider, whose square is the gain */
    EAR_COMMAND_SNAPSHOT,  /* name, on, fade_s, shape */
    EAR_COMMAND_MONO,      /* on */
    EAR_COMMAND_SIGNAL,    /* data: its name; object */
    EAR_COMMAND_CALIBRATE, /* index: an ear_offset; time_s. It takes effect at once */
    EAR_COMMAND_SAVE,      /* index: the ear_save_parts */
    EAR_COMMAND_RESTORE,   /* data: a save */
    EAR_COMMAND_TYPE_COUNT
} ear_command_type;

typedef enum ear_sync {
    EAR_SYNC_DEFAULT,
    EAR_SYNC_NOW,
    EAR_SYNC_END, /* of this time round */
    EAR_SYNC_BEAT,
    EAR_SYNC_BAR,
} ear_sync;

/* How a fade or a curve goes from one level to another. */
typedef enum ear_shape {
    EAR_SHAPE_DEFAULT,  /* the node's `fade_shape`, else linear */
    EAR_SHAPE_LINEAR,   /* in amplitude */
    EAR_SHAPE_POWER,    /* two that cross keep their power */
    EAR_SHAPE_SMOOTH,   /* slow at both ends */
    EAR_SHAPE_DECIBELS, /* even to the ear: linear in decibels, over the top 60 */
} ear_shape;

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
    ear_shape shape;
    uint32_t index;
    float volume_db;
    float pitch_st;
    float near_m; /* a far_m of 0 leaves the event's own `distance` */
    float far_m;
    float number;
    ear_vector position;
    ear_vector forward; /* zero leaves it as it is, and so for `up` */
    ear_vector up;
    ear_vector velocity; /* metres a second. Without one, it is worked out from the moves */
    bool has_number;     /* a `set` of a parameter needs this */
    bool has_velocity;
    bool loop;
    bool layer;
    bool on;
    const void *data;  /* read by ear_send, so keep it until then */
    size_t data_bytes; /* 0 for a signal's name that ends in NUL */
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

/* Sets a parameter likewise. A value outside its range is brought within it. */
EAR_API ear_result ear_set_parameter(ear_engine *engine, ear_object object, ear_id name,
                                     float value);

/* Replaces the volume and the pitch that a play was started with. */
EAR_API ear_result ear_tune(ear_engine *engine, ear_instance instance, float volume_db,
                            float pitch_st);

/* Passes on one of the game's own messages. One that matches nothing is ignored, and EAR_OK. */
EAR_API ear_result ear_signal(ear_engine *engine, const char *name, ear_object object);

/* The value that a play on the object would find: its own, else the global one, else the default.
 * They count the commands given so far, but not those for a later frame. A parameter gives where it
 * is gliding to. With no value, or on failure, they give EAR_NO_ID and 0. */
EAR_API ear_id ear_get_switch(ear_engine *engine, ear_object object, ear_id name);
EAR_API float ear_get_parameter(ear_engine *engine, ear_object object, ear_id name);

/* As ear_get_switch, but the value's name, or NULL. The engine owns it until ear_destroy. */
EAR_API const char *ear_get_switch_name(ear_engine *engine, ear_object object, ear_id name);

/* Counts a reference to an event or a group. Each load is answered by one `loaded` notice, or by
 * `refused` if some of its media does not fit or cannot be read. It counts either way. */
EAR_API ear_result ear_load(ear_engine *engine, ear_id event_or_group);

/* Takes a reference away. With none to take it changes nothing, and gives an `error` notice. */
EAR_API ear_result ear_unload(ear_engine *engine, ear_id event_or_group);

/* The same two, for one value of a switch. */
EAR_API ear_result ear_load_value(ear_engine *engine, ear_id name, ear_id value);
EAR_API ear_result ear_unload_value(ear_engine *engine, ear_id name, ear_id value);

#endif
