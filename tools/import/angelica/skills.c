#include "import/angelica/skills.h"

#include "import/angelica/game_text.h"
#include "import/angelica/sound_table.h"
#include "import/shared/path_text.h"

#include <string.h>

const char *const STAGE_NAMES[STAGE_COUNT] = {"fly", "hit_ground", "hit"};

typedef struct skill_reader {
    game_files *game;
    gfx_library *library;
    GHashTable *first_by_sgc; /* the first skill to name each .sgc */
    skill_list *skills;
} skill_reader;

static void read_stage(const skill_reader *reader, skill_stage *stage, const char *written,
                       text_place place) {
    if (*written == '\0') {
        return;
    }
    g_autofree char *path = path_with_slashes(written);
    stage->gfx_path = game_keep_text(reader->game, path);
    stage->effect = gfx_load(reader->game, reader->library, path, place);
    g_autoptr(GPtrArray) sounds = gfx_all_sounds(stage->effect);
    stage->first = gfx_first_audible(sounds);
}

static void read_sgc(const skill_reader *reader, skill *entry, text_place referrer) {
    g_autofree char *text = game_read_text(reader->game, entry->sgc, referrer);
    if (!text) {
        return;
    }
    line_reader lines = {text, {entry->sgc->location, 0, 0}};
    size_t count = 0;
    for (char *line = NULL; count < STAGE_COUNT && (line = next_line(&lines));) {
        const char *value = cut_value(line);
        if (value && g_ascii_strcasecmp(line, "Path") == 0) {
            read_stage(reader, &entry->stages[count++], value, lines.place);
        }
    }
    if (count < STAGE_COUNT) {
        g_autofree char *message = g_strdup_printf(
            "it is truncated or is no .sgc: it has %zu of the three Path lines", count);
        problem_add_named(reader->game->problems, PROBLEM_MALFORMED, entry->sgc->location, referrer,
                          message);
    }
}

static void follow_effect(const skill_reader *reader, skill *entry, const char *name,
                          text_place place) {
    game_files *game = reader->game;
    if (!path_ends_with(name, ".sgc")) {
        problem_add(game->problems, PROBLEM_MALFORMED, place, "the effect '%s' is not a .sgc file",
                    name);
        return;
    }
    g_autofree char *inner = path_within_root(name);
    g_autofree char *path = inner ? g_strconcat("sgc/", inner, NULL) : NULL;
    if (!path) {
        problem_add(game->problems, PROBLEM_OUTSIDE, place,
                    "the effect '%s' is not read, as it leads outside the sgc folder", name);
        return;
    }
    entry->is_unknown = game->gfx->files->len == 0;
    entry->sgc = game_seek(game, game->gfx, path, place);
    const skill *first = g_hash_table_lookup(reader->first_by_sgc, entry->sgc);
    if (first) {
        memcpy(entry->stages, first->stages, sizeof entry->stages);
    } else if (entry->sgc) {
        g_hash_table_insert(reader->first_by_sgc, (void *)entry->sgc, entry);
        read_sgc(reader, entry, place);
    }
}

static gboolean read_skill(void *id, void *header, void *user) {
    const skill_reader *reader = user;
    skill *entry = g_new0(skill, 1);
    entry->id = GPOINTER_TO_UINT(id);
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        entry->stages[i].gfx_path = "";
    }
    g_tree_insert(reader->skills, id, entry);
    text_place place = {((const tree_file *)header)->location, 0, 0};
    const char *name = header_effect(reader->game, header, &place.line);
    entry->is_unknown = !name;
    if (name && *name) {
        follow_effect(reader, entry, name, place);
    }
    return FALSE;
}

skill_list *skills_read(game_files *game, gfx_library *library, header_list *headers,
                        const GArray *ids) {
    g_autoptr(GHashTable) first_by_sgc = g_hash_table_new(NULL, NULL);
    skill_reader reader = {game, library, first_by_sgc,
                           g_tree_new_full(compare_ids, NULL, NULL, g_free)};
    g_autoptr(GTree) chosen = ids ? headers_in_tree(game, NULL) : g_tree_ref(headers);
    for (guint i = 0; ids && i < ids->len; i++) {
        uint32_t id = g_array_index(ids, uint32_t, i);
        void *header = g_tree_lookup(headers, GUINT_TO_POINTER(id));
        if (header) {
            g_tree_insert(chosen, GUINT_TO_POINTER(id), header);
        } else {
            g_autofree char *name = g_strdup_printf("skill%u.h", id);
            problem_add_named(game->problems, PROBLEM_MISSING, name, (text_place){"--ids", 0, 0},
                              "not found among the headers");
        }
    }
    g_tree_foreach(chosen, read_skill, &reader);
    return reader.skills;
}

char *sfx_name(const char *path) {
    bool has_extension = path_ends_with(path, ".wav") || path_ends_with(path, ".ogg") ||
                         path_ends_with(path, ".mp3");
    return g_strndup(path, strlen(path) - (has_extension ? strlen(".wav") : 0));
}

char *stage_sfx_name(const skill_stage *stage) {
    return sfx_name(stage->first ? g_array_index(stage->first->paths, sound_path, 0).path : "");
}
