#include "core/host.h"
#include "core/roles.h"

#include "bank/reference.h"
#include "engine/commands/resolve.h"
#include "engine/state.h"

struct ear_page {
    ear_engine *engine;
    ear_bridge bridge;
    ear_simd simd;
    ear_meter *meters;
};

ear_page *ear_page_open(const ear_config *config, ear_result *result) {
    ear_config own = *config;
    own.reader.read = ear_host_read;
    own.timer.now_s = ear_host_now_s;
    own.output = EAR_OUTPUT_PULL;
    ear_engine *engine = NULL;
    *result = ear_engine_create(&own, EAR_ENGINE_CALLERS_SIDE, &engine);
    if (*result != EAR_OK) {
        return NULL;
    }
    ear_arena *arena = &engine->arena;
    ear_page *page = EAR_NEW(arena, ear_page, 1);
    if (page) {
        page->engine = engine;
        page->meters = EAR_NEW(arena, ear_meter, engine->bank.header->buses.count);
        ear_bridge_mailbox(&page->bridge, arena, &engine->mailbox, false, &engine->bank);
    }
    *result = arena->failed ? EAR_ERROR_MEMORY : EAR_OK;
    return arena->failed ? NULL : page;
}

ear_engine *ear_page_engine(const ear_page *page) {
    return page->engine;
}

ear_bridge *ear_page_bridge(ear_page *page) {
    return &page->bridge;
}

uint32_t ear_page_play_slots(const ear_page *page) {
    return page->engine->mailbox.play_slots;
}

bool ear_page_has_object(const ear_page *page, ear_object object) {
    return object.bits == 0 || ear_handles_is_alive(&page->engine->objects, object.bits);
}

void ear_page_unpack(ear_page *page) {
    ear_mailbox *mailbox = &page->engine->mailbox;
    ear_mixer_status status;
    ear_bridge_get(&page->bridge, &status, sizeof status);
    status.gauges[EAR_GAUGE_FRAME] =
        ear_max(status.gauges[EAR_GAUGE_FRAME], ear_gauge_read(mailbox, EAR_GAUGE_FRAME));
    for (ear_gauge gauge = 0; gauge < EAR_GAUGE_COUNT; gauge++) {
        ear_gauge_set(mailbox, gauge, status.gauges[gauge]);
    }
    page->simd = status.simd;
    ear_bridge_get(&page->bridge, page->meters,
                   page->engine->bank.header->buses.count * sizeof(ear_meter));
    ear_bridge_unpack_rings(&page->bridge);
}

void ear_page_note_mixed(ear_page *page, double pulled_frames) {
    ear_engine *engine = page->engine;
    int64_t frame = (int64_t)(pulled_frames * EAR_CLOCK_HZ / engine->config.pull_rate_hz);
    ear_gauge_set(&engine->mailbox, EAR_GAUGE_FRAME,
                  ear_max(frame, ear_gauge_read(&engine->mailbox, EAR_GAUGE_FRAME)));
}

ear_simd ear_page_simd(const ear_page *page) {
    return page->simd;
}

const ear_meter *ear_page_meter(const ear_page *page, ear_id bus) {
    uint32_t index = ear_bank_find(&page->engine->bank, EAR_SCOPE_BUS, bus);
    return index != EAR_NONE ? &page->meters[index] : NULL;
}

const char *ear_page_load_name(const ear_page *page, const ear_command_data *load) {
    ear_command_record record;
    return ear_resolve(page->engine, load, &record) == EAR_OK
               ? ear_reference_name(&page->engine->bank, record.subject)
               : NULL;
}
