/* Where a tree had got to, so that a new one can go on from there: for `position: resume` and
 * saves. */
#ifndef EAR_PLAYBACK_TREE_BOOKMARKS_H
#define EAR_PLAYBACK_TREE_BOOKMARKS_H

#include "playback/play.h"

/* Its steps lead down to a file, an item or layers. Any that follow are the choices in that item.
 */
typedef struct ear_bookmark {
    uint32_t link; /* the case that it is kept for */
    uint32_t step_count;
    uint32_t steps[EAR_MAX_BOOKMARK_STEPS];
    ear_ticks offset_ticks; /* into what the steps lead to, at its own speed */
} ear_bookmark;

typedef struct ear_bookmarks {
    ear_bookmark *kept;
    ear_link *links;
    ear_pool pool;
} ear_bookmarks;

void ear_bookmarks_init(ear_bookmarks *bookmarks, ear_arena *arena);

/* The child that a container of one at a time is on at a time, or NULL. */
const ear_run *ear_bookmark_child_at(const ear_run *run, ear_ticks at);

/* How far into a run a time is: for a file from the start of its clip, else from its downbeat. */
ear_ticks ear_bookmark_offset(const ear_playback *playback, ear_play_state *play,
                              const ear_run *run, ear_ticks at);

ear_bookmark ear_bookmark_take(const ear_playback *playback, ear_play_state *play,
                               const ear_run *run, ear_ticks at);

/* Makes a new run stand, at that time, where the bookmark says. Steps that do not fit are left. */
void ear_bookmark_open(ear_playback *playback, ear_play_state *play, ear_run *run,
                       const ear_bookmark *bookmark, ear_ticks at);

/* A play keeps one for each case that it has left before its end. */
void ear_bookmarks_keep(ear_playback *playback, ear_play_state *play, uint32_t link,
                        const ear_run *run, ear_ticks at);
const ear_bookmark *ear_bookmarks_find(const ear_playback *playback, const ear_play_state *play,
                                       uint32_t link);
void ear_bookmarks_forget(ear_playback *playback, ear_play_state *play);

#endif
