/* A game with all its threads, as each system has them. It writes in the folder that it runs in. */
#include "engine/profile/profile.h"
#include "platform/thread.h"
#include "portable/banks.h"
#include "portable/os.h"
#include "support/unit.h"

#include <earshot/earshot.h>

#include <stdatomic.h>
#include <string.h>

#define BLOCK_FRAMES 256
#define CALLERS 4
#define PLAYS_EACH 200

/* The limit is long, since it only ends a test that has already gone wrong. */
#define wait_until(condition)                                                                      \
    for (int64_t began_ns = ear_monotonic_ns(); !(condition); ear_sleep_us(1000)) {                \
        assert_true(ear_monotonic_ns() - began_ns < INT64_C(60000000000));                         \
    }

typedef struct game {
    ear_engine *engine;
    ear_arena arena;
    ear_thread *device;
    atomic_bool is_closing;
    atomic_bool has_sounded;
    unsigned notices[EAR_NOTICE_TYPE_COUNT];
} game;

static void be_a_device(void *user) {
    game *g = user;
    for (float stereo[2 * BLOCK_FRAMES]; !g->is_closing; ear_sleep_us(1000)) {
        ear_pull(g->engine, stereo, BLOCK_FRAMES);
        if (stereo[0] > 0.01F) {
            g->has_sounded = true;
        }
    }
}

static game *start_game(void **state) {
    copy_bank(state, "scene.bank", "game.bank");
    game *g = test_calloc(1, sizeof *g);
    ear_config config = ear_default_config();
    config.bank_path = "game.bank";
    config.output = EAR_OUTPUT_PULL;
    config.watches_bank = true;
    assert_int_equal(ear_create(&config, &g->engine), EAR_OK);
    g->arena.allocator = ear_system_allocator();
    g->device = ear_thread_start(&g->arena, "device", be_a_device, g);
    assert_non_null(g->device);
    return g;
}

static void end_game(game *g) {
    g->is_closing = true;
    ear_thread_join(g->device);
    ear_destroy(g->engine);
    ear_arena_free(&g->arena);
    test_free(g);
}

static unsigned count_of(game *g, ear_notice_type type) {
    ear_update(g->engine);
    for (ear_notice notice; ear_poll(g->engine, &notice);) {
        g->notices[notice.type]++;
    }
    return g->notices[type];
}

static void play_and_stop(void *engine) {
    for (int i = 0; i < PLAYS_EACH; i++) {
        ear_instance play = ear_play(engine, ear_id_of("mono"), EAR_GLOBAL);
        ear_update(engine);
        ear_stop(engine, play, 0);
    }
}

static void each_play_of_several_threads_is_answered_once(void **state) {
    game *g = start_game(state);
    ear_thread *callers[CALLERS];
    for (size_t i = 0; i < CALLERS; i++) {
        callers[i] = ear_thread_start(&g->arena, "caller", play_and_stop, g->engine);
    }
    for (size_t i = 0; i < CALLERS; i++) {
        ear_thread_join(callers[i]);
    }
    wait_until(count_of(g, EAR_NOTICE_END) >= CALLERS * PLAYS_EACH);
    assert_int_equal(ear_command(g->engine, "report"), EAR_OK);
    wait_until(count_of(g, EAR_NOTICE_REPORT) == 1);
    assert_int_equal(count_of(g, EAR_NOTICE_END), CALLERS * PLAYS_EACH);
    assert_int_equal(count_of(g, EAR_NOTICE_PLAYING), 0);
    end_game(g);
}

static void a_bank_is_reloaded_when_it_is_replaced_or_written_over(void **state) {
    game *g = start_game(state);
    copy_bank(state, "small.bank", "next.bank");
    assert_true(os_replace("next.bank", "game.bank"));
    wait_until(ear_has_event(g->engine, ear_id_of("compressed")));
    assert_false(g->has_sounded);
    assert_int_equal(ear_command(g->engine, "play compressed loop"), EAR_OK);
    ear_update(g->engine);
    wait_until(g->has_sounded);

    copy_bank(state, "scene.bank", "game.bank");
    wait_until(ear_has_event(g->engine, ear_id_of("wind")));
    wait_until(count_of(g, EAR_NOTICE_END) == 1);
    end_game(g);
}

/* What the game sends before it hangs up, as far as it fits. */
static void look(uint16_t port, const char *token, char *report, size_t capacity) {
    char request[128];
    int length =
        snprintf(request, sizeof request, "earshot %s %d 3 0 0\n", token, EAR_PROFILE_VERSION);
    ear_socket client = os_connect(port);
    assert_int_equal(ear_socket_send(client, request, (size_t)length, 0), length);
    size_t done = 0;
    for (ptrdiff_t got;
         (got = ear_socket_receive(client, report + done, capacity - 1 - done)) > 0;) {
        done += (size_t)got;
    }
    report[done] = '\0';
    ear_socket_close(client);
}

static void the_link_answers_its_token_alone_and_gives_up_its_port(void **state) {
    game *g = start_game(state);
    ear_link_address address;
    assert_int_equal(ear_open_link(g->engine, NULL, &address), EAR_OK);
    assert_int_equal(ear_command(g->engine, "play wind"), EAR_OK);
    wait_until(count_of(g, EAR_NOTICE_START) == 1);
    char report[32768];
    look(address.port, "00000000000000000000000000000000", report, sizeof report);
    assert_string_equal(report, "");
    look(address.port, address.token, report, sizeof report);
    assert_non_null(strstr(report, "wind.wav"));
    assert_non_null(strstr(report, "\nend\n"));

    assert_int_equal(ear_socket_listen(&address.port), EAR_NO_SOCKET);
    ear_close_link(g->engine);
    ear_link_address again;
    assert_int_equal(ear_open_link(g->engine, &(ear_link_options){.port = address.port}, &again),
                     EAR_OK);
    assert_string_not_equal(again.token, address.token);
    end_game(g);
}

static void a_sleep_takes_about_its_time_at_least(void **state) {
    (void)state;
    int64_t began_ns = ear_monotonic_ns();
    ear_sleep_us(20000);
    assert_true(ear_monotonic_ns() - began_ns > 19000000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_play_of_several_threads_is_answered_once),
        cmocka_unit_test(a_bank_is_reloaded_when_it_is_replaced_or_written_over),
        cmocka_unit_test(the_link_answers_its_token_alone_and_gives_up_its_port),
        cmocka_unit_test(a_sleep_takes_about_its_time_at_least),
    };
    return cmocka_run_group_tests(tests, find_banks, NULL);
}
