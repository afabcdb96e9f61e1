/* A song's timeline file, which need not exist yet. Any thread. Errors are EDITOR_ERROR. */
#ifndef EAR_TOOLS_EDITOR_TIMELINE_SONG_FILE_H
#define EAR_TOOLS_EDITOR_TIMELINE_SONG_FILE_H

#include "editor/timeline/chart.h"
#include "editor/timeline/songs.h"

typedef struct song_file {
    const project_model *model;
    song part;
    char *path;    /* in the project. A new one is named after the audio */
    char *version; /* NULL for a new one */
    char *text;
    bool is_changed;
} song_file;

/* NULL on failure. */
song_file *song_file_open(const project_model *model, song part, GError **error);
void song_file_free(song_file *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(song_file, song_file_free)

/* Why a new one could not be named in the project, or NULL. The caller frees it. */
char *song_file_obstacle(const song_file *file);

chart_source song_file_source(const song_file *file);

/* Takes a new text. False, and nothing changes, for NULL. */
bool song_file_set(song_file *file, char *text);

/* Writes it unless it has changed on disk, and brings `version` up to date. A new one also gets its
 * `timeline:` in the project, or else is not left behind. */
bool song_file_save(song_file *file, GError **error);

#endif
