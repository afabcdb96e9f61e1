/* Which moment of the engine's clock the player is hearing. */
#ifndef EAR_ENGINE_CLOCK_HEARD_H
#define EAR_ENGINE_CLOCK_HEARD_H

#include "engine/clock/fit.h"

#include <earshot/clock.h>

typedef struct ear_hearing {
    ear_fit reported; /* by the device or the host */
    ear_fit pulled;   /* for when neither says */
    int64_t pulled_frames;

    /* The callers' side. */
    double read_at_s;
    double smooth_s;
    double latest_frames[EAR_TIME_DRAW + 1]; /* given out, by ear_time_kind */
} ear_hearing;

void ear_hearing_init(ear_hearing *hearing);

/* The audio thread, before each pull. */
void ear_clock_note_pull(ear_engine *engine, size_t frames);

/* The device's thread: so many of the pulled frames have been heard by now. `user` is the engine.
 */
void ear_clock_note_heard(void *user, int64_t frames);

/* These two need the mutex held. They give the engine's clock in frames, with their fraction, which
 * is negative until its start is heard. */
double ear_clock_frame(ear_engine *engine, ear_time_kind kind);
double ear_clock_frame_of_input(ear_engine *engine, double timestamp_s);

#endif
