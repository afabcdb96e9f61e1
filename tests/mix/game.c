/* What only a game sees of the mix: meters, its own effects, and the notices about its sources. */
#include "engine/game.h"
#include "mix/studio.h"

static const char PROJECT[] = "buses: {sfx: {}, world: {parent: sfx},\n"
                              "        pad: {volume: off, effects: [{custom: tap}]}}\n"
                              "events:\n"
                              "  hum: {file: left.wav, loop: true, bus: world}\n"
                              "  buzz: {file: hum.wav, bus: pad}\n"
                              "  call: {sequence: [hum.wav, {source: radio}, hum.wav]}\n";

static void start(game *g) {
    void *box = g->box;
    studio_open(&box);
    game_build(g, PROJECT);
    game_start(g);
}

static void a_meter_reads_what_leaves_its_bus(void **state) {
    game *g = *state;
    start(g);
    game_play(g, "hum");
    assert_int_equal(ear_set_volume(g->engine, ear_id_of("sfx"), 0.5F), EAR_OK);
    game_run(g, 2 * SECOND);
    ear_meter world = ear_get_meter(g->engine, ear_id_of("world"));
    assert_near(world.peak[LEFT], FLAT_LEVEL, 1e-4);
    assert_true(world.peak[RIGHT] == 0);
    assert_near(ear_get_meter(g->engine, ear_id_of("master")).rms[LEFT], FLAT_LEVEL / 4, 1e-3);
}

static void *create_tap(void *user, const ear_effect_setting *settings, size_t count) {
    (void)settings;
    (void)count;
    return user;
}

static bool take_all(void *taken, float *left, float *right, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        *(float *)taken = left[i] + right[i];
        left[i] = right[i] = 0;
    }
    return false;
}

static void the_games_own_effect_hears_a_bus_that_is_turned_off(void **state) {
    game *g = *state;
    float taken = 0;
    g->config.effects = &(ear_effect_type){"tap", &taken, create_tap, take_all, NULL};
    g->config.effect_count = 1;
    start(g);
    game_play(g, "buzz");
    game_run(g, 1000);
    assert_near(taken, 2 * FLAT_LEVEL, 1e-6);
}

static void a_source_that_is_missing_is_skipped_by_name(void **state) {
    game *g = *state;
    start(g);
    ear_instance call = game_play(g, "call");
    game_run(g, 3 * SECOND);
    assert_int_equal(assert_answer(g, call, EAR_NOTICE_END, EAR_REASON_FINISHED), 2 * SECOND);
    assert_int_equal(game_count(g, EAR_NOTICE_SKIPPED), 1);
    for (guint i = 0; i < g->notices->len; i++) {
        const ear_notice *notice = &g_array_index(g->notices, ear_notice, i);
        assert_true(notice->type != EAR_NOTICE_SKIPPED || g_strcmp0(notice->what, "radio") == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_meter_reads_what_leaves_its_bus),
        GAME_TEST(the_games_own_effect_hears_a_bus_that_is_turned_off),
        GAME_TEST(a_source_that_is_missing_is_skipped_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
