/* Saves in scenes, and the other things that only a run of the scene can tell. */
#include "support/render.h"

static const char PROJECT[] = "events:\n"
                              "  hum: {file: a.wav, loop: true}\n"
                              "  voice: {source: synth}\n"
                              "  enter: {do: [load hum]}\n";

static program_run render_lines(sandbox *box, const char *lines) {
    sound_save(box, "a.wav", sound_steady(box, 1000, 0.25F));
    sandbox_write(box, "earshot.yaml", PROJECT);
    sandbox_write(box, "scenes/a.scene", lines);
    return run_earshot(box, "render . scenes/a.scene -o out.wav");
}

static void assert_fails(sandbox *box, const char *lines, const char *message) {
    program_run run = render_lines(box, lines);
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, message);
}

static double last_level(sandbox *box) {
    sound heard = sound_load(box, sandbox_path(box, "out.wav"));
    return heard.samples[2 * heard.frames - 1];
}

static void a_save_outlives_its_scene_in_the_current_folder(void **state) {
    sandbox *box = *state;
    assert_int_equal(
        render_lines(box, "0s volume master 0.5\n1s save \"my saves\\slot #1\" # it's done\n1s end")
            .status,
        0);
    assert_true(g_str_has_prefix(sandbox_read(box, "my saves/slot #1", NULL), "EARSAVE"));
    assert_int_equal(render_lines(box, "0s restore 'my saves/slot #1'\n0s play hum\n1s end").status,
                     0);
    assert_float_equal(last_level(box), 0.0625, 1e-6);
}

static void a_restore_finds_a_save_from_its_own_step(void **state) {
    sandbox *box = *state;
    program_run run = render_lines(box, "0s play hum\n10f volume master 0.5\n20f save slot\n20f "
                                        "volume master 0\n20f restore ./slot\n1s end");
    assert_string_equal(run.errors, "");
    assert_float_equal(last_level(box), 0.0625, 1e-6);
}

static void a_scene_that_fails_writes_no_save(void **state) {
    sandbox *box = *state;
    sandbox_write(box, "empty", "");
    sandbox_write(box, "slot", "earlier");
    assert_fails(box, "0s save slot\n1s restore lost",
                 "a.scene:2:12: error: cannot restore 'lost'");
    assert_fails(box, "0s save slot\n1s restore empty",
                 "a.scene:2:12: error: cannot restore 'empty': it is damaged");
    assert_fails(box, "0s save slot\n0s play hum", "would never end");
    assert_string_equal(sandbox_read(box, "slot", NULL), "earlier");
}

static void a_save_overwrites_no_input_and_no_other_output(void **state) {
    sandbox *box = *state;
    assert_fails(box, "0s save a.wav", ":1:9: error: saving to 'a.wav' would overwrite one of");
    assert_fails(box, "0s save scenes/a.scene", "would overwrite the scene");
    assert_fails(box, "0s save out.wav", "would overwrite another output");
}

static void an_unload_may_match_a_load_in_a_do(void **state) {
    sandbox *box = *state;
    assert_int_equal(render_lines(box, "0s play enter\n1s unload hum").status, 0);
    assert_fails(box, "0s play enter\n1s unload hum\n2s unload hum",
                 "a.scene:3:11: error: hum: it is not loaded");
}

static void a_games_own_source_is_a_warning(void **state) {
    sandbox *box = *state;
    program_run run = render_lines(box, "0s play voice");
    assert_int_equal(run.status, 0);
    assert_contains(run.errors, "warning: 'synth' is a game's own");
}

static void an_empty_file_is_not_a_bank(void **state) {
    sandbox *box = *state;
    sandbox_write(box, "empty.bank", "");
    assert_contains(run_earshot(box, "inspect empty.bank").errors, "not an Earshot bank");
}

static void the_path_of_a_save_matches_in_any_letter_case(void **state) {
    sandbox *box = *state;
    const char *lines = "0s volume master 0.5\n1s save Saves/Slot\n1s restore saves/SLOT\n1s end";
    assert_int_equal(render_lines(box, lines).status, 0);
    assert_int_equal(render_lines(box, "0s restore SAVES/slot\n0s play hum\n1s end").status, 0);
    assert_float_equal(last_level(box), 0.0625, 1e-6);
    assert_fails(box, "0s save A.WAV\n1s end", "would overwrite");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_save_outlives_its_scene_in_the_current_folder),
        SANDBOX_TEST(a_restore_finds_a_save_from_its_own_step),
        SANDBOX_TEST(a_scene_that_fails_writes_no_save),
        SANDBOX_TEST(a_save_overwrites_no_input_and_no_other_output),
        SANDBOX_TEST(an_unload_may_match_a_load_in_a_do),
        SANDBOX_TEST(a_games_own_source_is_a_warning),
        SANDBOX_TEST(an_empty_file_is_not_a_bank),
        SANDBOX_TEST(the_path_of_a_save_matches_in_any_letter_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
