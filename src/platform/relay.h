/* Passes the job of calling `pull` between a device's thread and the silent clock, so that only one
 * has it at a time and neither waits for the other. */
#ifndef EAR_PLATFORM_RELAY_H
#define EAR_PLATFORM_RELAY_H

#include "platform/device.h"

#include <stdatomic.h>

#define EAR_RELAY_TICK_US 10000
#define EAR_RELAY_TICK_FRAMES (EAR_CLOCK_HZ / (1000000 / EAR_RELAY_TICK_US))

typedef struct ear_relay {
    ear_device_pull pull;
    void *user;
    atomic_bool audible; /* whether it is the device's turn; if not, it is the clock's */
    atomic_bool closing; /* the device fades out */
    atomic_uint baton;   /* odd while someone pulls; each block of the device's adds 2 */

    /* These two go with the baton. */
    uint32_t faded_frames; /* how far the device's sound is from full level */
    int64_t pulled_frames;

    /* The frames given to this stream, silence included, and what to add to a count of them to get
     * one of the frames pulled. That is EAR_NEVER while the stream is not being given those. */
    int64_t stream_frames;
    _Atomic int64_t stream_origin;

    /* The clock's own. */
    unsigned baton_seen;
    int64_t owed_ns;
    float unheard[2 * EAR_RELAY_TICK_FRAMES];
} ear_relay;

/* While no stream is open. */
void ear_relay_begin_stream(ear_relay *relay);

/* The device's thread. Gives silence when it is not its turn, and fades in after the clock's. */
void ear_relay_fill(ear_relay *relay, float *stereo, size_t frames);

/* The clock's thread. On its turn, pulls for the time that has passed since anyone last did. */
void ear_relay_tick(ear_relay *relay, int64_t elapsed_ns);

#endif
