/* Time inside the engine. */
#ifndef EAR_BASE_CLOCK_H
#define EAR_BASE_CLOCK_H

#include <earshot/types.h>

/* All logic and mixing runs in steps of this size, whatever the host asks for. It mixes a tenth
 * faster than 128 does, and still lets any change begin within 6 ms. */
#define EAR_STEP_FRAMES 256

/* Any step in level or position that names no fade takes this long: 10 ms. */
#define EAR_RAMP_FRAMES 480

/* Exact time, in fractions of a frame. It is rounded only when something falls due. */
typedef int64_t ear_ticks;
#define EAR_TICK_BITS 20
#define EAR_TICKS_PER_FRAME (INT64_C(1) << EAR_TICK_BITS)

/* Later than any frame or tick, with room left to add a time to it. */
#define EAR_NEVER (INT64_C(1) << 62)

/* The longest time that a project or a command may name: a week. */
#define EAR_MAX_TIME_S 604800.0

static inline ear_ticks ear_ticks_of_frames(int64_t frames) {
    return frames * EAR_TICKS_PER_FRAME;
}

static inline ear_ticks ear_ticks_of_seconds(double seconds) {
    double ticks = seconds * (double)(EAR_CLOCK_HZ * EAR_TICKS_PER_FRAME);
    return (ear_ticks)(ticks < 0 ? ticks - 0.5 : ticks + 0.5);
}

static inline int64_t ear_nearest_frame(ear_ticks ticks) {
    return ticks >= EAR_NEVER ? EAR_NEVER : (ticks + EAR_TICKS_PER_FRAME / 2) >> EAR_TICK_BITS;
}

#endif
