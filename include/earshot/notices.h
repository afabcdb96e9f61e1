/* What the engine tells the game. Notices are polled: Earshot never calls the game back. */
#ifndef EARSHOT_NOTICES_H
#define EARSHOT_NOTICES_H

#include <earshot/types.h>

/* "A play" stands for instance, object, label, id and event. */
typedef enum ear_notice_type {
    EAR_NOTICE_START,    /* a play, file: a file begins */
    EAR_NOTICE_END,      /* a play, reason */
    EAR_NOTICE_REFUSED,  /* a play, reason; or for a load: id, value, what, reason */
    EAR_NOTICE_SKIPPED,  /* a play, reason, perhaps file: a later part of it is left out */
    EAR_NOTICE_LOAD,     /* file, bytes: it is in memory */
    EAR_NOTICE_UNLOAD,   /* file, bytes: it has left */
    EAR_NOTICE_LOADED,   /* id, value, what: all that a load asked for is ready */
    EAR_NOTICE_UNDERRUN, /* a play, file: its media is late. It keeps time, in silence */
    EAR_NOTICE_ERROR,    /* reason, and file or what */
    EAR_NOTICE_RESIDENT, /* file: a line of the report that follows */
    EAR_NOTICE_PLAYING,  /* a play: likewise, for each that is not paused */
    EAR_NOTICE_REPORT,   /* bytes, real_voices, virtual_voices */
    EAR_NOTICE_VIRTUAL,  /* a play, reason: it keeps time, but is not heard */
    EAR_NOTICE_REAL,     /* a play: it is heard again */
    EAR_NOTICE_BEAT,     /* a play, bar, beat */
    EAR_NOTICE_CUE_SOON, /* a play, cue */
    EAR_NOTICE_CUE,      /* a play, cue */
    EAR_NOTICE_CUE_END,  /* a play, cue */
    EAR_NOTICE_SAVED,    /* data, bytes: the answer to a `save` */
    EAR_NOTICE_DEVICE,   /* what: the id of the device that sound now goes to, or NULL for none */
    EAR_NOTICE_RELOADED, /* a new bank plays; or with a reason, the old one plays on */
    EAR_NOTICE_TYPE_COUNT
} ear_notice_type;

typedef enum ear_reason {
    EAR_REASON_NONE,
    EAR_REASON_FINISHED,
    EAR_REASON_STOPPED,
    EAR_REASON_NO_CASE,      /* a switch has no case for its value */
    EAR_REASON_LATE,         /* its media took longer than `patience` */
    EAR_REASON_BUDGET,       /* its media does not fit `memory` */
    EAR_REASON_INSTANCES,    /* too much is playing: raise `instances` */
    EAR_REASON_UNKNOWN,      /* no such event, or its object is gone */
    EAR_REASON_UNREADABLE,   /* a read of the bank failed */
    EAR_REASON_DAMAGED,      /* media failed its checksum */
    EAR_REASON_NOT_LOADED,   /* an unload with no load */
    EAR_REASON_OBJECTS,      /* too many values are set: raise ear_config.objects */
    EAR_REASON_STOLEN,       /* a `limit` gave its place to another play */
    EAR_REASON_LIMIT,        /* a `limit` had no place for it */
    EAR_REASON_COOLDOWN,     /* it came too soon after the last */
    EAR_REASON_VOICES,       /* louder or more important sounds have all the `voices` */
    EAR_REASON_INAUDIBLE,    /* it is too far away, or turned right down */
    EAR_REASON_UNREGISTERED, /* the game did not give the effect or source that `what` names */
    EAR_REASON_FULL,         /* the game has left too much unpolled */
    EAR_REASON_COUNT
} ear_reason;

/* A cue of a timeline. Frames are on the engine's clock, at the speed of the moment. */
typedef struct ear_cue {
    uint32_t index; /* its place in the timeline's file, from 0 */
    bool is_open;   /* it lasts until the game finishes it */
    const char *key;
    const char *data;  /* "" if it has none */
    int64_t due_frame; /* when it begins, or began; for `cue_end`, when it ends */
    int64_t length_frames;
    int64_t late_frames; /* how far into it a start or a seek has landed */
} ear_cue;

/* Fields that a type does not have are 0, NULL or EAR_NO_ID. */
typedef struct ear_notice {
    ear_notice_type type;
    ear_reason reason;
    int64_t frame; /* when it happened, on the engine's clock */
    ear_instance instance;
    ear_object object;
    ear_id label;
    ear_id id;         /* of the event, group or switch */
    ear_id value;      /* of the switch */
    const char *event; /* its name; NULL if the bank does not know it */
    const char *what;  /* an event, a group, or SWITCH=VALUE */
    const char *file;  /* the source's path in the project */
    uint64_t bytes;
    uint32_t real_voices;
    uint32_t virtual_voices;
    uint32_t bar; /* these two count from 1 */
    uint32_t beat;
    ear_cue cue;
    const void *data; /* lasts until the next poll */
    double behind_s;  /* from ear_poll_heard: how long ago it was heard */
} ear_notice;

/* Takes the oldest notice, or returns false. A game that empties the queue after each ear_update
 * gets every `end`, `refused` and `loaded`, however long it stalls. One that never polls loses
 * nothing else by it: the oldest notices are dropped. With EAR_OUTPUT_OFFLINE none is dropped,
 * because one pull may cover hours, so there they take memory until they are polled. */
EAR_API bool ear_poll(ear_engine *engine, ear_notice *notice);

/* The static words that the trace uses, such as "start" and "no_case". They need no engine, and
 * give "" for a value out of range. */
EAR_API const char *ear_notice_type_name(ear_notice_type type);
EAR_API const char *ear_reason_name(ear_reason reason);

#endif
