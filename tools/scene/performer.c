#include "scene/performer.h"

struct performer {
    const scene *script;
    ear_engine *engine;
    int64_t origin_frame;
    guint commands_sent;
    uint32_t plays_numbered;
    GHashTable *objects;      /* from a name to its ear_object, until it is removed */
    GHashTable *plays;        /* the set of known_play, by handle, until each has ended */
    GHashTable *object_names; /* from a handle's bits */
    GHashTable *labels;       /* from an id to its name */
    save_shelf *saves;
};

typedef struct known_play {
    uint64_t handle_bits; /* first, where g_int64_hash reads it */
    scene_play play;
} known_play;

static uint32_t most_commands_within(const scene *script, int64_t window_frames) {
    uint32_t most = 0;
    for (uint32_t first = 0, last = 0; last < script->commands->len; last++) {
        int64_t since = scene_command_at(script, last)->data.frame - window_frames;
        while (scene_command_at(script, first)->data.frame < since) {
            first++;
        }
        most = MAX(most, last - first + 1);
    }
    return most;
}

/* ear_config.objects also bounds the values that are set, so each of those counts as one. So does
 * each removal, since the old object keeps its place while its one-shots finish. */
static uint32_t count_objects_and_values(const scene *script) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    uint32_t removals = 0;
    for (guint i = 0; i < script->commands->len; i++) {
        const scene_command *command = scene_command_at(script, i);
        removals += command->data.type == EAR_COMMAND_REMOVE;
        const char *object = command->object.text;
        if (object) {
            g_hash_table_add(seen, g_strdup(object));
        }
        if (object && command->data.type == EAR_COMMAND_SET) {
            g_hash_table_add(seen, g_strconcat(object, " ", command->name.text, NULL));
        }
    }
    return g_hash_table_size(seen) + removals;
}

ear_config performer_config(const scene *script, int64_t window_frames) {
    ear_config config = ear_default_config();
    uint32_t commands = most_commands_within(script, window_frames);
    uint32_t objects = count_objects_and_values(script);
    config.commands = MAX(config.commands, commands);
    config.objects = MAX(config.objects, objects);
    return config;
}

performer *performer_new(const scene *script, const ear_bank *bank, ear_engine *engine,
                         int64_t origin_frame) {
    performer *player = g_new(performer, 1);
    *player = (performer){
        .script = script,
        .engine = engine,
        .origin_frame = origin_frame,
        .objects = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        .plays = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .object_names = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .labels = g_hash_table_new(g_int64_hash, g_int64_equal),
        .saves = shelf_new(),
    };
    for (guint i = 0; i < script->commands->len; i++) {
        const scene_command *command = scene_command_at(script, i);
        if (command->label.text) {
            g_hash_table_insert(player->labels, (void *)&command->data.label,
                                (void *)command->label.text);
        }
    }
    for (uint32_t i = 0; i < bank->header->commands.count; i++) {
        const ear_bank_command *command = &bank->commands[i];
        if (command->type == EAR_COMMAND_PLAY && command->value != EAR_NONE) {
            g_hash_table_insert(player->labels, (void *)&command->label,
                                (void *)ear_bank_text(bank, command->value));
        }
    }
    return player;
}

void performer_free(performer *player) {
    if (!player) {
        return;
    }
    g_hash_table_unref(player->objects);
    g_hash_table_unref(player->plays);
    g_hash_table_unref(player->object_names);
    g_hash_table_unref(player->labels);
    shelf_free(player->saves);
    g_free(player);
}

const scene_command *performer_next(const performer *player) {
    bool any_left = player->commands_sent < player->script->commands->len;
    return any_left ? scene_command_at(player->script, player->commands_sent) : NULL;
}

static ear_object object_named(performer *player, const char *name) {
    if (!name) {
        return EAR_GLOBAL;
    }
    ear_object *object = g_hash_table_lookup(player->objects, name);
    if (!object) {
        object = g_new(ear_object, 1);
        *object = ear_create_object(player->engine);
        g_hash_table_insert(player->objects, (void *)name, object);
        g_hash_table_insert(player->object_names, g_memdup2(&object->bits, sizeof object->bits),
                            (void *)name);
    }
    return *object;
}

bool performer_must_wait(const performer *player) {
    const scene_command *next = performer_next(player);
    return next && next->data.type == EAR_COMMAND_RESTORE && shelf_is_expecting(player->saves);
}

static const known_play *add_play(performer *player, ear_instance handle,
                                  const scene_command *command) {
    known_play *known = g_new(known_play, 1);
    *known = (known_play){handle.bits, {.number = ++player->plays_numbered, .command = command}};
    g_hash_table_add(player->plays, known);
    return known;
}

static bool send_restore(performer *player, const scene_command *command, ear_command_data data,
                         diagnostics *list) {
    g_autoptr(GBytes) save = shelf_read(player->saves, command, list);
    if (!save) {
        return false;
    }
    data.data = g_bytes_get_data(save, &data.data_bytes);
    ear_result result = ear_send(player->engine, &data, NULL);
    if (result != EAR_OK) {
        diagnose_error(list, command->file.place, "cannot restore '%s': %s", command->file.text,
                       result == EAR_ERROR_DAMAGED ? "it is damaged or cut short, or is not a save"
                                                   : ear_result_text(result));
    }
    return result == EAR_OK;
}

bool performer_send(performer *player, diagnostics *list) {
    const scene_command *command = scene_command_at(player->script, player->commands_sent++);
    ear_command_data data = command->data;
    data.frame += player->origin_frame;
    data.object = object_named(player, command->object.text);
    if (data.type == EAR_COMMAND_RESTORE) {
        return send_restore(player, command, data, list);
    }
    ear_instance started = {0};
    ear_result result = ear_send(player->engine, &data, &started);
    if (result != EAR_OK) {
        diagnose_error(list, command->place, "the engine turned this down: %s",
                       ear_result_text(result));
    } else if (data.type == EAR_COMMAND_REMOVE) {
        g_hash_table_remove(player->objects, command->object.text);
    } else if (data.type == EAR_COMMAND_PLAY) {
        add_play(player, started, command);
    } else if (data.type == EAR_COMMAND_SAVE) {
        shelf_expect(player->saves, command);
    }
    return result == EAR_OK;
}

/* A report names plays but has no lines for them, so it gives none a number. */
static scene_play play_of(performer *player, const ear_notice *notice) {
    const known_play *known = g_hash_table_lookup(player->plays, &notice->instance.bits);
    if (!known && notice->event && notice->type != EAR_NOTICE_PLAYING) {
        known = add_play(player, notice->instance, NULL);
    }
    scene_play play = known ? known->play : (scene_play){0};
    play.object = g_hash_table_lookup(player->object_names, &notice->object.bits);
    play.label = g_hash_table_lookup(player->labels, &notice->label);
    if (notice->type == EAR_NOTICE_END || notice->type == EAR_NOTICE_REFUSED) {
        g_hash_table_remove(player->plays, &notice->instance.bits);
    }
    return play;
}

bool performer_poll(performer *player, ear_notice *notice, scene_play *play) {
    if (!ear_poll(player->engine, notice)) {
        return false;
    }
    *play = notice->type == EAR_NOTICE_SAVED
                ? (scene_play){.command = shelf_put(player->saves, notice)}
                : play_of(player, notice);
    return true;
}

const save_shelf *performer_saves(const performer *player) {
    return player->saves;
}
