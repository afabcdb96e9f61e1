/* The commands of the mix and of space at the door, and reading back what they set. */
#include "engine/game.h"
#include "engine/ledger.h"
#include "engine/state.h"

#include <math.h>

static const char PROJECT[] =
    "switches: {mood: {values: [calm, combat], default: calm}, shoes: [bare, boots]}\n"
    "parameters: {threat: {range: [0, 10], default: 1}}\n"
    "buses: {music: {}}\n"
    "snapshots: {menu: {music: {volume: -6dB}}}\n"
    "signals: {menu.opened: click, menu.*: clack, '*.hum': hum}\n"
    "events:\n"
    "  click: a.wav\n"
    "  clack: a.wav\n"
    "  hum: {file: a.wav, loop: true}\n"
    "  voice: {source: synth}\n"
    "  alarm: {do: [set threat=9, set mood=combat on=global, snapshot menu on]}\n";

static void start(game *g) {
    sound_save(g->box, "a.wav", sound_noise(g->box, 100, 1));
    game_build(g, PROJECT);
    game_start(g);
}

static void give(game *g, const char *text) {
    assert_int_equal(ear_command(g->engine, text), EAR_OK);
}

static float threat_of(game *g, ear_object object) {
    return ear_get_parameter(g->engine, object, ear_id_of("threat"));
}

static void set_threat_at(game *g, int64_t frame, float threat) {
    ear_command_data set = ear_default_command(EAR_COMMAND_SET);
    set.name = ear_id_of("threat");
    set.number = threat;
    set.has_number = true;
    set.frame = frame;
    assert_int_equal(ear_send(g->engine, &set, NULL), EAR_OK);
}

static const ear_command_record *queued(const game *g, size_t place) {
    return ear_queue_at(&g->engine->commands, place);
}

static uint32_t read_nothing(void *user, const ear_source_call *call, float *left, float *right,
                             uint32_t frames) {
    (void)call;
    (void)frames;
    left[0] = right[0] = 0;
    *(bool *)user = true;
    return 0;
}

static void bad_numbers_and_names_are_refused(void **state) {
    game *g = *state;
    start(g);
    ear_engine *audio = g->engine;
    ear_vector none = {0};
    const ear_result bad_arguments[] = {
        ear_set_parameter(audio, EAR_GLOBAL, ear_id_of("threat"), NAN),
        ear_set_switch(audio, EAR_GLOBAL, ear_id_of("threat"), ear_id_of("calm")),
        ear_set_volume(audio, ear_id_of("music"), -0.1F),
        ear_set_volume(audio, ear_id_of("music"), 2.1F),
        ear_set_snapshot(audio, ear_id_of("menu"), true, -2),
        ear_move(audio, EAR_GLOBAL, (ear_vector){0, 2e9F, 0}),
        ear_set_listener(audio, none, (ear_vector){INFINITY, 0, 0}, none),
        ear_occlude(audio, EAR_GLOBAL, 1.5F),
        ear_tune(audio, (ear_instance){0}, 0, 49),
        ear_music(audio, ear_id_of("hum"), NAN, false),
        ear_signal(audio, NULL, EAR_GLOBAL),
        ear_restore(audio, NULL, 100),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bad_arguments); i++) {
        assert_int_equal(bad_arguments[i], EAR_ERROR_ARGUMENT);
    }
    assert_int_equal(ear_set_parameter(audio, EAR_GLOBAL, ear_id_of("distance"), 1),
                     EAR_ERROR_UNKNOWN);
    assert_int_equal(ear_set_volume(audio, EAR_NO_ID, 1), EAR_ERROR_UNKNOWN);
    assert_int_equal(ear_set_snapshot(audio, ear_id_of("music"), true, 0), EAR_ERROR_UNKNOWN);
    assert_int_equal(ear_finish(audio, (ear_instance){0}, 0), EAR_ERROR_STALE);
    assert_int_equal(audio->commands.count, 0);
}

static void a_signal_plays_by_its_name_then_by_a_pattern_or_not_at_all(void **state) {
    game *g = *state;
    start(g);
    assert_int_equal(ear_signal(g->engine, "menu.opened", EAR_GLOBAL), EAR_OK);
    assert_int_equal(ear_signal(g->engine, "enemy.died", EAR_GLOBAL), EAR_OK);
    give(g, "signal menu.moved");
    give(g, "signal fan.hum");
    game_run(g, 1000);
    give(g, "stop hum");
    game_run(g, 2000);
    g_autoptr(GString) ended = g_string_new(NULL);
    for (guint i = 0; i < g->notices->len; i++) {
        const ear_notice *notice = &g_array_index(g->notices, ear_notice, i);
        if (notice->type == EAR_NOTICE_END) {
            g_string_append_printf(ended, "%s ", notice->event);
        }
    }
    assert_string_equal(ended->str, "click clack hum ");
}

