/* Which files the loads, the values that are set and the plays keep in memory. */
#include "memory/rig.h"

static void start_steps(rig *r) {
    rig_files(r, "mud_bare mud_boots ice_bare ice_boots tin_bare tin_boots thud clang", 4000);
    rig_files(r, "hum", 40000);
    rig_start(r, "settings: {keep: 0s}\n"
                 "switches:\n"
                 "  ground: {values: [mud, ice, tin], default: mud}\n"
                 "  shoes: [bare, boots]\n"
                 "groups:\n"
                 "  lake: [step, ground=ice, shoes=boots]\n"
                 "  roof: [step, ground=tin, shoes=boots]\n"
                 "events:\n"
                 "  step: {file: '{ground}_{shoes}.wav', loading: on_reference}\n"
                 "  every_step: {file: '{ground}_{shoes}.wav'}\n"
                 "  drop:\n"
                 "    loading: on_reference\n"
                 "    switch: ground\n"
                 "    cases: {tin: clang.wav, other: thud.wav}\n"
                 "  skid:\n"
                 "    loading: on_reference\n"
                 "    switch: ground\n"
                 "    default: ice\n"
                 "    cases: {mud: thud.wav, ice: clang.wav}\n"
                 "  crash: {sequence: [{event: bell}, thud.wav]}\n"
                 "  bell: {file: clang.wav, id: 77}\n"
                 "  hum: {file: hum.wav, loop: true}\n");
}

static void opening_a_bank_reads_no_media(void **state) {
    rig *r = *state;
    start_steps(r);
    rig_do(r, "set ground=ice; set shoes=boots; load ground=tin");
    assert_string_equal(rig_resident(r), "");
    assert_string_equal(rig_said(r, EAR_NOTICE_LOADED), "ground=tin");
    assert_int_equal(disk_reads(r->disk, NULL), 0);
}

static void always_needs_every_file(void **state) {
    rig *r = *state;
    start_steps(r);
    rig_do(r, "load every_step");
    assert_string_equal(rig_resident(r), "ice_bare.wav ice_boots.wav mud_bare.wav mud_boots.wav "
                                         "tin_bare.wav tin_boots.wav");
    assert_int_equal(rig_stats(r).media_bytes, 6 * 4000);
}

static void a_leaf_needs_every_value_on_its_path(void **state) {
    rig *r = *state;
    start_steps(r);
    rig_do(r, "load step; load ground=ice");
    assert_string_equal(rig_resident(r), "");
    rig_do(r, "load shoes=bare");
    assert_string_equal(rig_resident(r), "ice_bare.wav mud_bare.wav");
    rig_do(r, "unload ground=ice");
    assert_string_equal(rig_resident(r), "mud_bare.wav");
    rig_do(r, "unload step");
    assert_string_equal(rig_resident(r), "");
}

static void other_and_the_nodes_own_default_come_with_the_event(void **state) {
    rig *r = *state;
    start_steps(r);
    rig_do(r, "load drop");
    assert_string_equal(rig_resident(r), "thud.wav");
    rig_do(r, "unload drop; load skid");
    assert_string_equal(rig_resident(r), "clang.wav");
}

static void loads_are_counted(void **state) {
    rig *r = *state;
    start_steps(r);
    rig_do(r, "load bell; load bell; load bell; unload bell; unload bell");
    assert_string_equal(rig_resident(r), "clang.wav");
    assert_string_equal(rig_said(r, EAR_NOTICE_LOADED), "bell bell bell");
    rig_do(r, "unload bell");
    assert_string_equal(rig_resident(r), "");
    assert_string_equal(rig_said(r, EAR_NOTICE_LOAD), "clang.wav");
    assert_string_equal(rig_said(r, EAR_NOTICE_UNLOAD), "clang.wav");
}

static void an_unload_with_no_load_is_an_error_and_changes_nothing(void **state) {
    rig *r = *state;
    start_steps(r);
    rig_do(r, "load lake; set ground=tin; unload step; unload ground=ice; unload ground=tin;"
              "unload roof; unload bell; load bell");
    assert_string_equal(rig_said(r, EAR_NOTICE_ERROR),
                        "step:not_loaded ground=ice:not_loaded ground=tin:not_loaded "
                        "roof:not_loaded bell:not_loaded");
    assert_string_equal(rig_resident(r), "clang.wav ice_boots.wav mud_boots.wav tin_boots.wav");
}

