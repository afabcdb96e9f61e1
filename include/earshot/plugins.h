/* A game's own effects and sound sources. `process` and `read` are the only code of the game's that
 * the audio thread calls, and they must not lock, allocate, wait, or call Earshot. Samples are
 * floats at EAR_CLOCK_HZ, and what is not finite is taken as silence. */
#ifndef EARSHOT_PLUGINS_H
#define EARSHOT_PLUGINS_H

#include <earshot/types.h>

/* A number from the project, in seconds, decibels, hertz or semitones if it was written with a
 * unit. */
typedef struct ear_effect_setting {
    const char *name;
    float value;
} ear_effect_setting;

/* What `effects: [{custom: NAME, ...}]` puts on a bus. */
typedef struct ear_effect_type {
    const char *name; /* read by ear_create */
    void *user;
    /* Called by ear_create, once for each use. Returns its state; NULL fails ear_create. */
    void *(*create)(void *user, const ear_effect_setting *settings, size_t count);
    /* Works in place. Returns whether it still has a tail, and so wants silence fed to it. */
    bool (*process)(void *state, float *left, float *right, uint32_t frames);
    /* Called by ear_destroy. It may be NULL. */
    void (*destroy)(void *state);
} ear_effect_type;

typedef struct ear_source_call {
    ear_instance instance;
    ear_object object;
    /* Of the first frame asked for, from the source's start. It jumps after a seek or while the
     * play was virtual, and goes back a little after a pause, whose ramp reads ahead. */
    int64_t frame;
} ear_source_call;

/* What a node `source: NAME` plays. It takes volume, filters, pan and position, but not pitch. */
typedef struct ear_source_type {
    const char *name; /* read by ear_create */
    void *user;
    bool is_stereo; /* otherwise `right` is NULL */
    /* Returns how many frames it wrote. Fewer than were asked for end the sound. */
    uint32_t (*read)(void *user, const ear_source_call *call, float *left, float *right,
                     uint32_t frames);
} ear_source_type;

#endif
