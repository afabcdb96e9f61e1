#include "engine/busy.h"
#include "link/reports.h"

static const char *whole_log(game *g) {
    return look_at(g, (ear_look){0});
}

static void a_refusal_names_the_limit_or_the_setting(void **state) {
    game *g = *state;
    start_profiled(g, "buses: {world: {limit: {count: 1, steal: none}}, foes: {parent: world}}\n"
                      "events:\n"
                      "  roar: {file: a.wav, bus: foes, limit: 5}\n"
                      "  step: {file: a.wav, limit: {count: 2, per: object, steal: none}}\n"
                      "  coin: {file: a.wav, cooldown: 250ms}\n");
    perform(g, "play roar\nplay roar\nplay step on=x\nplay step on=x\nplay step on=x\nplay coin");
    perform(g, "play coin");
    ear_play(g->engine, 404, EAR_GLOBAL);
    const char *report = whole_log(g);
    assert_line(report, "entry|*|1|refused|roar|||limit|world|1|0");
    assert_line(report, "entry|*|1|refused|step|x||limit||2|1");
    assert_line(report, "entry|*|1|refused|coin|||cooldown||250|0");
    assert_line(report, "entry|*|1|refused|404|||unknown|*");
}

static void a_stolen_play_names_the_limit_that_took_it(void **state) {
    game *g = *state;
    start_profiled(g, "buses: {guns: {limit: {count: 1, steal: oldest}}}\n"
                      "events:\n"
                      "  shot: {file: a.wav, bus: guns}\n"
                      "  ping: {file: a.wav, limit: {count: 1, steal: oldest}}\n");
    perform(g, "play shot on=first\nplay ping");
    perform(g, "play shot\nplay ping\nremove first");
    const char *report = whole_log(g);
    assert_line(report, "entry|*|end|ping|||stolen||1|0");
    perform(g, "play shot");
    assert_line(whole_log(g), "entry|*|end|shot|||stolen|guns|1|0");
    assert_line(report, "entry|*|end|shot|first|*");
}

static void a_missing_case_names_the_switch_and_its_value(void **state) {
    game *g = *state;
    start_profiled(g, "switches: {foot: [left], surface: [grass, mud]}\n"
                      "events:\n"
                      "  step: {switch: surface, cases: {grass: a.wav}}\n"
                      "  walk: {sequence: [blip.wav, {event: step}]}\n");
    perform(g, "play step");
    perform(g, "set surface=mud\nplay step\nplay walk");
    const char *report = whole_log(g);
    assert_line(report, "entry|*|refused|step|||no_case|surface|*");
    assert_line(report, "entry|*|refused|step|||no_case|surface=mud|*");
    assert_line(report, "entry|*|skipped|walk|||no_case|surface=mud|*");
}

static void late_and_virtual_plays_give_their_figures(void **state) {
    game *g = *state;
    g->config.io_delay_s = 1;
    start_profiled(g, "events:\n"
                      "  slow: {file: b.wav, patience: 20ms}\n"
                      "  far: {file: a.wav, preload: true, distance: [1m, 10m]}\n");
    perform(g, "play slow\nmove x 0 0 25\nplay far on=x");
    const char *report = whole_log(g);
    assert_line(report, "entry|*|refused|slow|||late||20|0");
    assert_line(report, "entry|*|virtual|far|x||inaudible||2500|0");
}

static void repeats_fold_until_they_have_been_read(void **state) {
    game *g = *state;
    start_profiled(g, "events: {one: {file: a.wav, limit: {count: 1, steal: none}}}");
    perform(g, "play one\nplay one on=a\nplay one on=a");
    for (int i = 0; i < 100; i++) {
        ear_play(g->engine, ear_id_of("one"), ear_create_object(g->engine));
    }
    game_run(g, 480);
    const char *report = whole_log(g);
    assert_line(report, "entry|*|2|refused|one|a|*");
    assert_line(report, "entry|*|93|refused|one|others|*");
    assert_int_equal(count_lines(report, "entry|*|refused|*"), 9);
    perform(g, "play one on=d");
    report = look_at(g, (ear_look){.next_entry = (uint64_t)number_in(report, "log|", 1)});
    assert_line(report, "entry|*|1|refused|one|d|*");
    assert_int_equal(count_lines(report, "entry|*"), 1);
}

static void a_reader_that_falls_behind_is_told_how_much_it_lost(void **state) {
    game *g = *state;
    start_profiled(g, "events: {one: a.wav}");
    for (ear_id id = 1; id <= 5000; id++) {
        ear_play(g->engine, id, EAR_GLOBAL);
    }
    const char *report = whole_log(g);
    assert_int_equal(number_in(report, "log|", 2), 5000 - 4096);
    assert_line(report, "entry|*|refused|905|*");
}

static void it_works_for_a_game_that_never_polls_and_leaves_it_every_notice(void **state) {
    game *g = *state;
    float block[2 * 480];
    g->config.output = EAR_OUTPUT_PULL;
    start_profiled(g, "events: {tick: {file: blip.wav, preload: true}}");
    ear_instance play = game_play(g, "tick");
    ear_update(g->engine);
    for (int i = 0; i < 4; i++) {
        ear_pull(g->engine, block, 480);
    }
    assert_line(whole_log(g), "entry|*|1|end|tick|||finished|*");
    game_update(g);
    assert_answer(g, play, EAR_NOTICE_END, EAR_REASON_FINISHED);
    assert_int_equal(game_count(g, EAR_NOTICE_START), 1);
    assert_int_equal(count_lines(whole_log(g), "entry|*|1|*|tick|*"), 2);
}

/* A checksum of all that a busy game hears and polls. */
static const char *play_busily(game *g, bool is_watched) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    game_start(g);
    assert_true(!is_watched || ear_profile_start(g->engine));
    g_auto(busy_player) player = busy_player_new(g->engine, 7);
    for (int frame = 0; frame < 200; frame++) {
        busy_act(&player);
        busy_act(&player);
        g_checksum_update(sum, (const guchar *)game_run(g, 480).samples, sizeof(float) * 2 * 480);
        if (is_watched) {
            look_at(g, (ear_look){EAR_LOOK_VOICES | EAR_LOOK_FILES, (uint64_t)frame, 0});
        }
    }
    assert_true(g->notices->len > 100);
    for (guint i = 0; i < g->notices->len; i++) {
        const ear_notice *notice = &g_array_index(g->notices, ear_notice, i);
        const uint64_t facts[] = {notice->type, notice->reason, (uint64_t)notice->frame,
                                  notice->instance.bits, notice->id};
        g_checksum_update(sum, (const guchar *)facts, sizeof facts);
    }
    return sandbox_keep(g->box, g_strdup(g_checksum_get_string(sum)));
}

static void looking_changes_neither_the_sound_nor_the_notices(void **state) {
    busy_build(*state);
    const char *alone = play_busily(*state, false);
    assert_string_equal(play_busily(*state, true), alone);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_refusal_names_the_limit_or_the_setting),
        GAME_TEST(a_stolen_play_names_the_limit_that_took_it),
        GAME_TEST(a_missing_case_names_the_switch_and_its_value),
        GAME_TEST(late_and_virtual_plays_give_their_figures),
        GAME_TEST(repeats_fold_until_they_have_been_read),
        GAME_TEST(a_reader_that_falls_behind_is_told_how_much_it_lost),
        GAME_TEST(it_works_for_a_game_that_never_polls_and_leaves_it_every_notice),
        GAME_TEST(looking_changes_neither_the_sound_nor_the_notices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
