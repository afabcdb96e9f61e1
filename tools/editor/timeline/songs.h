/* The parts of a project that a timeline is drawn over. Any thread. They borrow from the model. */
#ifndef EAR_TOOLS_EDITOR_TIMELINE_SONGS_H
#define EAR_TOOLS_EDITOR_TIMELINE_SONGS_H

#include "cook/pace.h"

/* A node with a timeline, or the topmost file or layers that has none. */
typedef struct song {
    const model_event *event;
    const model_node *node;
    const model_timeline *timeline; /* or NULL */
    const char *file;               /* the first that it plays */
    music_pace pace;                /* these three are what the node inherits */
    const model_bus *bus;
    double volume_db;
} song;

/* Adds those of an event to an array of `song`. */
void songs_add(GArray *songs, const model_event *event);

/* What the project says, whatever the timeline does. Its `bpm` is 0 for none. */
model_tempo song_node_tempo(const song *part);

/* The one that stands for all of a node's choices: a switch's default, or else the first. */
const model_node *usual_child(const model_node *node);

#endif
