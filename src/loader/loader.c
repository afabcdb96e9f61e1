#include "bank/reference.h"
#include "loader/budget.h"
#include "loader/fetch.h"
#include "loader/lists.h"
#include "loader/references.h"
#include "loader/tickets.h"
#include "loader/units.h"

static bool receive(ear_loader *loader) {
    ear_ring *ring = &loader->exchange->wants;
    uint32_t count = ear_ring_ready(ring);
    loader->frame = atomic_load_explicit(&loader->exchange->frame, memory_order_relaxed);
    for (uint32_t i = 0; i < count; i++) {
        ear_want want;
        ear_ring_take(ring, &want);
        if (want.is_reference) {
            ear_tickets_note(loader, &want);
            ear_references_update(loader, &want);
        } else {
            ear_units_take_want(loader, &want);
        }
    }
    return count > 0;
}

static bool load_a_page(ear_loader *loader) {
    uint32_t unit =
        loader->remote ? ear_remote_next_unit(loader) : ear_lists_most_urgent_due(loader);
    if (unit == EAR_NONE) {
        return false;
    }
    ear_mutex_unlock(loader->mutex);
    ear_reason failure = ear_fetch_page(loader, unit);
    ear_mutex_lock(loader->mutex);
    uint64_t frame_bytes = ear_unit_file(loader, unit)->channels * sizeof(int16_t);
    if (failure != EAR_REASON_NONE) {
        /* Even for lack of memory it must not wait for room: its own would set it going again. */
        loader->units[unit].failure = (uint8_t)failure;
        ear_unit_move(loader, unit, EAR_UNIT_FAILED);
    } else if (loader->units[unit].loaded_frames * frame_bytes == ear_unit_bytes(loader, unit)) {
        ear_unit_move(loader, unit, EAR_UNIT_RESIDENT);
    }
    return true;
}

/* An answer never overtakes the news of its files. */
static bool send(ear_loader *loader) {
    ear_ring *ring = &loader->exchange->news;
    uint32_t written = ring->written;
    if (loader->told_bytes != loader->used_bytes && ear_ring_room(ring) > 0) {
        loader->told_bytes = loader->used_bytes;
        ear_ring_write(ring, &(ear_news){.type = EAR_NEWS_BYTES, .amount = loader->used_bytes});
    }
    uint32_t room = loader->is_offline ? EAR_AMPLE_ROOM : ear_budget_room_for_streams(loader);
    if (loader->told_room != room && ear_ring_room(ring) > 0) {
        loader->told_room = room;
        ear_ring_write(ring, &(ear_news){.type = EAR_NEWS_ROOM, .amount = room});
    }
    ear_units_send(loader);
    if (loader->to_tell.count == 0) {
        ear_tickets_send(loader);
    }
    ear_ring_publish(ring);
    return ring->written != written;
}

bool ear_loader_work(ear_loader *loader) {
    ear_mutex_lock(loader->mutex);
    bool has_received = receive(loader);
    ear_tickets_issue(loader);
    ear_units_review(loader);
    ear_budget_expire(loader);
    bool has_admitted = ear_budget_admit(loader);
    bool has_loaded = load_a_page(loader);
    ear_tickets_advance(loader);
    bool has_sent = send(loader);
    bool has_more = loader->asked.count > 0 || loader->has_more_room;
    ear_mutex_unlock(loader->mutex);
    return has_received || has_admitted || has_loaded || has_sent || has_more;
}

ear_loader *ear_loader_create(ear_arena *arena, ear_exchange *exchange, const ear_config *config,
                              ear_reader reader) {
    ear_loader *loader = EAR_NEW(arena, ear_loader, 1);
    if (!loader) {
        return NULL;
    }
    const ear_bank *bank = exchange->bank;
    loader->bank = bank;
    loader->exchange = exchange;
    loader->reader = reader;
    loader->told_room = EAR_AMPLE_ROOM;
    loader->is_offline = config->output == EAR_OUTPUT_OFFLINE;
    loader->allocator = config->allocator;
    loader->budget_bytes = config->memory_bytes != EAR_FROM_PROJECT ? config->memory_bytes
                                                                    : bank->settings->memory_bytes;
    loader->references = EAR_NEW(arena, ear_reference_state, ear_reference_count(bank));
    loader->leaf_is_needed = EAR_NEW(arena, bool, bank->header->leaves.count);
    loader->files = EAR_NEW(arena, ear_file_state, bank->header->files.count);
    loader->decoders = EAR_NEW(arena, ear_decoder_state, bank->header->setups.count);
    loader->units = EAR_NEW(arena, ear_unit, exchange->unit_count);
    loader->unit_links = EAR_NEW(arena, ear_link, exchange->unit_count);
    ear_worklist_init(&loader->asked, arena, ear_reference_count(bank));
    ear_worklist_init(&loader->answered, arena, ear_reference_count(bank));
    ear_worklist_init(&loader->to_review, arena, exchange->unit_count);
    ear_worklist_init(&loader->to_tell, arena, exchange->unit_count);
    loader->mutex = arena->failed ? NULL : ear_mutex_create(arena);
    if (!loader->mutex) {
        return NULL;
    }
    ear_references_preload(loader);
    loader->io_delay_frames = ear_nearest_frame(ear_ticks_of_seconds(config->io_delay_s));
    return loader;
}

void ear_loader_preload(ear_loader *loader) {
    int64_t io_delay_frames = loader->io_delay_frames;
    loader->io_delay_frames = 0;
    while (ear_loader_work(loader)) {
    }
    loader->io_delay_frames = io_delay_frames;
}

void ear_loader_destroy(ear_loader *loader) {
    if (!loader) {
        return;
    }
    ear_tickets_free_all(loader);
    for (uint32_t unit = 0; unit < loader->exchange->unit_count; unit++) {
        if (!loader->units[unit].is_given_away) {
            ear_free(&loader->allocator, loader->exchange->samples[unit]);
        }
    }
    for (uint32_t setup = 0; setup < loader->bank->header->setups.count; setup++) {
        ear_decoder_close(loader->decoders[setup].decoder, &loader->allocator);
    }
    ear_free(&loader->allocator, loader->chunk);
    ear_mutex_destroy(loader->mutex);
}
