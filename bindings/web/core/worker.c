#include "core/host.h"
#include "core/roles.h"

struct ear_worker {
    ear_bank bank;
    ear_exchange exchange;
    ear_loader *loader;
    ear_remote remote;
    ear_bridge bridge;
    uint32_t pages_packed;
};

static void put(void *user, const ear_sample_run *run, const int16_t *samples) {
    ear_worker *worker = user;
    ear_bridge_put(&worker->bridge, run, sizeof *run);
    ear_bridge_put(&worker->bridge, samples, run->count * sizeof *samples);
    worker->pages_packed += samples == worker->remote.page[0];
}

static void drop(void *user, uint32_t unit) {
    ear_worker *worker = user;
    ear_bridge_put(&worker->bridge, &(ear_media_change){.unit = unit}, sizeof(ear_media_change));
}

static bool make_parts(ear_worker *worker, ear_arena *arena, const ear_config *config) {
    ear_exchange_init(&worker->exchange, arena, &worker->bank);
    ear_bridge_exchange(&worker->bridge, arena, &worker->exchange, false);
    if (!arena->failed) {
        worker->loader = ear_loader_create(arena, &worker->exchange, config, config->reader);
    }
    if (!worker->loader) {
        return false;
    }
    worker->remote = (ear_remote){.user = worker,
                                  .has_arrived = ear_host_has_arrived,
                                  .reject = ear_host_reject,
                                  .put = put,
                                  .drop = drop};
    ear_loader_use_remote(worker->loader, &worker->remote);
    return true;
}

/* It is tried again as more of the bank comes, so a failure to read leaves nothing behind. */
ear_worker *ear_worker_open(uint64_t memory_bytes, ear_result *result) {
    ear_config config = ear_default_config();
    config.reader.read = ear_host_read;
    config.memory_bytes = memory_bytes;
    ear_bank bank;
    *result = ear_bank_open(&bank, &config.reader, &config.allocator);
    if (*result != EAR_OK) {
        return NULL;
    }
    ear_arena arena = {.allocator = config.allocator};
    ear_worker *worker = EAR_NEW(&arena, ear_worker, 1);
    if (worker) {
        worker->bank = bank;
    }
    *result = worker && make_parts(worker, &arena, &config) ? EAR_OK : EAR_ERROR_MEMORY;
    return *result == EAR_OK ? worker : NULL;
}

ear_bridge *ear_worker_bridge(ear_worker *worker) {
    return &worker->bridge;
}

void ear_worker_unpack(ear_worker *worker) {
    int64_t frame = 0;
    ear_bridge_get(&worker->bridge, &frame, sizeof frame);
    atomic_store(&worker->exchange.frame, frame);
    ear_bridge_unpack_rings(&worker->bridge);
}

size_t ear_worker_pack(ear_worker *worker) {
    worker->pages_packed = 0;
    while (worker->pages_packed < EAR_PARCEL_PAGES && ear_loader_work(worker->loader)) {
    }
    if (worker->bridge.place_bytes == 0 && !ear_bridge_has_news(&worker->bridge)) {
        return 0;
    }
    drop(worker, EAR_NONE);
    return ear_bridge_pack_rings(&worker->bridge);
}

bool ear_worker_is_ready(ear_worker *worker, ear_id event) {
    uint32_t index = ear_bank_find(&worker->bank, EAR_SCOPE_EVENT, event);
    return index != EAR_NONE && ear_loader_is_ready(worker->loader, index);
}

size_t ear_worker_event_files(ear_worker *worker, ear_id event, ear_file_info *files,
                              size_t capacity) {
    uint32_t index = ear_bank_find(&worker->bank, EAR_SCOPE_EVENT, event);
    return index != EAR_NONE ? ear_loader_event_files(worker->loader, index, files, capacity) : 0;
}
