/* A .gfx effect, as far as it concerns sound. Its numbers are within the language's limits. */
#ifndef EAR_TOOLS_ANGELICA_GFX_H
#define EAR_TOOLS_ANGELICA_GFX_H

#include "import/angelica/game_files.h"

#define MAX_DELAY_MS 3600000.0
#define MIN_SPEED 0.001
#define MAX_SPEED 1000.0

typedef struct sound_path {
    const char *path; /* as written, with `/`; never empty */
    uint32_t line;
    const tree_file *audio; /* NULL if it is missing */
} sound_path;

typedef struct gfx_sound {
    GArray *paths;           /* sound_path: the alternatives */
    const char *audio_event; /* or NULL */
    double delay_ms;
    double volume_percent[2]; /* the least and the most */
    double pitch_st[2];
    double distance_m[2]; /* both 0 unless it is 3D */
    bool loops;
} gfx_sound;

typedef struct gfx_child {
    const char *path;
    uint32_t line;
    double delay_ms;
    double speed;
    const struct gfx_effect *effect; /* NULL if it is missing */
} gfx_child;

typedef struct gfx_effect {
    const tree_file *file;
    text_place referrer; /* the first */
    double speed;
    GArray *sounds;   /* gfx_sound */
    GArray *children; /* gfx_child */
} gfx_effect;

/* A new sound of the effect's, at full volume and with no path. */
gfx_sound *gfx_add_sound(gfx_effect *effect);
void gfx_add_path(game_files *game, gfx_sound *sound, const char *written, uint32_t line);

/* These fill in an empty effect, but find no files. The first cuts up its text. */
void gfx_parse_text(game_files *game, gfx_effect *effect, char *text);
void gfx_recover_binary(game_files *game, gfx_effect *effect, GBytes *bytes);

/* gfx_effect by tree_file, each read once. Free it with g_hash_table_unref. */
typedef GHashTable gfx_library;
gfx_library *gfx_library_new(void);

/* Reads an effect with all that it nests, and asks for their audio. NULL if it is missing. */
const gfx_effect *gfx_load(game_files *game, gfx_library *library, const char *written,
                           text_place referrer);

/* The sounds of an effect, then those of each effect that it nests, once however often it does.
 * The caller frees the array. */
GPtrArray *gfx_all_sounds(const gfx_effect *effect);

/* The first of those that has a path, or NULL. */
const gfx_sound *gfx_first_audible(const GPtrArray *sounds);

#endif
