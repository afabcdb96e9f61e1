/* The names in a scene, looked up in a bank. For one thread at a time. */
#ifndef EAR_TOOLS_SCENE_NAMES_H
#define EAR_TOOLS_SCENE_NAMES_H

#include "scene/scene.h"

/* The kinds of name that may stand in one place. */
enum {
    EVENTS = 1,
    GROUPS = 2,
    BUSES = 4,
    SWITCHES = 8,
    PARAMETERS = 16,
    SNAPSHOTS = 32,
    LABELS = 64
};

typedef struct scene_names {
    const scene *script;
    const ear_bank *bank;
    diagnostics *list;
} scene_names;

/* An index, or EAR_NONE. */
uint32_t scene_find(const scene_names *names, ear_scope scope, scene_word word);

/* Whether a play in the scene, or in a `do`, has this `as` name. */
bool scene_has_label(const scene_names *names, scene_word word);

/* Adds the error for an unknown name, with the nearest of those kinds. */
void scene_reject(const scene_names *names, scene_word word, const char *what, unsigned kinds);

/* The index of the command's value in the switch `owner`, or EAR_NONE after an error. */
uint32_t scene_check_value(const scene_names *names, const scene_command *command, uint32_t owner);

#endif
