/* The game's objects, and the values that are set on them. */
#ifndef EAR_PLAYBACK_OBJECTS_H
#define EAR_PLAYBACK_OBJECTS_H

#include "base/list.h"
#include "base/pool.h"
#include "playback/playback.h"

typedef struct ear_object_state {
    ear_list settings;
    ear_list plays;
    uint32_t removed_generation;
    bool is_leaving; /* it is removed, and its last plays are ending */
} ear_object_state;

typedef struct ear_setting {
    uint32_t owner;
    uint32_t value;
} ear_setting;

typedef struct ear_objects {
    ear_object_state *states;
    uint32_t *global_values; /* of each switch, or EAR_NONE */
    ear_setting *settings;
    ear_link *setting_links;
    ear_pool setting_pool;
} ear_objects;

void ear_objects_init(ear_playback *playback, ear_arena *arena);

/* NULL if the object has been removed. */
ear_object_state *ear_objects_find(ear_objects *objects, ear_object object);

/* The object's own value, else the global one, else EAR_NONE. */
uint32_t ear_objects_value(const ear_objects *objects, ear_object object, uint32_t owner);

/* EAR_NONE unsets the switch. False if nothing changed. */
bool ear_objects_set(ear_playback *playback, ear_object object, uint32_t owner, uint32_t value);

/* Unsets its values. The game gets its slot back once no play is left on it. */
void ear_objects_remove(ear_playback *playback, ear_object object);

void ear_objects_add_play(ear_playback *playback, ear_object object, uint32_t play);
void ear_objects_drop_play(ear_playback *playback, ear_object object, uint32_t play);

#endif
