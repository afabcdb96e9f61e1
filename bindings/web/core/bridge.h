/* Carries rings between two instances of the module, which share no memory. Each has its own copy
 * of a ring, and JavaScript moves parcels of bytes between them. A record leaves the writer's copy
 * only once it has been taken from the reader's, so a ring fills, and its rules for overflow hold,
 * just as when two threads share it. */
#ifndef EAR_WEB_BRIDGE_H
#define EAR_WEB_BRIDGE_H

#include "command/mailbox.h"
#include "loader/remote.h"

#include <earshot/mix.h>

enum {
    EAR_MOST_LANES = 5,
    /* So that copying a parcel of samples is a small part of an audio quantum. */
    EAR_PARCEL_PAGES = 4,
};

typedef struct ear_lane {
    ear_ring *ring;
    bool is_outgoing;
    uint32_t unanswered; /* records that have crossed, which the writer's copy still holds */
} ear_lane;

typedef struct ear_bridge {
    ear_lane lanes[EAR_MOST_LANES];
    size_t lane_count;
    unsigned char *parcel; /* the one that is being packed or unpacked */
    size_t place_bytes;
} ear_bridge;

/* Beside the rings, a parcel to the page has this, and then an ear_meter for each bus. */
typedef struct ear_mixer_status {
    int64_t gauges[EAR_GAUGE_COUNT];
    ear_simd simd;
} ear_mixer_status;

/* Before the rings, a parcel from the loader has a list of these, which ends with the unit
 * EAR_NONE. Each is followed by its samples, and one with none drops its unit. */
typedef ear_sample_run ear_media_change;

/* These make one end of a bridge, with room for any parcel. The caller tests the arena. */
void ear_bridge_mailbox(ear_bridge *bridge, ear_arena *arena, ear_mailbox *mailbox,
                        bool is_playbacks_end, const ear_bank *bank);
void ear_bridge_exchange(ear_bridge *bridge, ear_arena *arena, ear_exchange *exchange,
                         bool is_playbacks_end);

/* Where JavaScript finds a parcel, and puts one. */
unsigned char *ear_bridge_parcel(const ear_bridge *bridge);

/* Whether there are records to send, or room to give back. */
bool ear_bridge_has_news(const ear_bridge *bridge);

/* Go on from the place in the parcel. */
void ear_bridge_put(ear_bridge *bridge, const void *from, size_t bytes);
void ear_bridge_get(ear_bridge *bridge, void *into, size_t bytes);

/* The rings end a parcel, so these two go back to its start. The first returns its size. */
size_t ear_bridge_pack_rings(ear_bridge *bridge);
void ear_bridge_unpack_rings(ear_bridge *bridge);

#endif
