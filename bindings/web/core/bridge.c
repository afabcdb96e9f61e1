#include "core/bridge.h"

#include <string.h>

static void add_lane(ear_bridge *bridge, ear_ring *ring, bool is_outgoing) {
    bridge->lanes[bridge->lane_count++] = (ear_lane){.ring = ring, .is_outgoing = is_outgoing};
}

static void make_room(ear_bridge *bridge, ear_arena *arena, size_t other_bytes) {
    size_t bytes = other_bytes;
    for (size_t i = 0; i < bridge->lane_count; i++) {
        const ear_ring *ring = bridge->lanes[i].ring;
        bytes += sizeof(uint32_t) + (size_t)ring->capacity * ring->record_bytes;
    }
    bridge->parcel = EAR_NEW(arena, unsigned char, bytes);
}

void ear_bridge_mailbox(ear_bridge *bridge, ear_arena *arena, ear_mailbox *mailbox,
                        bool is_playbacks_end, const ear_bank *bank) {
    add_lane(bridge, &mailbox->commands, !is_playbacks_end);
    add_lane(bridge, &mailbox->notices, is_playbacks_end);
    add_lane(bridge, &mailbox->echoes, is_playbacks_end);
    add_lane(bridge, &mailbox->clocks, is_playbacks_end);
    add_lane(bridge, &mailbox->saves, is_playbacks_end);
    make_room(bridge, arena,
              sizeof(ear_mixer_status) + bank->header->buses.count * sizeof(ear_meter));
}

void ear_bridge_exchange(ear_bridge *bridge, ear_arena *arena, ear_exchange *exchange,
                         bool is_playbacks_end) {
    add_lane(bridge, &exchange->wants, is_playbacks_end);
    add_lane(bridge, &exchange->news, !is_playbacks_end);
    /* Any unit may be dropped, and a page is two runs that may be dropped again. */
    size_t changes = (size_t)exchange->unit_count + (size_t)3 * EAR_PARCEL_PAGES + 1;
    size_t sample_bytes = sizeof(int16_t[EAR_PARCEL_PAGES][2][EAR_PAGE_FRAMES]);
    make_room(bridge, arena, changes * sizeof(ear_media_change) + sample_bytes);
}

unsigned char *ear_bridge_parcel(const ear_bridge *bridge) {
    return bridge->parcel;
}

/* Records to send, or records that have been taken since the writer was last told. */
static uint32_t news_count(const ear_lane *lane) {
    uint32_t ready = ear_ring_ready(lane->ring);
    return lane->is_outgoing ? ready - lane->unanswered : lane->unanswered - ready;
}

bool ear_bridge_has_news(const ear_bridge *bridge) {
    bool has_news = false;
    for (size_t i = 0; i < bridge->lane_count; i++) {
        has_news = has_news || news_count(&bridge->lanes[i]) > 0;
    }
    return has_news;
}

static unsigned char *pass(ear_bridge *bridge, size_t bytes) {
    bridge->place_bytes += bytes;
    return bridge->parcel + bridge->place_bytes - bytes;
}

void ear_bridge_put(ear_bridge *bridge, const void *from, size_t bytes) {
    memcpy(pass(bridge, bytes), from, bytes);
}

void ear_bridge_get(ear_bridge *bridge, void *into, size_t bytes) {
    memcpy(into, pass(bridge, bytes), bytes);
}

size_t ear_bridge_pack_rings(ear_bridge *bridge) {
    for (ear_lane *lane = bridge->lanes; lane < bridge->lanes + bridge->lane_count; lane++) {
        uint32_t count = news_count(lane);
        ear_bridge_put(bridge, &count, sizeof count);
        if (!lane->is_outgoing) {
            lane->unanswered -= count;
            continue;
        }
        for (; count > 0; count--) {
            ear_bridge_put(bridge, ear_ring_peek(lane->ring, lane->unanswered++),
                           lane->ring->record_bytes);
        }
    }
    size_t bytes = bridge->place_bytes;
    bridge->place_bytes = 0;
    return bytes;
}

void ear_bridge_unpack_rings(ear_bridge *bridge) {
    for (ear_lane *lane = bridge->lanes; lane < bridge->lanes + bridge->lane_count; lane++) {
        uint32_t count = 0;
        ear_bridge_get(bridge, &count, sizeof count);
        if (lane->is_outgoing) {
            for (; count > 0; count--, lane->unanswered--) {
                ear_ring_drop(lane->ring);
            }
            continue;
        }
        for (; count > 0; count--, lane->unanswered++) {
            ear_ring_write(lane->ring, pass(bridge, lane->ring->record_bytes));
        }
        ear_ring_publish(lane->ring);
    }
    bridge->place_bytes = 0;
}
