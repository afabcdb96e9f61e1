/* The game's objects, and the values that are set on them. */
#ifndef EAR_PLAYBACK_OBJECTS_H
#define EAR_PLAYBACK_OBJECTS_H

#include "base/list.h"
#include "base/pool.h"
#include "playback/mix/space.h"
#include "playback/playback.h"

typedef struct ear_object_state {
    ear_list settings;
    ear_list plays;
    ear_body body;
    ear_ramp occlusion;
    uint32_t holds;
    uint32_t removed_generation;
    bool is_leaving; /* it is removed, and its last plays are ending */
} ear_object_state;

/* An object's own value of a switch, or of a parameter. */
typedef struct ear_setting {
    uint32_t owner;
    bool is_parameter;
    bool is_unset; /* a parameter that only glides back to the global value */
    union {
        uint32_t value;
        ear_ramp glide;
    };
} ear_setting;

typedef struct ear_global_parameter {
    ear_ramp glide;
    bool is_set;
} ear_global_parameter;

typedef struct ear_objects {
    ear_object_state *states;
    uint32_t *global_values; /* of each switch, or EAR_NONE */
    ear_global_parameter *global_parameters;
    ear_setting *settings;
    ear_link *setting_links;
    ear_pool setting_pool;
} ear_objects;

void ear_objects_init(ear_objects *objects, ear_arena *arena, uint32_t slots);
void ear_objects_init_globals(ear_objects *objects, ear_arena *arena, const ear_bank *bank);

/* Of an object that is alive, or that still has plays. */
static inline ear_object_state *ear_objects_state(const ear_objects *objects, ear_object object) {
    return &objects->states[ear_slot_of(object.bits)];
}

/* NULL if the object has been removed. */
ear_object_state *ear_objects_find(ear_objects *objects, ear_object object);

/* These give the object's own, else the global one. A switch that has neither gives EAR_NONE. */
uint32_t ear_objects_value(const ear_objects *objects, ear_object object, uint32_t owner);
const ear_ramp *ear_objects_parameter(const ear_objects *objects, ear_object object,
                                      uint32_t parameter, int64_t frame);

/* EAR_NONE unsets the switch. False if nothing changed. */
bool ear_objects_set(ear_playback *playback, ear_object object, uint32_t owner, uint32_t value);

/* For a set or an unset. False if nothing changed. */
bool ear_objects_set_parameter(ear_playback *playback, const ear_command_record *command);

/* Brings the parameters with `when` into line with the global values. Returns the bits of those
 * that changed. */
uint64_t ear_objects_follow_switches(ear_playback *playback, bool may_glide);

/* Its values no longer keep media in memory. They and its place stay for its one-shots, and the
 * game gets its slot back once no play is left on it. */
void ear_objects_remove(ear_playback *playback, ear_object object);

/* Keeps a removed object's slot from the game, as a play on it does. */
void ear_objects_hold(ear_playback *playback, ear_object object);
void ear_objects_let_go(ear_playback *playback, ear_object object);

void ear_objects_add_play(ear_playback *playback, ear_object object, uint32_t play);
void ear_objects_drop_play(ear_playback *playback, ear_object object, uint32_t play);

#endif
