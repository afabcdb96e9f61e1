#include "clock/host.h"

#include <math.h>

static double host_now_s(void *user) {
    return ((const host *)user)->now_s;
}

int host_set_up(void **state) {
    void *g = NULL;
    int status = game_set_up(&g);
    host *h = g_new(host, 1);
    *h = (host){.game = g,
                .random = g_rand_new_with_seed(5),
                .speed = 1.0002,
                .latency_s = 0.2,
                .late_s = 0.01,
                .report_error_s = 0.0005,
                .reports = true,
                .now_s = 1e6};
    h->game->config.output = EAR_OUTPUT_PULL;
    h->game->config.timer = (ear_timer){h, host_now_s};
    *state = h;
    return status;
}

int host_tear_down(void **state) {
    g_autofree host *h = *state;
    void *g = h->game;
    g_rand_free(h->random);
    return game_tear_down(&g);
}

void host_start(host *h, const char *project) {
    game_build(h->game, project);
    game_start(h->game);
    h->origin_s = h->now_s;
    h->next_callback_s = h->now_s;
    h->pulled_frames = 0;
}

static double device_hz(const host *h) {
    return h->game->config.pull_rate_hz * h->speed;
}

static double frames_heard_at(const host *h, double time_s) {
    return (time_s - h->origin_s - h->latency_s) * device_hz(h);
}

static void call_back(host *h) {
    float stereo[2 * HOST_BLOCK_FRAMES];
    assert_int_equal(ear_pull(h->game->engine, stereo, HOST_BLOCK_FRAMES), EAR_OK);
    h->pulled_frames += HOST_BLOCK_FRAMES;
    double error_s = h->report_error_s * g_rand_double_range(h->random, -1, 1);
    if (g_rand_double(h->random) < h->wild_share) {
        error_s -= 0.05 * g_rand_double(h->random);
    }
    if (h->reports) {
        int64_t heard = llround(frames_heard_at(h, h->now_s + error_s));
        assert_int_equal(ear_report_output(h->game->engine, heard, h->now_s), EAR_OK);
    }
    h->next_callback_s = h->origin_s + (double)h->pulled_frames / device_hz(h) +
                         h->late_s * g_rand_double(h->random);
}

void host_wait(host *h, double seconds) {
    double until_s = h->now_s + seconds;
    while (h->next_callback_s <= until_s) {
        h->now_s = fmax(h->now_s, h->next_callback_s);
        call_back(h);
    }
    h->now_s = until_s;
}

void host_stall(host *h, double seconds) {
    h->now_s += seconds;
    h->origin_s += seconds;
    h->next_callback_s += seconds;
}

double host_truth_s(const host *h) {
    return (frames_heard_at(h, h->now_s) - ear_pull_delay_frames(h->game->engine)) /
           h->game->config.pull_rate_hz;
}

double host_worst_error_s(host *h, double seconds) {
    double worst_s = 0;
    double before_s = ear_get_time(h->game->engine, EAR_TIME_HEARD);
    for (long polls = lround(seconds / HOST_POLL_S); polls > 0; polls--) {
        host_wait(h, HOST_POLL_S);
        double heard_s = ear_get_time(h->game->engine, EAR_TIME_HEARD);
        assert_true(heard_s >= before_s);
        worst_s = fmax(worst_s, fabs(heard_s - fmax(host_truth_s(h), 0)));
        before_s = heard_s;
    }
    return worst_s;
}
