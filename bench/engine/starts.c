/* What it costs to start sounds, on the game's thread and on the audio thread. */
#include "base/clock.h"
#include "stage.h"

enum {
    SOUNDS = 256,
    ROUNDS = 101,
    QUIET_STEPS = 4
};

#define PROJECT                                                                                    \
    "groups: {all: [hit]}\n"                                                                       \
    "events: {hit: {random: clip*.wav, pitch: [-2st, 2st], distance: [1m, 50m]}}\n"

static void stop_all(const stage *scene) {
    require(ear_command(scene->engine, "stop hit"));
    for (int step = 0; step < QUIET_STEPS; step++) {
        stage_run(scene, EAR_STEP_FRAMES);
    }
}

void measure_starts(void) {
    stage *scene = stage_open(PROJECT, SOUNDS);
    ear_object objects[SOUNDS];
    for (int i = 0; i < SOUNDS; i++) {
        objects[i] = ear_create_object(scene->engine);
        require(ear_move(scene->engine, objects[i],
                         (ear_vector){(float)(i % 16) - 8, 0, (float)(i % 13)}));
    }
    ear_id hit = ear_id_of("hit");
    double call_ns[ROUNDS];
    double step_percents[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        stop_all(scene);
        double start_ns = thread_time_ns();
        for (int i = 0; i < SOUNDS; i++) {
            ear_play(scene->engine, hit, objects[i]);
        }
        call_ns[round] = (thread_time_ns() - start_ns) / SOUNDS;
        ear_update(scene->engine);

        float stereo[2 * EAR_STEP_FRAMES];
        start_ns = thread_time_ns();
        require(ear_pull(scene->engine, stereo, EAR_STEP_FRAMES));
        step_percents[round] =
            (thread_time_ns() - start_ns) / (1e9 * EAR_STEP_FRAMES / EAR_CLOCK_HZ) * 100;
        if (ear_get_stats(scene->engine).real_voices != SOUNDS) {
            g_error("not every sound started in its step");
        }
    }
    g_print("Starting %d 3D sounds at once\n", SOUNDS);
    g_print("  %-58s %6.0f ns\n", "a play call, median", median_of(call_ns, ROUNDS));
    g_print("  %-58s %6.1f%% of its duration", "their step, median",
            median_of(step_percents, ROUNDS));
    g_print(" (worst %.1f%%)\n", step_percents[ROUNDS - 1]);
    stage_memory memory = stage_measure_memory(scene);
    g_print("The engine's own memory after that, at the default settings\n");
    g_print("  %-58s %6.2f MB\n", "resident", (double)memory.resident_bytes / 1e6);
    g_print("  %-58s %6.2f MB\n", "asked of the allocator", (double)memory.allocated_bytes / 1e6);
    stage_close(scene);
}
