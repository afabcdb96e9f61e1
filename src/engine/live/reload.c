#include "engine/live/reload.h"

#include "command/translate.h"
#include "engine/state.h"
#include "media/unit_map.h"
#include "platform/file.h"

enum {
    NAP_US = 500,
    WATCH_NAP_US = 20000,
    PATIENCE_NS = 1000000000
};

/* The game's side's arrays for the new bank, made before anything changes. */
typedef struct callers_parts {
    ear_mirrored *mirrored;
    ear_cue_book *books;
} callers_parts;

bool ear_reload_look(ear_engine *engine) {
    ear_reloading *reloading = &engine->reloading;
    int state = EAR_SWAP_OFFERED;
    if (atomic_load(&reloading->stage) == state &&
        atomic_compare_exchange_strong(&reloading->stage, &state, EAR_SWAP_TAKEN)) {
        ear_playback_swap(engine->playback, reloading->offer);
        atomic_store(&reloading->stage, EAR_SWAP_SWAPPED);
    }
    return atomic_load(&reloading->stage) != EAR_SWAP_SWAPPED;
}

static bool have_playback_swap(ear_engine *engine, const ear_reload *reload) {
    ear_reloading *reloading = &engine->reloading;
    if (engine->config.output == EAR_OUTPUT_OFFLINE) {
        ear_playback_swap(engine->playback, reload);
        return true;
    }
    int64_t deadline_ns = ear_monotonic_ns() + PATIENCE_NS;
    reloading->offer = reload;
    atomic_store(&reloading->stage, EAR_SWAP_OFFERED);
    while (atomic_load(&reloading->stage) != EAR_SWAP_SWAPPED) {
        int offered = EAR_SWAP_OFFERED;
        if (ear_monotonic_ns() > deadline_ns &&
            atomic_compare_exchange_strong(&reloading->stage, &offered, EAR_SWAP_NONE)) {
            return false;
        }
        ear_sleep_us(NAP_US);
    }
    return true;
}

static void switch_callers(ear_engine *engine, ear_world *world, callers_parts parts) {
    const ear_bank_map *map = &world->reload.map;
    ear_engine_collect_all_notices(engine);
    for (size_t i = 0; i < engine->commands.count; i++) {
        ear_command_record *command = ear_queue_at(&engine->commands, i);
        if (ear_is_lost_load(map, command)) {
            ear_notice_record refusal = ear_lost_load_notice(command->subject);
            refusal.frame = ear_gauge_read(&engine->mailbox, EAR_GAUGE_FRAME);
            ear_engine_queue_notice(engine, &refusal);
        }
        ear_translate_command(map, command);
    }
    ear_mirror_move(&engine->mirror, map, parts.mirrored);
    ear_history_move(&engine->clock.history, map);
    ear_cues_move(engine, map, parts.books);
    world->older = engine->world;
    engine->world = world;
    engine->bank = world->bank;
    ear_notice_record notice = ear_blank_notice(EAR_NOTICE_RELOADED, EAR_REASON_NONE);
    notice.frame = ear_gauge_read(&engine->mailbox, EAR_GAUGE_FRAME);
    ear_engine_queue_notice(engine, &notice);
}

static ear_result take_over(ear_engine *engine, ear_world *world, callers_parts parts) {
    ear_reloading *reloading = &engine->reloading;
    ear_loader *old = engine->world->loader;
    atomic_store(&reloading->wants_turn, true);
    ear_mutex_lock(engine->turn_mutex);
    atomic_store(&reloading->wants_turn, false);
    ear_capture_add_bank(engine->capture, engine->world, world);
    ear_loader_share(world->loader, old, world->reload.units);
    ear_mutex_lock(engine->mutex);
    bool has_swapped = have_playback_swap(engine, &world->reload);
    if (has_swapped) {
        ear_loader_disown(old, world->reload.units);
        switch_callers(engine, world, parts);
        atomic_store(&reloading->stage, EAR_SWAP_NONE);
    } else {
        ear_loader_disown_all(world->loader);
    }
    ear_mutex_unlock(engine->mutex);
    ear_mutex_unlock(engine->turn_mutex);
    return has_swapped ? EAR_OK : EAR_ERROR_TIMEOUT;
}