static void a_value_that_is_set_outlasts_the_level_that_loaded_it(void **state) {
    rig *r = *state;
    start_steps(r);
    rig_do(r,
           "load step; load lake; set ground=ice on=fox; set ground=ice on=elk; set shoes=boots");
    rig_do(r, "unload lake; set ground=mud on=fox");
    assert_string_equal(rig_resident(r), "ice_boots.wav mud_boots.wav");
    rig_do(r, "remove elk");
    assert_string_equal(rig_resident(r), "mud_boots.wav");
    rig_do(r, "unset shoes");
    assert_string_equal(rig_resident(r), "");
}

static void a_file_that_plays_outlasts_its_load(void **state) {
    rig *r = *state;
    start_steps(r);
    rig_do(r, "load hum; play hum; unload hum; pause hum");
    rig_run(r, SECOND);
    assert_string_equal(rig_resident(r), "hum.wav");
    rig_do(r, "resume hum");
    rig_do(r, "stop hum");
    assert_string_equal(rig_resident(r), "");
    assert_true(rig_frame_of(r, EAR_NOTICE_UNLOAD) >= rig_frame_of(r, EAR_NOTICE_END));
    assert_int_equal(disk_reads(r->disk, NULL), 2);
}

static void a_shared_file_is_in_memory_once(void **state) {
    rig *r = *state;
    start_steps(r);
    rig_do(r, "load crash; load bell; load skid; play bell");
    assert_int_equal(rig_stats(r).media_bytes, 2 * 4000);
    rig_do(r, "unload crash; unload bell");
    assert_string_equal(rig_resident(r), "clang.wav");
    assert_int_equal(disk_reads(r->disk, "clang.wav"), 1);
}

static void changing_levels_on_one_frame_reads_only_what_is_new(void **state) {
    rig *r = *state;
    r->game->config.memory_bytes = 2 * 4000;
    start_steps(r);
    rig_do(r, "load lake");
    disk_forget_reads(r->disk);
    rig_do(r, "unload lake; load roof");
    assert_string_equal(disk_order(r->disk, r->box), "tin_boots.wav");
    assert_string_equal(rig_said(r, EAR_NOTICE_UNLOAD), "ice_boots.wav");
    assert_string_equal(rig_said(r, EAR_NOTICE_LOADED), "lake roof");
}

static void a_play_with_nothing_loaded_fetches_only_its_own_file(void **state) {
    rig *r = *state;
    start_steps(r);
    rig_do(r, "set shoes=bare; set ground=tin; play every_step");
    assert_int_not_equal(ear_play(r->game->engine, 77, EAR_GLOBAL).bits, 0);
    rig_run(r, SECOND / 10);
    assert_string_equal(disk_order(r->disk, r->box), "tin_bare.wav clang.wav");
    assert_string_equal(rig_said(r, EAR_NOTICE_END), "every_step:finished bell:finished");
}

static void preload_is_resident_before_the_first_frame_and_for_good(void **state) {
    rig *r = *state;
    rig_files(r, "ok", 4000);
    r->game->config.io_delay_s = 1;
    rig_start(r, "settings: {keep: 0s}\nevents: {ok: {file: ok.wav, preload: true}}");
    assert_true(ear_is_ready(r->game->engine, ear_id_of("ok")));
    rig_do(r, "play ok; load ok; unload ok; unload ok");
    assert_int_equal(rig_frame_of(r, EAR_NOTICE_START), 0);
    assert_string_equal(rig_said(r, EAR_NOTICE_ERROR), "ok:not_loaded");
    rig_run(r, SECOND);
    assert_string_equal(rig_resident(r), "ok.wav");
}

static void start_voices(rig *r) {
    rig_files(r, "en/hi de/hi fr/hi", 48000);
    rig_files(r, "en/bye de/bye de/tja", 4000);
    rig_start(r, "settings: {keep: 0s}\n"
                 "languages: [en, de, fr]\n"
                 "groups: {talk: [say.hi, say.bye, say.tja]}\n"
                 "events: {say.*: {file: '{language}/*.wav'}}\n");
}

