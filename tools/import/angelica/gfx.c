#include "import/angelica/gfx.h"

#include "import/angelica/game_text.h"
#include "import/shared/path_text.h"

gfx_sound *gfx_add_sound(gfx_effect *effect) {
    gfx_sound sound = {.paths = g_array_new(false, false, sizeof(sound_path)),
                       .volume_percent = {100, 100}};
    g_array_append_val(effect->sounds, sound);
    return &g_array_index(effect->sounds, gfx_sound, effect->sounds->len - 1);
}

void gfx_add_path(game_files *game, gfx_sound *sound, const char *written, uint32_t line) {
    if (*written) {
        g_autofree char *text = path_with_slashes(written);
        sound_path path = {game_keep_text(game, text), line, NULL};
        g_array_append_val(sound->paths, path);
    }
}

static void free_effect(void *item) {
    gfx_effect *effect = item;
    for (guint i = 0; i < effect->sounds->len; i++) {
        g_array_unref(g_array_index(effect->sounds, gfx_sound, i).paths);
    }
    g_array_unref(effect->sounds);
    g_array_unref(effect->children);
    g_free(effect);
}

gfx_library *gfx_library_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, free_effect);
}

static void parse(game_files *game, gfx_effect *effect) {
    g_autoptr(GBytes) bytes = game_read(game, effect->file, effect->referrer);
    if (!bytes) {
        return;
    }
    if (g_str_has_prefix(g_bytes_get_data(bytes, NULL), "MOXB")) {
        gfx_recover_binary(game, effect, bytes);
        return;
    }
    g_autofree char *text = game_decode(game, effect->file, bytes, effect->referrer);
    if (text) {
        gfx_parse_text(game, effect, text);
    }
}

static void want_audio(game_files *game, const gfx_effect *effect) {
    for (guint i = 0; i < effect->sounds->len; i++) {
        const GArray *paths = g_array_index(effect->sounds, gfx_sound, i).paths;
        for (guint j = 0; j < paths->len; j++) {
            sound_path *path = &g_array_index(paths, sound_path, j);
            text_place place = {effect->file->location, path->line, 0};
            path->audio = game_want_audio(game, path->path, place);
        }
    }
}

static gfx_effect *find_or_queue(game_files *game, gfx_library *library, const char *written,
                                 text_place referrer, GQueue *unread) {
    const tree_file *file = game_seek(game, game->gfx, written, referrer);
    gfx_effect *effect = g_hash_table_lookup(library, file);
    if (file && !effect) {
        effect = g_new(gfx_effect, 1);
        *effect = (gfx_effect){file, referrer, 1, g_array_new(false, false, sizeof(gfx_sound)),
                               g_array_new(false, false, sizeof(gfx_child))};
        g_hash_table_insert(library, (void *)file, effect);
        g_queue_push_tail(unread, effect);
    }
    return effect;
}

const gfx_effect *gfx_load(game_files *game, gfx_library *library, const char *written,
                           text_place referrer) {
    GQueue unread = G_QUEUE_INIT;
    const gfx_effect *top = find_or_queue(game, library, written, referrer, &unread);
    for (gfx_effect *effect = NULL; (effect = g_queue_pop_head(&unread));) {
        parse(game, effect);
        want_audio(game, effect);
        for (guint i = 0; i < effect->children->len; i++) {
            gfx_child *child = &g_array_index(effect->children, gfx_child, i);
            text_place place = {effect->file->location, child->line, 0};
            child->effect = find_or_queue(game, library, child->path, place, &unread);
        }
    }
    return top;
}

GPtrArray *gfx_all_sounds(const gfx_effect *effect) {
    GPtrArray *sounds = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_ptr_array_add(stack, (void *)effect);
    while (stack->len > 0) {
        const gfx_effect *next = g_ptr_array_steal_index(stack, stack->len - 1);
        if (!next || !g_hash_table_add(seen, (void *)next)) {
            continue;
        }
        for (guint i = 0; i < next->sounds->len; i++) {
            g_ptr_array_add(sounds, &g_array_index(next->sounds, gfx_sound, i));
        }
        for (guint i = next->children->len; i-- > 0;) {
            g_ptr_array_add(stack, (void *)g_array_index(next->children, gfx_child, i).effect);
        }
    }
    return sounds;
}

const gfx_sound *gfx_first_audible(const GPtrArray *sounds) {
    for (guint i = 0; i < sounds->len; i++) {
        const gfx_sound *sound = sounds->pdata[i];
        if (sound->paths->len > 0) {
            return sound;
        }
    }
    return NULL;
}
