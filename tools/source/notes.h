/* What a file says beside its sound: its loop, and anything that deserves a warning. */
#ifndef EAR_TOOLS_SOURCE_NOTES_H
#define EAR_TOOLS_SOURCE_NOTES_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct tagged_frames {
    bool is_set;
    uint64_t frames;
} tagged_frames;

/* Starts zeroed. */
typedef struct source_notes {
    tagged_frames loop_start;
    tagged_frames loop_end; /* exclusive */
    tagged_frames loop_length;
    bool loop_end_may_overshoot; /* by one frame, as writers that misread `smpl` have it */
    bool loop_is_unreadable;
    char warning[400];
} source_notes;

void notes_warn(source_notes *notes, const char *format, ...) G_GNUC_PRINTF(2, 3);
void notes_set_loop(source_notes *notes, uint64_t start, uint64_t end);

/* Takes a comment of Vorbis, Opus or FLAC, NAME=VALUE, if it is about the loop. */
void notes_read_comment(source_notes *notes, const char *comment, size_t bytes);

/* The loop of a file of that length: all of it if the file names none, or one that cannot be. */
void notes_settle_loop(source_notes *notes, uint32_t frames, uint32_t *start, uint32_t *end);

#endif
