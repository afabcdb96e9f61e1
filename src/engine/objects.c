/* Making objects. Playback hears of one only when a command uses it. */
#include "base/hash.h"
#include "engine/state.h"

#include <string.h>

/* Never alive, and never the global object, on which a `set` would reach every other. */
static const ear_object failed_object = {UINT64_MAX};

static ear_object mint(ear_engine *engine) {
    if (ear_pool_used(&engine->objects.pool) == engine->objects.pool.capacity) {
        ear_engine_collect_notices(engine);
    }
    return (ear_object){ear_handles_mint(&engine->objects)};
}

ear_object ear_engine_named_object(ear_engine *engine, ear_slice text) {
    ear_id name = ear_id_of_bytes(text.start, text.length);
    ear_object object = ear_object_names_find(&engine->object_names, name);
    if (object.bits == 0) {
        object = mint(engine);
        if (object.bits != 0) {
            ear_object_names_add(&engine->object_names, name, object);
            ear_object_names_keep_text(&engine->object_names, object, text);
        }
    }
    return object;
}

ear_object ear_create_object(ear_engine *engine) {
    if (!engine) {
        return failed_object;
    }
    ear_mutex_lock(engine->mutex);
    ear_object object = mint(engine);
    ear_mutex_unlock(engine->mutex);
    return object.bits != 0 ? object : failed_object;
}

ear_object ear_named_object(ear_engine *engine, const char *name) {
    if (!engine || !name) {
        return failed_object;
    }
    ear_mutex_lock(engine->mutex);
    ear_object object = ear_engine_named_object(engine, (ear_slice){name, strlen(name)});
    ear_mutex_unlock(engine->mutex);
    return object.bits != 0 ? object : failed_object;
}
