#include "core/host.h"
#include "core/roles.h"

#include "dsp/output.h"
#include "playback/playback.h"

struct ear_worklet {
    ear_config config;
    ear_bank bank;
    ear_mailbox mailbox;
    ear_exchange exchange;
    ear_playback *playback;
    ear_output_stage *output;
    ear_bridge to_page;
    ear_bridge to_worker;
};

static bool make_parts(ear_worklet *worklet, ear_arena *arena, uint32_t play_slots) {
    const ear_config *config = &worklet->config;
    ear_mailbox_init(&worklet->mailbox, arena, &worklet->bank, config->commands, play_slots,
                     config->objects + 1);
    ear_exchange_init(&worklet->exchange, arena, &worklet->bank);
    ear_bridge_mailbox(&worklet->to_page, arena, &worklet->mailbox, true, &worklet->bank);
    ear_bridge_exchange(&worklet->to_worker, arena, &worklet->exchange, true);
    worklet->output = ear_output_create(arena, config->pull_rate_hz);
    worklet->playback =
        ear_playback_create(arena, arena, &worklet->mailbox, &worklet->exchange, config);
    return worklet->playback && !arena->failed;
}

ear_worklet *ear_worklet_open(uint32_t rate_hz, uint32_t objects, uint32_t commands,
                              uint32_t play_slots, uint64_t seed, ear_simd simd) {
    ear_arena arena = {.allocator = ear_system_allocator()};
    ear_reader reader = {.read = ear_host_read};
    ear_worklet *worklet = EAR_NEW(&arena, ear_worklet, 1);
    if (!worklet || ear_bank_open(&worklet->bank, &reader, &arena.allocator) != EAR_OK) {
        return NULL;
    }
    worklet->config = ear_default_config();
    worklet->config.output = EAR_OUTPUT_PULL;
    worklet->config.pull_rate_hz = rate_hz;
    worklet->config.objects = objects;
    worklet->config.commands = commands;
    worklet->config.seed = seed;
    worklet->config.simd = simd;
    return make_parts(worklet, &arena, play_slots) ? worklet : NULL;
}

ear_bridge *ear_worklet_page_bridge(ear_worklet *worklet) {
    return &worklet->to_page;
}

ear_bridge *ear_worklet_worker_bridge(ear_worklet *worklet) {
    return &worklet->to_worker;
}

/* False if there was no input. */
static bool do_what_is_due(ear_playback *playback) {
    bool has_received = ear_playback_receive(playback);
    while (ear_playback_advance(playback)) {
    }
    return has_received;
}

static void step(void *playback, const float *planes[2]) {
    do_what_is_due(playback);
    ear_playback_finish_step(playback, planes);
    ear_playback_send(playback);
}

void ear_worklet_pull(ear_worklet *worklet, float *stereo, size_t frames) {
    ear_output_pull(worklet->output, step, worklet->playback, stereo, frames);
}

void ear_worklet_settle(ear_worklet *worklet) {
    while (do_what_is_due(worklet->playback)) {
    }
    ear_playback_send(worklet->playback);
}

size_t ear_worklet_pack_for_page(ear_worklet *worklet) {
    ear_mixer_status status = {.simd = ear_playback_simd(worklet->playback)};
    for (ear_gauge gauge = 0; gauge < EAR_GAUGE_COUNT; gauge++) {
        status.gauges[gauge] = ear_gauge_read(&worklet->mailbox, gauge);
    }
    ear_bridge_put(&worklet->to_page, &status, sizeof status);
    for (uint32_t bus = 0; bus < worklet->bank.header->buses.count; bus++) {
        ear_meter meter = ear_playback_meter(worklet->playback, bus);
        ear_bridge_put(&worklet->to_page, &meter, sizeof meter);
    }
    return ear_bridge_pack_rings(&worklet->to_page);
}

size_t ear_worklet_pack_for_worker(ear_worklet *worklet) {
    int64_t frame = atomic_load(&worklet->exchange.frame);
    ear_bridge_put(&worklet->to_worker, &frame, sizeof frame);
    return ear_bridge_pack_rings(&worklet->to_worker);
}

static bool change_media(ear_worklet *worklet, const ear_media_change *change) {
    const ear_allocator *allocator = &worklet->config.allocator;
    int16_t **samples = &worklet->exchange.samples[change->unit];
    if (change->count == 0) {
        ear_free(allocator, *samples);
        *samples = NULL;
        return true;
    }
    /* Not zeroed, which for a long file would take longer than a quantum. */
    if (!*samples && change->unit_bytes <= SIZE_MAX) {
        *samples = allocator->allocate(allocator->user, (size_t)change->unit_bytes);
    }
    if (*samples) {
        ear_bridge_get(&worklet->to_worker, *samples + change->offset_samples,
                       change->count * sizeof(int16_t));
    }
    return *samples != NULL;
}

bool ear_worklet_unpack_media(ear_worklet *worklet) {
    for (;;) {
        ear_media_change change;
        ear_bridge_get(&worklet->to_worker, &change, sizeof change);
        if (change.unit == EAR_NONE) {
            ear_bridge_unpack_rings(&worklet->to_worker);
            return true;
        }
        if (!change_media(worklet, &change)) {
            return false;
        }
    }
}
