/* A host with a simulated device, on simulated time. */
#ifndef EAR_TESTS_HOST_H
#define EAR_TESTS_HOST_H

#include "engine/game.h"

#define HOST_BLOCK_FRAMES 1024
#define HOST_POLL_S (1.0 / 240)

typedef struct host {
    game *game;
    GRand *random;

    /* Set by the test. */
    double speed;          /* of the device's crystal */
    double latency_s;      /* from when a block is due to when its first frame is heard */
    double late_s;         /* a callback comes up to this late */
    double report_error_s; /* its report is wrong by up to this, either way */
    double wild_share;     /* of reports, which are up to 50 ms stale */
    bool reports;

    double now_s;
    double origin_s; /* when the first block was due */
    double next_callback_s;
    int64_t pulled_frames;
} host;

/* A test whose state is a host with no engine yet. Its device runs 200 ppm fast, with 200 ms of
 * latency, callbacks up to 10 ms late, and reports that are right to 0.5 ms. */
#define HOST_TEST(test) cmocka_unit_test_setup_teardown(test, host_set_up, host_tear_down)
int host_set_up(void **state);
int host_tear_down(void **state);

void host_start(host *h, const char *project);

/* Lets time pass, in which the device calls back and the game does nothing. */
void host_wait(host *h, double seconds);

/* Lets time pass in which the device stands still. */
void host_stall(host *h, double seconds);

/* The moment of the engine's clock that is truly being heard. */
double host_truth_s(const host *h);

/* Polls heard time at 240 Hz, and returns its worst error. Fails the test if it goes back. */
double host_worst_error_s(host *h, double seconds);

#endif
