/* The level of a bus. The audio thread feeds it, and any thread reads it. A zeroed one is at rest.
 */
#ifndef EAR_MIXER_METER_H
#define EAR_MIXER_METER_H

#include "dsp/planes.h"

#include <earshot/mix.h>

#include <stdatomic.h>

typedef struct ear_bus_meter {
    _Atomic float peaks[2];
    _Atomic float mean_squares[2];
    bool is_moving;
} ear_bus_meter;

/* Once a step. NULL is silence, which it needs only while it is moving. */
void ear_meter_feed(ear_bus_meter *meter, const ear_stereo_step *step);

ear_meter ear_meter_read(const ear_bus_meter *meter);

#endif