static void a_value_is_the_objects_own_else_the_global_else_the_default(void **state) {
    game *g = *state;
    start(g);
    ear_object hero = ear_named_object(g->engine, "hero");
    assert_true(threat_of(g, hero) == 1);
    assert_int_equal(ear_get_switch(g->engine, hero, ear_id_of("shoes")), EAR_NO_ID);
    give(g, "set threat=3");
    assert_true(threat_of(g, hero) == 3);
    give(g, "set threat=99 on=hero");
    give(g, "set shoes=boots on=hero");
    assert_true(threat_of(g, hero) == 10 && threat_of(g, EAR_GLOBAL) == 3);
    give(g, "unset threat on=hero");
    assert_true(threat_of(g, hero) == 3);
    assert_int_equal(ear_get_switch(g->engine, hero, ear_id_of("shoes")), ear_id_of("boots"));
    give(g, "remove hero");
    assert_true(threat_of(g, hero) == 0);
    game_run(g, 1000);
    assert_int_equal(ear_get_switch(g->engine, ear_create_object(g->engine), ear_id_of("shoes")),
                     EAR_NO_ID);
}

static void what_a_do_or_a_later_command_sets_shows_once_it_has_happened(void **state) {
    game *g = *state;
    start(g);
    ear_object hero = ear_named_object(g->engine, "hero");
    set_threat_at(g, 5000, 4);
    give(g, "play alarm on=hero");
    game_run(g, 1000);
    assert_true(threat_of(g, hero) == 9 && threat_of(g, EAR_GLOBAL) == 1);
    assert_int_equal(ear_get_switch(g->engine, EAR_GLOBAL, ear_id_of("mood")), ear_id_of("combat"));
    assert_true(ear_get_snapshot(g->engine, ear_id_of("menu")));
    game_run(g, 5000);
    assert_true(threat_of(g, EAR_GLOBAL) == 4);
}

static void an_echo_never_undoes_a_later_command(void **state) {
    game *g = *state;
    g->config.output = EAR_OUTPUT_PULL;
    start(g);
    set_threat_at(g, 500, 4);
    ear_update(g->engine);
    ear_pull(g->engine, sound_silence(g->box, 1000, 2, 48000).samples, 1000);
    give(g, "set threat=2");
    assert_true(threat_of(g, EAR_GLOBAL) == 2);
    give(g, "play alarm");
    give(g, "set threat=5");
    game_run(g, 1000);
    assert_true(threat_of(g, EAR_GLOBAL) == 5);
    give(g, "set threat=6");
    give(g, "play alarm");
    game_run(g, 1000);
    assert_true(threat_of(g, EAR_GLOBAL) == 9);
}

static void moves_coalesce_and_keep_their_direction_but_not_across_a_play(void **state) {
    game *g = *state;
    start(g);
    give(g, "move car 1 0 0 0 0 5");
    give(g, "listener 0 0 0 up=2,0,0");
    give(g, "move car 2 0 0");
    give(g, "listener 0 7 0");
    give(g, "signal menu.opened on=car");
    give(g, "move car 3 0 0");
    assert_int_equal(g->engine->commands.count, 4);
    assert_true(queued(g, 0)->position.x == 2 && queued(g, 0)->forward.z == 1);
    assert_true(queued(g, 1)->position.y == 7 && queued(g, 1)->up.x == 1);
    assert_true(queued(g, 3)->position.x == 3);
}

static void moves_take_no_more_memory_while_no_one_pulls(void **state) {
    game *g = *state;
    ledger *accounts = ledger_attach(g->box, &g->config);
    g->config.output = EAR_OUTPUT_PULL;
    start(g);
    ear_object car = ear_create_object(g->engine);
    ear_move(g->engine, car, (ear_vector){0});
    size_t bytes = accounts->live_bytes;
    for (int frame = 0; frame < 50000; frame++) {
        ear_vector place = {(float)frame, 0, 0};
        assert_int_equal(ear_move(g->engine, car, place), EAR_OK);
        assert_int_equal(ear_set_listener(g->engine, place, place, (ear_vector){0}), EAR_OK);
        ear_update(g->engine);
    }
    assert_int_equal(accounts->live_bytes, bytes);
}

static void the_games_sources_are_checked_and_copied(void **state) {
    game *g = *state;
    start(g);
    game_play(g, "voice");
    game_run(g, 256);
    const ear_notice *refusal = &g_array_index(g->notices, ear_notice, g->notices->len - 1);
    assert_int_equal(refusal->reason, EAR_REASON_UNREGISTERED);
    assert_string_equal(refusal->what, "synth");
    game_stop(g);

    bool was_read = false;
    char name[] = "synth";
    ear_source_type sources[2] = {{name, &was_read, true, read_nothing},
                                  {name, &was_read, true, read_nothing}};
    g->config.sources = sources;
    g->config.source_count = 2;
    assert_int_equal(ear_create(&g->config, &g->engine), EAR_ERROR_ARGUMENT);
    g->config.source_count = 1;
    game_start(g);
    name[0] = '?';
    sources[0].read = NULL;
    game_play(g, "voice");
    game_run(g, 256);
    assert_true(was_read);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(bad_numbers_and_names_are_refused),
        GAME_TEST(a_signal_plays_by_its_name_then_by_a_pattern_or_not_at_all),
        GAME_TEST(a_value_is_the_objects_own_else_the_global_else_the_default),
        GAME_TEST(what_a_do_or_a_later_command_sets_shows_once_it_has_happened),
        GAME_TEST(an_echo_never_undoes_a_later_command),
        GAME_TEST(moves_coalesce_and_keep_their_direction_but_not_across_a_play),
        GAME_TEST(moves_take_no_more_memory_while_no_one_pulls),
        GAME_TEST(the_games_sources_are_checked_and_copied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
