#include "clock/host.h"
#include "clock/near.h"

#define PROJECT "events: {song: {silence: 20s, timeline: song.yaml}}"

/* Keys go round a, b and c. */
static void write_cues(sandbox *box, int count, int every_ms) {
    g_autoptr(GString) text = g_string_new("cues:\n");
    for (int i = 0; i < count; i++) {
        g_string_append_printf(text, "  - {at: %dms, key: %c}\n", i * every_ms, 'a' + i % 3);
    }
    sandbox_write(box, "song.yaml", text->str);
}

static ear_instance start(game *g) {
    game_build(g, PROJECT);
    game_start(g);
    ear_instance play = game_play(g, "song");
    game_run(g, 256);
    return play;
}

static void a_stalled_game_gets_each_cue_once_and_is_told_how_late_it_is(void **state) {
    host *h = *state;
    write_cues(h->game->box, 500, 20);
    host_start(h, PROJECT);
    ear_engine *engine = h->game->engine;
    game_play(h->game, "song");
    uint32_t count = 0;
    for (int poll = 0; poll < 2400; poll++) {
        double waited_s = poll % 500 == 499 ? 0.3 : HOST_POLL_S;
        ear_update(engine);
        host_wait(h, waited_s);
        for (ear_notice notice; ear_poll_heard(engine, &notice);) {
            if (notice.type == EAR_NOTICE_CUE) {
                assert_int_equal(notice.cue.index, count);
                assert_near(notice.behind_s, host_truth_s(h) - count * 0.02, 0.001);
                assert_near(notice.behind_s, waited_s / 2, waited_s / 2 + 0.001);
                count++;
            }
        }
    }
    assert_int_equal(count, 500);
}

static void the_nearest_cue_has_a_signed_error(void **state) {
    game *g = *state;
    sandbox_write(g->box, "song.yaml",
                  "cues:\n"
                  "  - {at: 3s, key: Q, length: open}\n"
                  "  - {at: 1s, key: Q, data: first, length: 250ms}\n"
                  "  - {at: 2s, key: W}\n"
                  "  - {at: 2s, key: E}\n");
    ear_instance play = start(g);
    ear_cue_match match;
    assert_int_equal(ear_nearest_cue(g->engine, play, "Q", 2, &match), EAR_OK);
    assert_int_equal(match.index, 1);
    assert_string_equal(match.data, "first");
    assert_near(match.error_s, 1, 0);
    assert_near(match.length_s, 0.25, 0);
    assert_int_equal(ear_nearest_cue(g->engine, play, "Q", 2.75, &match), EAR_OK);
    assert_near(match.error_s, -0.25, 0);
    assert_near(match.length_s, EAR_OPEN_LENGTH, 0);
    assert_int_equal(ear_nearest_cue(g->engine, play, NULL, 2.25, &match), EAR_OK);
    assert_string_equal(match.key, "W");
    assert_int_equal(ear_nearest_cue(g->engine, play, "q", 2, &match), EAR_ERROR_UNKNOWN);
    assert_int_equal(ear_nearest_cue(g->engine, play, "Q", NAN, &match), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_nearest_cue(g->engine, (ear_instance){0}, "Q", 0, &match),
                     EAR_ERROR_STALE);
}

static void it_is_found_among_thousands(void **state) {
    game *g = *state;
    write_cues(g->box, 9000, 2);
    ear_instance play = start(g);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int i = 0; i < 3000; i++) {
        double song_ms = g_rand_double_range(random, -100, 18100);
        int lane = i % 3;
        long turn = lround((song_ms - 2 * lane) / 6);
        ear_cue_match match;
        const char key[] = {(char)('a' + lane), '\0'};
        assert_int_equal(ear_nearest_cue(g->engine, play, key, song_ms / 1000, &match), EAR_OK);
        assert_int_equal(match.index, 3 * CLAMP(turn, 0, 2999) + lane);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_stalled_game_gets_each_cue_once_and_is_told_how_late_it_is),
        GAME_TEST(the_nearest_cue_has_a_signed_error),
        GAME_TEST(it_is_found_among_thousands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
