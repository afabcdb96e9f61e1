/* Skills, each followed from its header through its .sgc to its three effects. */
#ifndef EAR_TOOLS_ANGELICA_SKILLS_H
#define EAR_TOOLS_ANGELICA_SKILLS_H

#include "import/angelica/gfx.h"
#include "import/angelica/skill_headers.h"

#define STAGE_COUNT 3

/* "fly", "hit_ground" and "hit". */
extern const char *const STAGE_NAMES[STAGE_COUNT];

typedef struct skill_stage {
    const char *gfx_path;     /* as written, with `/`; empty for none */
    const gfx_effect *effect; /* NULL if there is none, or it is missing */
    const gfx_sound *first;   /* the first of all its sounds that has a path, or NULL */
} skill_stage;

typedef struct skill {
    uint32_t id;
    const tree_file *sgc; /* or NULL */
    bool is_unknown;      /* its header cannot be read, or there is no gfx root to follow it into */
    skill_stage stages[STAGE_COUNT];
} skill;

/* skill by id. Free it with g_tree_unref. */
typedef GTree skill_list;

/* `ids` is NULL for every header, or the uint32_t ids to read. */
skill_list *skills_read(game_files *game, gfx_library *library, header_list *headers,
                        const GArray *ids);

/* A sound's path without .wav, .ogg or .mp3. The caller frees it. */
char *sfx_name(const char *path);

/* That of the stage's first sound, or "". The caller frees it. */
char *stage_sfx_name(const skill_stage *stage);

#endif