static ear_result reload(ear_engine *engine, ear_reader reader) {
    ear_reloading *reloading = &engine->reloading;
    ear_world *old = engine->world;
    ear_world *world = NULL;
    reloading->stamp = reloading->path ? ear_file_stamp(reloading->path) : 0;
    ear_result result =
        ear_world_open(&world, &engine->config, reloading->path, reader, &reloading->texts);
    if (result != EAR_OK) {
        return result;
    }
    ear_arena *arena = &world->arena;
    ear_reload *how = &world->reload;
    how->edition = old->reload.edition + 1;
    ear_bank_map_init(&how->map, arena, &old->bank, &world->bank);
    how->units =
        arena->failed ? NULL : ear_map_units(arena, &how->map, &old->exchange, &world->exchange);
    callers_parts parts = {ear_mirror_new_globals(arena, &world->bank),
                           EAR_NEW(arena, ear_cue_book, world->bank.header->timelines.count)};
    how->parts = ear_playback_make_parts(arena, &world->exchange, &engine->config);
    result = how->parts ? take_over(engine, world, parts) : EAR_ERROR_MEMORY;
    if (result != EAR_OK) {
        ear_playback_destroy(how->parts);
        ear_world_close(world);
    }
    return result;
}

/* After a swap, a world's `parts` are those of the world before it. */
void ear_reload_sweep(ear_engine *engine, bool has_stopped) {
    uint64_t first_live =
        has_stopped ? UINT64_MAX : ear_playback_first_live_edition(engine->playback);
    ear_world *last_live = engine->world;
    while (last_live->older && last_live->older->reload.edition >= first_live) {
        last_live = last_live->older;
    }
    for (ear_world *world = last_live; world->older; world = world->older) {
        ear_playback_destroy(world->reload.parts);
    }
    ear_world_close(last_live->older);
    last_live->older = NULL;
}

ear_result ear_reload_bank(ear_engine *engine, const ear_reader *reader) {
    if (!engine || (reader ? !reader->read : !engine->reloading.path)) {
        return EAR_ERROR_ARGUMENT;
    }
    ear_mutex_lock(engine->reloading.mutex);
    ear_result result = reload(engine, reader ? *reader : (ear_reader){0});
    ear_reload_sweep(engine, false);
    ear_mutex_unlock(engine->reloading.mutex);
    return result;
}

static void tell_failure(ear_engine *engine, ear_result result) {
    ear_reason reason = result == EAR_ERROR_MEMORY ? EAR_REASON_BUDGET : EAR_REASON_DAMAGED;
    ear_notice_record notice = ear_blank_notice(
        EAR_NOTICE_RELOADED, result == EAR_ERROR_READ ? EAR_REASON_UNREADABLE : reason);
    ear_mutex_lock(engine->mutex);
    notice.frame = ear_gauge_read(&engine->mailbox, EAR_GAUGE_FRAME);
    ear_engine_queue_notice(engine, &notice);
    ear_mutex_unlock(engine->mutex);
}

void ear_reload_watch(void *user) {
    ear_engine *engine = user;
    ear_reloading *reloading = &engine->reloading;
    for (; !atomic_load(&engine->is_closing); ear_sleep_us(WATCH_NAP_US)) {
        ear_mutex_lock(reloading->mutex);
        uint64_t stamp = ear_file_stamp(reloading->path);
        ear_result result =
            stamp != 0 && stamp != reloading->stamp ? reload(engine, (ear_reader){0}) : EAR_OK;
        if (result == EAR_ERROR_TIMEOUT) {
            reloading->stamp = 0; /* so that it is tried again once the host pulls */
        } else if (result != EAR_OK) {
            tell_failure(engine, result);
        }
        ear_reload_sweep(engine, false);
        ear_mutex_unlock(reloading->mutex);
    }
}
