/* What 10,000 virtual instances cost, while the listener walks and turns among them. */
#include "stage.h"

#include <math.h>

enum {
    INSTANCES = 10000,
    ROUNDS = 9,
    GAME_FRAMES_PER_ROUND = 120,
    GAME_FRAME_FRAMES = 800
};

#define WALK_M_S 5.0

/* One voice, so that nearly all of the time is the virtual ones'. */
#define PROJECT                                                                                    \
    "settings: {voices: 1, instances: 10100}\ngroups: {all: [hum, chatter]}\nevents:\n"            \
    "  hum: {random: [{file: clip0.wav, loop: true}], pitch: [-2st, 2st], distance: [1m, 50m]}\n"  \
    "  chatter: {random: clip*.wav, loop: true, pitch: [-2st, 2st], distance: [1m, 50m]}\n"

static void walk(const stage *scene, int game_frame) {
    double turn = game_frame / 60.0 * WALK_M_S / 10;
    ear_vector position = {(float)(10 * cos(turn)), 0, (float)(10 * sin(turn))};
    ear_vector forward = {-position.z, 0, position.x};
    require(ear_set_listener(scene->engine, position, forward, (ear_vector){0, 1, 0}));
    stage_run(scene, GAME_FRAME_FRAMES);
}

static void measure(const char *title, const char *event, double side_m) {
    stage *scene = stage_open(PROJECT, INSTANCES);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int game_frame = 0;
    for (int i = 0; i < INSTANCES; i++) {
        ear_object object = ear_create_object(scene->engine);
        ear_vector position = {(float)g_rand_double_range(random, -side_m / 2, side_m / 2), 0,
                               (float)g_rand_double_range(random, -side_m / 2, side_m / 2)};
        require(ear_move(scene->engine, object, position));
        ear_play(scene->engine, ear_id_of(event), object);
        if (i % 80 == 79) {
            walk(scene, game_frame++);
        }
    }
    double percents[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        double start_ns = thread_time_ns();
        for (int i = 0; i < GAME_FRAMES_PER_ROUND; i++) {
            walk(scene, game_frame++);
        }
        percents[round] =
            (thread_time_ns() - start_ns) / (GAME_FRAMES_PER_ROUND / 60.0 * 1e9) * 100;
    }
    g_print("  %-58s %6.2f%% of a core (%u virtual)\n", title, median_of(percents, ROUNDS),
            ear_get_stats(scene->engine).virtual_voices);
    stage_close(scene);
}

void measure_crowds(void) {
    g_print("%d instances, the listener moved 60 times a second\n", INSTANCES);
    measure("loops over 1 km square, most out of range", "hum", 1000);
    measure("loops over 60 m square, all in range", "hum", 60);
    measure("a new file every 2 s each, over 1 km square", "chatter", 1000);
}
