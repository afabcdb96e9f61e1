#include "engine/busy.h"
#include "engine/ledger.h"

#include <pthread.h>

#define CALLERS 4

typedef struct caller {
    pthread_t thread;
    busy_player player;
    GArray *notices; /* whichever this thread happened to poll */
} caller;

typedef struct puller {
    pthread_t thread;
    ear_engine *engine;
    atomic_bool stopping;
} puller;

static void *call_at_random(void *user) {
    caller *self = user;
    for (int frame = 0; frame < 400; frame++) {
        for (int i = 0; i < 4; i++) {
            busy_act(&self->player);
        }
        ear_update(self->player.engine);
        for (ear_notice notice; ear_poll(self->player.engine, &notice);) {
            g_array_append_val(self->notices, notice);
        }
        g_usleep(2000);
    }
    busy_stop_all(&self->player);
    return NULL;
}

static void *keep_pulling(void *user) {
    puller *self = user;
    float block[2 * 300];
    while (!self->stopping) {
        ear_pull(self->engine, block, G_N_ELEMENTS(block) / 2);
        g_usleep(1000);
    }
    return NULL;
}

static void run_callers(game *g, GArray *plays) {
    caller callers[CALLERS];
    for (uint32_t i = 0; i < CALLERS; i++) {
        callers[i].player = busy_player_new(g->engine, i);
        callers[i].notices = g_array_new(FALSE, FALSE, sizeof(ear_notice));
        assert_int_equal(pthread_create(&callers[i].thread, NULL, call_at_random, &callers[i]), 0);
    }
    for (caller *each = callers; each < callers + CALLERS; each++) {
        assert_int_equal(pthread_join(each->thread, NULL), 0);
        g_array_append_vals(plays, each->player.plays->data, each->player.plays->len);
        g_array_append_vals(g->notices, each->notices->data, each->notices->len);
        busy_player_clear(&each->player);
        g_array_unref(each->notices);
    }
}

static void assert_callers_get_their_answers(game *g, ear_output output) {
    busy_build(g);
    g->config.output = output;
    const ledger *accounts = ledger_attach(g->box, &g->config);
    game_start(g);
    puller audio = {.engine = g->engine};
    assert_int_equal(pthread_create(&audio.thread, NULL, keep_pulling, &audio), 0);

    g_autoptr(GArray) plays = g_array_new(FALSE, FALSE, sizeof(ear_instance));
    run_callers(g, plays);
    for (int waits = 0; waits < 3000 && game_count_answers(g) < plays->len; waits++) {
        game_update(g);
        g_usleep(10000);
    }
    audio.stopping = true;
    assert_int_equal(pthread_join(audio.thread, NULL), 0);
    game_run(g, 4800);

    assert_true(plays->len > 1000 && game_count(g, EAR_NOTICE_START) > 0);
    assert_each_answered_once(g, plays);
    assert_int_equal(ear_get_stats(g->engine).instances, 0);
    game_stop(g);
    assert_int_equal(accounts->live_blocks, 0);
}

static void each_play_from_any_thread_gets_one_answer(void **state) {
    assert_callers_get_their_answers(*state, EAR_OUTPUT_PULL);
}

static void the_same_holds_when_the_pulling_thread_loads(void **state) {
    assert_callers_get_their_answers(*state, EAR_OUTPUT_OFFLINE);
}

static void an_engine_may_be_destroyed_in_the_middle_of_loading(void **state) {
    game *g = *state;
    busy_build(g);
    g->config.output = EAR_OUTPUT_PULL;
    const ledger *accounts = ledger_attach(g->box, &g->config);
    for (gulong wait_us = 0; wait_us < 8000; wait_us += 500) {
        game_start(g);
        game_play(g, "song");
        game_play(g, "wind");
        assert_int_equal(ear_load(g->engine, ear_id_of("step")), EAR_OK);
        game_run(g, 128);
        g_usleep(wait_us);
        game_stop(g);
        assert_int_equal(accounts->live_blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(each_play_from_any_thread_gets_one_answer),
        GAME_TEST(the_same_holds_when_the_pulling_thread_loads),
        GAME_TEST(an_engine_may_be_destroyed_in_the_middle_of_loading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
