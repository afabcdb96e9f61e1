#include "engine/plugins.h"

#include <string.h>

static bool effect_ok(const ear_effect_type *effects, size_t index) {
    const ear_effect_type *effect = &effects[index];
    bool is_ok = effect->name && effect->name[0] != '\0' && effect->create && effect->process;
    for (size_t i = 0; is_ok && i < index; i++) {
        is_ok = strcmp(effects[i].name, effect->name) != 0;
    }
    return is_ok;
}

static bool source_ok(const ear_source_type *sources, size_t index) {
    const ear_source_type *source = &sources[index];
    bool is_ok = source->name && source->name[0] != '\0' && source->read;
    for (size_t i = 0; is_ok && i < index; i++) {
        is_ok = strcmp(sources[i].name, source->name) != 0;
    }
    return is_ok;
}

bool ear_plugins_are_valid(const ear_config *config) {
    bool are_ok = true;
    for (size_t i = 0; are_ok && i < config->effect_count; i++) {
        are_ok = config->effects && effect_ok(config->effects, i);
    }
    for (size_t i = 0; are_ok && i < config->source_count; i++) {
        are_ok = config->sources && source_ok(config->sources, i);
    }
    return are_ok;
}

static const char *copy_name(const char *name, ear_arena *arena) {
    size_t bytes = strlen(name) + 1;
    char *copy = EAR_NEW(arena, char, bytes);
    return copy ? memcpy(copy, name, bytes) : NULL;
}

bool ear_plugins_copy(ear_config *config, ear_arena *arena) {
    ear_effect_type *effects = EAR_NEW(arena, ear_effect_type, config->effect_count);
    ear_source_type *sources = EAR_NEW(arena, ear_source_type, config->source_count);
    for (size_t i = 0; effects && i < config->effect_count; i++) {
        effects[i] = config->effects[i];
        effects[i].name = copy_name(effects[i].name, arena);
    }
    for (size_t i = 0; sources && i < config->source_count; i++) {
        sources[i] = config->sources[i];
        sources[i].name = copy_name(sources[i].name, arena);
    }
    config->effects = effects;
    config->sources = sources;
    return !arena->failed;
}
