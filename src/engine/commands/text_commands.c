/* ear_command. */
#include "engine/state.h"
#include "text/parse.h"

#include <stdio.h>
#include <string.h>

static ear_result send_text(ear_engine *engine, ear_slice text) {
    ear_parsed_command parsed;
    if (!ear_parse_command(text, &parsed, &engine->command_error)) {
        return EAR_ERROR_ARGUMENT;
    }
    if (parsed.file.length > 0) {
        ear_fail(&engine->command_error, "only a scene saves to a file: a game calls ear_save and "
                                         "ear_restore, and keeps the bytes");
        return EAR_ERROR_ARGUMENT;
    }
    if (parsed.object.length > 0) {
        parsed.data.object = ear_engine_named_object(engine, parsed.object);
        if (parsed.data.object.bits == 0) {
            ear_fail(&engine->command_error, "too many objects; raise ear_config.objects");
            return EAR_ERROR_FULL;
        }
    }
    ear_result result = ear_engine_send(engine, &parsed.data, NULL);
    if (result != EAR_OK) {
        ear_fail(&engine->command_error, "'%.*s': %s", EAR_QUOTE(text), ear_result_text(result));
    }
    return result;
}

ear_result ear_command(ear_engine *engine, const char *text) {
    if (!engine || !text) {
        return EAR_ERROR_ARGUMENT;
    }
    ear_mutex_lock(engine->mutex);
    ear_result result = send_text(engine, (ear_slice){text, strlen(text)});
    ear_mutex_unlock(engine->mutex);
    return result;
}

void ear_command_error(ear_engine *engine, char *text, size_t capacity) {
    if (!text || capacity == 0) {
        return;
    }
    text[0] = '\0';
    if (engine) {
        ear_mutex_lock(engine->mutex);
        snprintf(text, capacity, "%s", engine->command_error.text);
        ear_mutex_unlock(engine->mutex);
    }
}
