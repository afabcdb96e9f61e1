/* A scene: timed commands, read from text. One thread at a time may use it. */
#ifndef EAR_TOOLS_SCENE_H
#define EAR_TOOLS_SCENE_H

#include "bank/bank.h"
#include "common/diagnostics.h"

#include <earshot/commands.h>

typedef struct scene_word {
    const char *text; /* NULL where the command has none */
    text_place place;
} scene_word;

typedef struct scene_command {
    ear_command_data data; /* all but `object`. Its frame counts from the start of the scene */
    ear_ticks ticks;       /* the time before it is rounded to a frame */
    text_place place;
    scene_word name;
    scene_word value;
    scene_word label;
    scene_word bus;
    scene_word object;
    scene_word file; /* of a save or a restore, with forward slashes */
} scene_command;

typedef struct scene {
    text_place place;  /* of the file as a whole */
    GArray *commands;  /* scene_command, in the order in which they apply */
    int64_t end_frame; /* EAR_NEVER without `end` */
    text_place end_place;
    GHashTable *labels; /* the set of `as` names, those on faulty lines too */
    GStringChunk *strings;
} scene;

/* Reads a scene file and checks its names against the bank. It finds every error that it can, and
 * returns NULL if there was one. With a NULL bank it checks only the form. The caller frees it. */
scene *scene_read(const char *path, const ear_bank *bank, diagnostics *list);

/* A scene that plays one event at once, after `settings`: NULL, or NAME=VALUE up to a NULL.
 * It fails as scene_read does. */
scene *scene_of_event(const char *event, const char *const *settings, const ear_bank *bank,
                      diagnostics *list);

void scene_free(scene *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scene, scene_free)

static inline const scene_command *scene_command_at(const scene *script, size_t index) {
    return &g_array_index(script->commands, scene_command, index);
}

/* The frame of the last command, or 0. */
int64_t scene_last_frame(const scene *script);

#endif
