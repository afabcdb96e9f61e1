/* Times whole engines while their voices move. They take turns in many short rounds, so that
 * whatever else the machine is doing falls on all of them alike. */
#ifndef EAR_BENCH_RACE_H
#define EAR_BENCH_RACE_H

#include "contender.h"

#define RACE_ROUNDS 31

typedef struct race_lane {
    const contender *engine;
    const workload *load;
    double voice_frame_ns[RACE_ROUNDS];
} race_lane;

/* Fills in the times. Ends the program if an engine did not play every voice. */
void race_run(race_lane *lanes, size_t count);

double race_median_ns(const race_lane *lane);

/* The median, over the rounds, of one lane's time over the other's. */
double race_median_ratio(const race_lane *over, const race_lane *under);

#endif
