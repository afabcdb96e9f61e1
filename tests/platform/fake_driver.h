/* A sound library that has any device asked for. It does as the test says, on a thread of its own.
 */
#ifndef EAR_TESTS_FAKE_DRIVER_H
#define EAR_TESTS_FAKE_DRIVER_H

#include "platform/driver.h"

#include <glib.h>
#include <stdatomic.h>

#define FAKE_CAPACITY_FRAMES (60 * EAR_CLOCK_HZ)

typedef struct fake_driver {
    /* Set by the test. */
    atomic_bool absent; /* opening fails */
    atomic_bool opening_hangs;
    atomic_bool closing_hangs;
    atomic_bool survey_hangs;
    atomic_bool broken; /* the stream reports an error, and clears this */
    atomic_uint limit;  /* if not 0, each stream stalls after this many blocks */
    atomic_uint stamp;

    atomic_uint opens;   /* begun, whether or not they succeeded */
    atomic_uint closes;  /* begun */
    atomic_uint surveys; /* begun */
    atomic_size_t heard_frames;
    float heard[FAKE_CAPACITY_FRAMES]; /* the left channel */

    ear_stream_client client;
    ear_device_info opened;
    size_t stream_start; /* in `heard` */
    GThread *thread;
    atomic_bool running;
} fake_driver;

ear_driver fake_driver_interface(fake_driver *fake);

#endif
