/* Joining the parts, and taking them apart. */
#include "engine/plugins.h"
#include "engine/state.h"
#include "platform/file.h"

#include <string.h>

enum {
    MOST_OBJECTS = 1 << 22,
    MOST_COMMANDS = 1 << 22,
    /* The audio thread cannot wake the loader without a system call, so the loader looks. */
    LOADER_NAP_US = 2000,
};

ear_config ear_default_config(void) {
    return (ear_config){.allocator = ear_system_allocator(),
                        .output = EAR_OUTPUT_DEVICE,
                        .pull_rate_hz = EAR_CLOCK_HZ,
                        .simd = EAR_SIMD_BEST,
                        .objects = 4096,
                        .commands = 4096,
                        .memory_bytes = EAR_FROM_PROJECT};
}

static bool config_ok(const ear_config *config) {
    double longest_delay_s = config->output == EAR_OUTPUT_OFFLINE ? EAR_MAX_TIME_S : 0;
    return (config->bank_path || config->reader.read) && config->allocator.allocate &&
           config->allocator.release && (unsigned)config->output <= EAR_OUTPUT_OFFLINE &&
           config->pull_rate_hz >= 8000 && config->pull_rate_hz <= 384000 &&
           (unsigned)config->simd <= EAR_SIMD_NEON && config->objects <= MOST_OBJECTS &&
           config->commands >= 1 && config->commands <= MOST_COMMANDS && config->io_delay_s >= 0 &&
           config->io_delay_s <= longest_delay_s && ear_plugins_are_valid(config) &&
           ear_device_id_fits(config->device_id) &&
           (!config->watches_bank ||
            (!config->reader.read && config->output != EAR_OUTPUT_OFFLINE));
}

static ear_result open_bank(ear_engine *engine) {
    ear_config *config = &engine->config;
    ear_reloading *reloading = &engine->reloading;
    reloading->mutex = ear_mutex_create(&engine->arena);
    if (!config->reader.read) {
        size_t bytes = strlen(config->bank_path) + 1;
        reloading->path = EAR_NEW(&engine->arena, char, bytes);
        if (reloading->path) {
            reloading->stamp = ear_file_stamp(memcpy(reloading->path, config->bank_path, bytes));
        }
    }
    if (engine->arena.failed || !reloading->mutex) {
        return EAR_ERROR_MEMORY;
    }
    ear_result result =
        ear_world_open(&engine->world, config, reloading->path, config->reader, &reloading->texts);
    engine->bank = result == EAR_OK ? engine->world->bank : engine->bank;
    return result;
}

static bool make_parts(ear_engine *engine, bool has_playback) {
    ear_arena *arena = &engine->arena;
    const ear_config *config = &engine->config;
    /* More handles than instances, so that the limit is judged on the play's own frame. */
    uint32_t play_slots = engine->bank.settings->instances + config->commands;
    uint32_t object_slots = config->objects + 1;
    ear_mailbox_init(&engine->mailbox, arena, &engine->bank, config->commands, play_slots,
                     object_slots);
    ear_clock_init(engine);
    ear_handles_init(&engine->plays, arena, play_slots);
    ear_handles_init(&engine->objects, arena, object_slots);
    ear_object_names_init(&engine->object_names, arena, object_slots);
    ear_positions_init(&engine->positions, arena, object_slots);
    ear_mirror_init(&engine->mirror, arena, &engine->bank, object_slots);
    engine->commands.record_bytes = sizeof(ear_command_record);
    engine->notices.record_bytes = sizeof(ear_queued_notice);
    if (has_playback) {
        engine->playback = ear_playback_create(arena, &engine->world->arena, &engine->mailbox,
                                               &engine->world->exchange, config);
    }
    engine->output = ear_output_create(
        arena, config->output == EAR_OUTPUT_DEVICE ? EAR_CLOCK_HZ : config->pull_rate_hz);
    engine->mutex = ear_mutex_create(arena);
    engine->turn_mutex = ear_mutex_create(arena);
    if (arena->failed || (has_playback && !engine->playback) || !engine->mutex ||
        !engine->turn_mutex || !ear_queue_reserve(&engine->notices, &config->allocator)) {
        return false;
    }
    ear_pool_take(&engine->objects.pool); /* slot 0 is the global object's */
    return true;
}

