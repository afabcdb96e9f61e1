/* A PulseAudio server of the test's own, and a recording of what it plays. */
#ifndef EAR_TESTS_PULSE_H
#define EAR_TESTS_PULSE_H

#include "support/sound.h"

#include <stdbool.h>

typedef struct pulse_server {
    sandbox *box;
    GPid daemon;
    GPid recorder;
    uint32_t rate_hz;
} pulse_server;

/* If so, it says what is needed. */
bool pulse_is_missing(void);

/* Confines this process and its children to the sandbox's server, whether or not one runs: no other
 * server or sound card can be reached. It sets the environment, so call it before any thread. */
void pulse_isolate(sandbox *box);

/* Returns once the server runs and a new recording has begun. */
pulse_server pulse_start(sandbox *box, uint32_t rate_hz);

/* Ends it as a crash would. One that is not running is ignored. */
void pulse_kill(pulse_server *server);

/* Waits for `frames` more to be recorded, and returns the whole recording. */
sound pulse_record(const pulse_server *server, size_t frames);

#endif
