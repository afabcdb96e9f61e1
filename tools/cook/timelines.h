/* A node's tempos and cues in the bank. For one thread at a time. */
#ifndef EAR_TOOLS_COOK_TIMELINES_H
#define EAR_TOOLS_COOK_TIMELINES_H

#include "cook/cooker.h"
#include "cook/pace.h"

/* What a node's timelines depend on. Nodes that ask for the same files share them. */
typedef struct timeline_request {
    const GPtrArray *files; /* the node's `timelines`, or NULL for only a tempo */
    music_pace pace;
    double origin_s; /* where the pace's time 0 lies in the node's audio */
    bool keeps_beat;
} timeline_request;

/* Remembers what has been asked for. */
typedef struct timeline_memory timeline_memory;
timeline_memory *timeline_memory_new(void);
void timeline_memory_free(timeline_memory *memory);

/* Returns the index of the first. Errors go to the cooker's list. */
uint32_t add_timelines(cooker *cook, timeline_memory *memory, timeline_request request,
                       text_place place);

#endif