/* So that playback knows of every preload by frame 0. */
static ear_result preload(ear_engine *engine) {
    ear_result result = EAR_OK;
    if (engine->config.capture_path) {
        result =
            ear_capture_start(&engine->capture, &engine->arena, &engine->config, engine->world);
        ear_playback_keep_journal(engine->playback, ear_capture_journal(engine->capture));
    }
    if (result == EAR_OK && !engine->is_replay) {
        ear_loader_preload(engine->world->loader);
        ear_engine_settle(engine);
    }
    return result;
}

static void run_loader(void *user) {
    ear_engine *engine = user;
    while (!atomic_load(&engine->is_closing)) {
        ear_mutex_lock(engine->turn_mutex);
        bool is_busy = ear_loader_work(engine->world->loader);
        ear_mutex_unlock(engine->turn_mutex);
        if (!is_busy || atomic_load(&engine->reloading.wants_turn)) {
            ear_sleep_us(LOADER_NAP_US);
        }
    }
}

static bool start_threads(ear_engine *engine) {
    if (engine->config.output == EAR_OUTPUT_OFFLINE) {
        return true;
    }
    engine->loader_thread = ear_thread_start(&engine->arena, "earshot loader", run_loader, engine);
    if (engine->config.watches_bank) {
        engine->reloading.watcher =
            ear_thread_start(&engine->arena, "earshot watch", ear_reload_watch, engine);
        if (!engine->reloading.watcher) {
            return false;
        }
    }
    if (!engine->loader_thread || engine->config.output == EAR_OUTPUT_PULL) {
        return engine->loader_thread != NULL;
    }
    return ear_clock_start_device(engine);
}

ear_result ear_engine_create(const ear_config *config, ear_engine_kind kind, ear_engine **engine) {
    if (engine) {
        *engine = NULL;
    }
    if (!engine || !config || !config_ok(config)) {
        return EAR_ERROR_ARGUMENT;
    }
    ear_engine *made = ear_allocate(&config->allocator, 1, sizeof *made);
    if (!made) {
        return EAR_ERROR_MEMORY;
    }
    made->config = *config;
    made->is_replay = kind == EAR_ENGINE_REPLAY;
    made->arena.allocator = config->allocator;
    atomic_init(&made->is_closing, false);
    ear_result result = open_bank(made);
    bool plays = kind != EAR_ENGINE_CALLERS_SIDE;
    if (result == EAR_OK &&
        !(ear_plugins_copy(&made->config, &made->arena) && make_parts(made, plays))) {
        result = EAR_ERROR_MEMORY;
    }
    if (result == EAR_OK && plays) {
        result = preload(made);
    }
    if (result == EAR_OK && plays && !start_threads(made)) {
        result = EAR_ERROR_MEMORY;
    }
    if (result != EAR_OK) {
        ear_destroy(made);
        return result;
    }
    *engine = made;
    return EAR_OK;
}

ear_result ear_create(const ear_config *config, ear_engine **engine) {
    return ear_engine_create(config, EAR_ENGINE_WHOLE, engine);
}

void ear_engine_close_link(ear_engine *engine) {
    ear_mutex_lock(engine->mutex);
    ear_attachment link = engine->link;
    engine->link = (ear_attachment){0};
    ear_mutex_unlock(engine->mutex);
    if (link.close) {
        link.close(link.user);
    }
}

void ear_destroy(ear_engine *engine) {
    if (!engine) {
        return;
    }
    ear_allocator allocator = engine->config.allocator;
    if (engine->link.close) {
        ear_engine_close_link(engine);
    }
    atomic_store(&engine->is_closing, true);
    ear_thread_join(engine->reloading.watcher);
    ear_device_stop(engine->device);
    ear_thread_join(engine->loader_thread);
    ear_capture_finish(engine->capture);
    ear_playback_destroy(engine->playback);
    if (engine->world) {
        ear_reload_sweep(engine, true);
    }
    ear_mutex_destroy(engine->reloading.mutex);
    ear_profile_free(engine);
    ear_clock_free(engine);
    ear_mutex_destroy(engine->mutex);
    ear_mutex_destroy(engine->turn_mutex);
    ear_mirror_free(&engine->mirror, &allocator);
    ear_saves_free(&engine->saves, &allocator);
    ear_queue_free(&engine->commands, &allocator);
    ear_queue_free(&engine->notices, &allocator);
    ear_arena_free(&engine->arena);
    ear_world_close(engine->world);
    ear_world_free_texts(&engine->reloading.texts, &allocator);
    ear_free(&allocator, engine);
}
