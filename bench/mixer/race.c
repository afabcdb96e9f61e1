#include "race.h"

#include <math.h>

/* A whole number of game frames, and of every engine's own blocks. */
#define TIMED_BLOCKS 75

/* The others have just had the caches. */
#define WARM_UP_BLOCKS 4

#define GAME_FRAME_FRAMES (WORKLOAD_OUTPUT_HZ / 60)

/* Each voice goes round a circle of its own, so that its distance and its direction both change. */
#define CENTRE_M 3.0
#define RADIUS_M 1.5
#define RADIANS_A_GAME_FRAME 0.05F

typedef struct runner {
    player engine;
    uint32_t voice_count;
    int64_t frames_until_move;
    ear_vector centres[WORKLOAD_MOST_VOICES];
    ear_vector positions[WORKLOAD_MOST_VOICES];
} runner;

static void start(runner *run, const race_lane *lane) {
    run->engine = lane->engine->play(lane->engine, lane->load);
    run->voice_count = lane->load->voice_count;
    for (uint32_t i = 0; i < run->voice_count; i++) {
        ear_vector centre = {(float)(CENTRE_M * cos(i)), 0, (float)(CENTRE_M * sin(i))};
        run->centres[i] = centre;
        run->positions[i] = (ear_vector){centre.x + (float)RADIUS_M, 0, centre.z};
    }
}

/* This is timed too, so it takes no sines. */
static void circle(runner *run) {
    for (uint32_t i = 0; i < run->voice_count; i++) {
        ear_vector *position = &run->positions[i];
        position->x -= (position->z - run->centres[i].z) * RADIANS_A_GAME_FRAME;
        position->z += (position->x - run->centres[i].x) * RADIANS_A_GAME_FRAME;
    }
}

static void run_blocks(runner *run, int blocks) {
    float stereo[2 * WORKLOAD_BLOCK_FRAMES];
    for (int block = 0; block < blocks; block++) {
        if (run->frames_until_move <= 0) {
            circle(run);
            run->engine.move(run->engine.state, run->positions);
            run->frames_until_move += GAME_FRAME_FRAMES;
        }
        run->engine.render(run->engine.state, stereo, WORKLOAD_BLOCK_FRAMES);
        run->frames_until_move -= WORKLOAD_BLOCK_FRAMES;
    }
}

static double time_round(runner *run) {
    run_blocks(run, WARM_UP_BLOCKS);
    double start_ns = thread_time_ns();
    run_blocks(run, TIMED_BLOCKS);
    return (thread_time_ns() - start_ns) / (TIMED_BLOCKS * WORKLOAD_BLOCK_FRAMES) /
           run->voice_count;
}

static void finish(const runner *run, const race_lane *lane) {
    g_autofree float *stereo = player_record_still(&run->engine, WORKLOAD_OUTPUT_HZ);
    uint32_t audible = workload_count_audible(lane->load, stereo);
    if (audible != run->voice_count) {
        g_error("%s played only %u of %u voices at their level, so its time means nothing",
                lane->engine->name, audible, run->voice_count);
    }
    run->engine.close(run->engine.state);
}

void race_run(race_lane *lanes, size_t count) {
    g_autofree runner *runners = g_new0(runner, count);
    for (size_t i = 0; i < count; i++) {
        start(&runners[i], &lanes[i]);
    }
    for (size_t round = 0; round < RACE_ROUNDS; round++) {
        for (size_t i = 0; i < count; i++) {
            lanes[i].voice_frame_ns[round] = time_round(&runners[i]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        finish(&runners[i], &lanes[i]);
    }
}

double race_median_ns(const race_lane *lane) {
    race_lane sorted = *lane;
    return median_of(sorted.voice_frame_ns, RACE_ROUNDS);
}

double race_median_ratio(const race_lane *over, const race_lane *under) {
    double ratios[RACE_ROUNDS];
    for (size_t round = 0; round < RACE_ROUNDS; round++) {
        ratios[round] = over->voice_frame_ns[round] / under->voice_frame_ns[round];
    }
    return median_of(ratios, RACE_ROUNDS);
}
