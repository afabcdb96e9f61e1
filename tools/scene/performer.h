/* Gives a scene's commands to an engine, as a game would, and tells whose each notice is. One
 * thread at a time may use it. */
#ifndef EAR_TOOLS_PERFORMER_H
#define EAR_TOOLS_PERFORMER_H

#include "scene/shelf.h"

#include <earshot/earshot.h>

/* Whose a notice is. What it does not have is 0 or NULL. */
typedef struct scene_play {
    uint32_t number; /* 1, 2, 3 as the scene's plays are sent, and as others first give a notice */
    const scene_command *command; /* the `play` or the `save` that it answers */
    const char *object;
    const char *label;
} scene_play;

typedef struct performer performer;

/* The default configuration, with room for the scene's objects and for all the commands within any
 * `window_frames`. */
ear_config performer_config(const scene *script, int64_t window_frames);

/* The scene's frame 0 falls on `origin_frame` of the engine's clock. All three must outlive it. */
performer *performer_new(const scene *script, const ear_bank *bank, ear_engine *engine,
                         int64_t origin_frame);
void performer_free(performer *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(performer, performer_free)

/* The first command that has not been sent, or NULL. */
const scene_command *performer_next(const performer *player);

/* Whether that command is a restore that must wait until an earlier save has been polled. */
bool performer_must_wait(const performer *player);

/* Adds that command to the engine's batch. False, with an error, if the engine turns it down. */
bool performer_send(performer *player, diagnostics *list);

/* ear_poll, which also finds whose the notice is. */
bool performer_poll(performer *player, ear_notice *notice, scene_play *play);

/* The saves that have been polled. */
const save_shelf *performer_saves(const performer *player);

#endif
