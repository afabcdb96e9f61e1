/* A song with nothing left to chance, so that what is drawn is what is heard: each file once, at
 * its own pitch, with every layer on and one choice of each. Any thread. */
#ifndef EAR_TOOLS_EDITOR_TIMELINE_ARRANGEMENT_H
#define EAR_TOOLS_EDITOR_TIMELINE_ARRANGEMENT_H

#include "bank/bank.h"
#include "editor/timeline/songs.h"
#include "project/arena.h"

#define MAX_ARRANGED_NODES 1024

typedef struct song_clip {
    const char *path;
    uint32_t rate_hz;
    double at_s;   /* in the song */
    double from_s; /* in the file */
    double length_s;
    double gain;
} song_clip;

typedef struct arrangement {
    const model_node *root; /* files, silences, layers and sequences, with all times in seconds */
    GArray *clips;          /* song_clip */
    double length_s;
} arrangement;

/* `bank` is that of the song's model. The result belongs to `storage`, and borrows from the model.
 */
arrangement arrange_song(const song *part, const ear_bank *bank, arena *storage);

/* A node with every property at its default. */
model_node *plain_node(model_kind kind, arena *storage);

static inline model_time_range fixed_seconds(double seconds) {
    return (model_time_range){true, {0}, {.seconds = seconds}, {.seconds = seconds}};
}

#endif
