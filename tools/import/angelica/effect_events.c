#include "import/angelica/effect_events.h"

#include "import/shared/path_text.h"
#include "import/shared/yaml_text.h"

#include <math.h>
#include <string.h>

#define MAX_STEM_BYTES 200
#define QUIETEST_PERCENT 1.0 /* a range of volumes cannot begin at `off` */

typedef struct effect_writer {
    const game_files *game;
    event_set *events;
    event_text *event;
    const char *separator; /* before each of a node's keys but the first */
} effect_writer;

/* A name depends on nothing but its own path, so that it is the same in every import. */
static char *name_of(const arrangement *plan) {
    const tree_file *file = plan->effect->file;
    bool is_gfx = path_ends_with(file->path, ".gfx");
    const char *end = file->path + strlen(file->path) - (is_gfx ? strlen(".gfx") : 0);
    bool is_exact = is_gfx && file->twin_rank == 0;
    GString *name = g_string_new(EFFECT_PREFIX);
    const char *at = file->path;
    for (; at < end && name->len < MAX_STEM_BYTES; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool fits =
            g_unichar_isgraph(character) && !g_unichar_isspace(character) && !strchr("=*@~", *at);
        g_string_append_unichar(name, fits ? character : '_');
        is_exact &= fits;
    }
    if (!is_exact || at < end) {
        g_string_append_printf(name, "~%.8s",
                               digest_of(file->path, strlen(file->path), false).digits);
    }
    if (plan->speed != 1) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(name, "@%s",
                               g_ascii_formatd(digits, sizeof digits, "%.10g", plan->speed));
    }
    return g_string_free(name, FALSE);
}

static void append_key(effect_writer writer, const char *key) {
    g_string_append_printf(writer.event->yaml, "%s%s: ", writer.separator, key);
}

static double decibels(double percent) {
    return round(2000 * log10(percent / 100)) / 100;
}

static void append_levels(effect_writer writer, const gfx_sound *sound) {
    GString *yaml = writer.event->yaml;
    double least = MIN(sound->volume_percent[0], sound->volume_percent[1]);
    double most = MAX(sound->volume_percent[0], sound->volume_percent[1]);
    if (most < QUIETEST_PERCENT / 100) {
        append_key(writer, "volume");
        g_string_append(yaml, "off");
    } else if (least < 100) {
        append_key(writer, "volume");
        yaml_append_range(yaml, decibels(MAX(least, MIN(most, QUIETEST_PERCENT))), decibels(most),
                          "dB");
    }
    const double *pitch_st = sound->pitch_st;
    if (pitch_st[0] != 0 || pitch_st[1] != 0) {
        append_key(writer, "pitch");
        yaml_append_range(yaml, MIN(pitch_st[0], pitch_st[1]), MAX(pitch_st[0], pitch_st[1]), "st");
    }
}

static GPtrArray *copied_paths(const game_files *game, const gfx_sound *sound) {
    GPtrArray *paths = g_ptr_array_new();
    for (guint i = 0; sound && i < sound->paths->len; i++) {
        const char *path =
            audio_copy_path(game->audio, g_array_index(sound->paths, sound_path, i).audio);
        if (path) {
            g_ptr_array_add(paths, (void *)path);
        }
    }
    return paths;
}

/* Each alternative loops by itself, since a looping `random` would choose again each time round. */
static void append_alternatives(effect_writer writer, const GPtrArray *paths, bool loops) {
    GString *yaml = writer.event->yaml;
    g_string_append(yaml, "random:");
    for (guint i = 0; i < paths->len; i++) {
        g_string_append_printf(yaml, "%s  - %s", writer.separator, loops ? "{file: " : "");
        event_append_file(writer.event, paths->pdata[i]);
        g_string_append(yaml, loops ? ", loop: true}" : "");
    }
}

static void append_node(effect_writer writer, const layer *item) {
    GString *yaml = writer.event->yaml;
    g_autoptr(GPtrArray) paths = copied_paths(writer.game, item->sound);
    if (!item->sound) {
        g_string_append(yaml, "event: ");
        event_append_event(writer.event,
                           add_effect_event(writer.game, item->nested, writer.events));
    } else if (paths->len > 1) {
        append_alternatives(writer, paths, item->sound->loops);
    } else {
        g_string_append(yaml, "file: ");
        event_append_file(writer.event, paths->pdata[0]);
        if (item->sound->loops) {
            append_key(writer, "loop");
            g_string_append(yaml, "true");
        }
    }
    if (item->delay_ms > 0) {
        append_key(writer, "delay");
        yaml_append_amount(yaml, MIN(item->delay_ms, MAX_DELAY_MS), "ms");
    }
    if (item->sound) {
        append_levels(writer, item->sound);
    }
    g_string_append_c(yaml, '\n');
}

/* Notes what did not come in, and tells whether anything of the layer did. */
static bool note_losses(effect_writer writer, const layer *item) {
    bool plays = !item->sound;
    for (guint i = 0; item->sound && i < item->sound->paths->len; i++) {
        const sound_path *path = &g_array_index(item->sound->paths, sound_path, i);
        if (audio_copy_path(writer.game->audio, path->audio)) {
            plays = true;
        } else {
            g_string_append(writer.event->yaml, "  ");
            yaml_append_comment(writer.event->yaml, "Not imported: %s", path->path);
        }
    }
    return plays;
}

static void append_origin(GString *yaml, const arrangement *plan) {
    g_string_append(yaml, "  ");
    if (plan->speed == 1) {
        yaml_append_comment(yaml, "%s", plan->effect->file->path);
    } else {
        yaml_append_comment(yaml, "%s, nested at %g times its speed", plan->effect->file->path,
                            plan->speed);
    }
    for (guint i = 0; i < plan->effect->sounds->len; i++) {
        const char *name = g_array_index(plan->effect->sounds, gfx_sound, i).audio_event;
        if (name) {
            g_string_append(yaml, "  ");
            yaml_append_comment(yaml, "Audio event: %s", name);
        }
    }
}

static void append_layers(effect_writer writer, const arrangement *plan, const GPtrArray *playing) {
    GString *yaml = writer.event->yaml;
    bool is_list = playing->len > 1;
    writer.separator = is_list ? "\n        " : "\n    ";
    g_string_append(yaml, is_list ? ":\n    layers:\n" : ":\n");
    for (guint i = 0; i < playing->len; i++) {
        const layer *item = playing->pdata[i];
        if (item->owner != plan->effect) {
            g_string_append(yaml, is_list ? "      " : "    ");
            yaml_append_comment(yaml, "From %s", item->owner->file->path);
        }
        g_string_append(yaml, is_list ? "      - " : "    ");
        append_node(writer, item);
    }
}

const char *add_effect_event(const game_files *game, const arrangement *plan, event_set *events) {
    g_autofree char *name = name_of(plan);
    const event_text *known = g_hash_table_lookup(events, name);
    if (known) {
        return known->name;
    }
    effect_writer writer = {game, events, event_set_add(events, name), NULL};
    append_origin(writer.event->yaml, plan);
    g_autoptr(GPtrArray) playing = g_ptr_array_new();
    for (guint i = 0; i < plan->layers->len; i++) {
        layer *item = &g_array_index(plan->layers, layer, i);
        if (note_losses(writer, item)) {
            g_ptr_array_add(playing, item);
        }
    }
    g_string_append(writer.event->yaml, "  ");
    yaml_append_text(writer.event->yaml, name);
    if (playing->len > 0) {
        append_layers(writer, plan, playing);
    } else {
        g_string_append(writer.event->yaml, ": silence\n");
    }
    return writer.event->name;
}