static void one_language_is_in_memory_with_its_fallbacks(void **state) {
    rig *r = *state;
    start_voices(r);
    rig_do(r, "load talk");
    assert_string_equal(rig_resident(r), "de/tja.wav en/bye.wav en/hi.wav");
    rig_do(r, "set language=fr");
    assert_string_equal(rig_resident(r), "de/tja.wav en/bye.wav fr/hi.wav");
    rig_do(r, "set language=de");
    assert_string_equal(rig_resident(r), "de/bye.wav de/hi.wav de/tja.wav");
    assert_int_equal(disk_reads(r->disk, "de/tja.wav"), 1);
    rig_do(r, "unset language");
    assert_string_equal(rig_resident(r), "de/tja.wav en/bye.wav en/hi.wav");
}

static void a_change_of_language_lets_the_line_finish(void **state) {
    rig *r = *state;
    start_voices(r);
    rig_do(r, "load say.hi; play say.hi");
    rig_do(r, "set language=de");
    assert_string_equal(rig_resident(r), "de/hi.wav en/hi.wav");
    rig_run(r, SECOND / 4);
    assert_int_equal(rig_frame_of(r, EAR_NOTICE_END), 12000);
    rig_do(r, "play say.hi");
    assert_string_equal(rig_said(r, EAR_NOTICE_START), "en/hi.wav de/hi.wav");
    assert_string_equal(rig_resident(r), "de/hi.wav");
}

static void a_load_waits_for_a_language_that_is_chosen_meanwhile(void **state) {
    rig *r = *state;
    r->game->config.io_delay_s = 0.1;
    start_voices(r);
    rig_do(r, "load say.hi");
    rig_do(r, "set language=de");
    assert_string_equal(rig_said(r, EAR_NOTICE_LOADED), "");
    rig_run(r, SECOND / 4);
    assert_string_equal(rig_said(r, EAR_NOTICE_LOADED), "say.hi");
    assert_string_equal(rig_said(r, EAR_NOTICE_LOAD), "de/hi.wav");
    assert_int_equal(rig_frame_of(r, EAR_NOTICE_LOADED), rig_frame_of(r, EAR_NOTICE_LOAD));
}

static void a_load_that_is_taken_back_is_answered_and_reads_nothing(void **state) {
    rig *r = *state;
    r->game->config.io_delay_s = 0.1;
    start_steps(r);
    rig_do(r, "load lake");
    assert_int_equal(rig_stats(r).loads_pending, 1);
    rig_do(r, "unload lake");
    rig_run(r, SECOND / 4);
    assert_string_equal(rig_said(r, EAR_NOTICE_LOADED), "lake");
    assert_int_equal(rig_stats(r).loads_pending, 0);
    assert_int_equal(rig_stats(r).media_bytes, 0);
    assert_int_equal(disk_reads(r->disk, NULL), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(opening_a_bank_reads_no_media),
        RIG_TEST(always_needs_every_file),
        RIG_TEST(a_leaf_needs_every_value_on_its_path),
        RIG_TEST(other_and_the_nodes_own_default_come_with_the_event),
        RIG_TEST(loads_are_counted),
        RIG_TEST(an_unload_with_no_load_is_an_error_and_changes_nothing),
        RIG_TEST(a_value_that_is_set_outlasts_the_level_that_loaded_it),
        RIG_TEST(a_file_that_plays_outlasts_its_load),
        RIG_TEST(a_shared_file_is_in_memory_once),
        RIG_TEST(changing_levels_on_one_frame_reads_only_what_is_new),
        RIG_TEST(a_play_with_nothing_loaded_fetches_only_its_own_file),
        RIG_TEST(preload_is_resident_before_the_first_frame_and_for_good),
        RIG_TEST(one_language_is_in_memory_with_its_fallbacks),
        RIG_TEST(a_change_of_language_lets_the_line_finish),
        RIG_TEST(a_load_waits_for_a_language_that_is_chosen_meanwhile),
        RIG_TEST(a_load_that_is_taken_back_is_answered_and_reads_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
