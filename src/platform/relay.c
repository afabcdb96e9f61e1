#include "platform/relay.h"

#include "base/clock.h"
#include "base/maths.h"

#include <string.h>

#define TICK_NS (EAR_RELAY_TICK_US * INT64_C(1000))

/* A longer wait means that the whole process stood still, as in a debugger. A device would not
 * make that time up either. */
#define LONGEST_TICK_NS (20 * TICK_NS)

/* Catching up any faster could outrun the streams' read-ahead. */
#define MOST_BLOCKS_A_TICK 3

/* Fails if someone is pulling, or if the device has pulled since `seen` was read. */
static bool take_baton(ear_relay *relay, unsigned seen) {
    return seen % 2 == 0 && atomic_compare_exchange_strong(&relay->baton, &seen, seen + 1);
}

static void fade(ear_relay *relay, float *stereo, size_t frames) {
    bool closing = atomic_load(&relay->closing);
    for (size_t i = 0; i < frames && (closing || relay->faded_frames > 0); i++) {
        float gain = 1 - (float)relay->faded_frames / EAR_RAMP_FRAMES;
        stereo[2 * i] *= gain;
        stereo[2 * i + 1] *= gain;
        if (!closing) {
            relay->faded_frames--;
        } else if (relay->faded_frames < EAR_RAMP_FRAMES) {
            relay->faded_frames++;
        }
    }
}

void ear_relay_begin_stream(ear_relay *relay) {
    relay->stream_frames = 0;
    atomic_store(&relay->stream_origin, EAR_NEVER);
    atomic_store(&relay->closing, false);
}

void ear_relay_fill(ear_relay *relay, float *stereo, size_t frames) {
    relay->stream_frames += (int64_t)frames;
    unsigned baton = atomic_load(&relay->baton);
    if (!atomic_load(&relay->audible) || !take_baton(relay, baton)) {
        memset(stereo, 0, 2 * frames * sizeof *stereo);
        return;
    }
    relay->pull(relay->user, stereo, frames);
    fade(relay, stereo, frames);
    relay->pulled_frames += (int64_t)frames;
    atomic_store(&relay->stream_origin, relay->pulled_frames - relay->stream_frames);
    atomic_store(&relay->baton, baton + 2);
}

void ear_relay_tick(ear_relay *relay, int64_t elapsed_ns) {
    unsigned baton = atomic_load(&relay->baton);
    if (baton != relay->baton_seen || baton % 2 != 0) {
        relay->baton_seen = baton;
        relay->owed_ns = 0;
        return;
    }
    relay->owed_ns += ear_min(elapsed_ns, LONGEST_TICK_NS);
    if (atomic_load(&relay->audible) || !take_baton(relay, baton)) {
        return;
    }
    for (int block = 0; block < MOST_BLOCKS_A_TICK && relay->owed_ns >= TICK_NS; block++) {
        relay->pull(relay->user, relay->unheard, EAR_RELAY_TICK_FRAMES);
        relay->pulled_frames += EAR_RELAY_TICK_FRAMES;
        atomic_store(&relay->stream_origin, EAR_NEVER);
        relay->owed_ns -= TICK_NS;
        relay->faded_frames = EAR_RAMP_FRAMES;
    }
    atomic_store(&relay->baton, baton);
}
