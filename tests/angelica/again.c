/* Importing into a project that exists. */
#include "angelica/client.h"
#include "import/shared/destination.h"
#include "import/shared/file_moves.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define ALL "--client client"
#define SCENE "0s play 7; 1s play skill.1.hit; 2s play skill.2.hit; 3s end"
#define ALL_PLAY "0:steps/7.wav 48000:1.wav 96000:2.wav"

static const char *import_game(sandbox *box) {
    put_simple_skill(box, 1);
    put_simple_skill(box, 2);
    put_audio(box, "steps/7.wav", 7);
    put_text(box, "sound.txt", "7 steps\\7.wav\n");
    import(box, ALL);
    return snapshot(box, "out");
}

static void append(sandbox *box, const char *name, const char *text) {
    sandbox_write(box, name, text_of(box, "%s%s", sandbox_read(box, name, NULL), text));
}

static void expect_refusal(sandbox *box, const char *options, const char *message) {
    const char *before = snapshot(box, "out");
    program_run run = try_import(box, options);
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, message);
    assert_string_equal(snapshot(box, "out"), before);
}

static void the_same_game_gives_the_same_bytes_from_any_path(void **state) {
    const char *first = import_game(*state);
    assert_contains(import(*state, ALL), "0 files written");
    assert_string_equal(snapshot(*state, "out"), first);
    const char *moved = sandbox_path(*state, "moved");
    assert_int_equal(g_rename(sandbox_path(*state, "client"), moved), 0);
    run_earshot(*state, text_of(*state, "import angelica -o fresh/ --client '%s'", moved));
    assert_string_equal(snapshot(*state, "fresh"), first);
}

static void a_changed_file_is_overwritten_only_by_force(void **state) {
    import_game(*state);
    append(*state, "out/angelica/sounds.yaml", "  mine: silence\n");
    assert_contains(import(*state, ALL), "sounds.yaml: warning: kept as you changed it");
    append(*state, "client/sound.txt", "8 1.wav\n");
    expect_refusal(*state, ALL, "sounds.yaml: error: you have changed it");
    assert_contains(import(*state, ALL " --force"),
                    "sounds.yaml: warning: your version is overwritten");
    assert_null(strstr(sandbox_read(*state, "out/angelica/sounds.yaml", NULL), "mine"));
}

static void line_ends_from_version_control_are_no_change(void **state) {
    static const char *const names[] = {"sounds.yaml", "manifest.txt", "record.json"};
    import_game(*state);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *name = text_of(*state, "out/angelica/%s", names[i]);
        g_autoptr(GString) text = g_string_new(sandbox_read(*state, name, NULL));
        g_string_replace(text, "\n", "\r\n", 0);
        sandbox_write(*state, name, text->str);
    }
    append(*state, "client/sound.txt", "8 1.wav\n");
    assert_null(strstr(import(*state, ALL), "warning"));
    assert_string_equal(starts(*state, "0s play 8; 1s end"), "0:1.wav");
}

static void the_users_own_files_are_spared(void **state) {
    put_simple_skill(*state, 1);
    sandbox_write(*state, "out/earshot.yaml", "events: {mine: silence} # not angelica/*.yaml\n");
    sandbox_write(*state, "out/audio/1.wav", "mine");
    expect_refusal(*state, ALL, "add angelica/*.yaml to its `include`");
    append(*state, "out/earshot.yaml", "include: [angelica/*.yaml]\n");
    expect_refusal(*state, ALL, "1.wav: error: it is in the way");
    import(*state, ALL " --force");
    assert_string_equal(starts(*state, "0s play mine; 0s play skill.1.hit; 1s end"), "0:1.wav");
}

static void leftovers_go_only_if_imported_and_unchanged(void **state) {
    put_simple_skill(*state, 3);
    sound_save(*state, "out/audio/3.wav", sound_noise(*state, 4800, 3));
    import_game(*state);
    sound_save(*state, "out/audio/2.wav", sound_noise(*state, 100, 9));
    put_text(*state, "sound.txt", "7 \"\"\n");
    assert_int_equal(g_remove(sandbox_path(*state, "client/cpp/skill2.h")), 0);
    assert_int_equal(g_remove(sandbox_path(*state, "client/cpp/skill3.h")), 0);
    const char *said = import(*state, ALL);
    assert_contains(said, "2.wav: warning: no longer imported, but kept");
    assert_contains(said, "Removed 2 events of an earlier import");
    assert_true(exists(*state, "out/audio/2.wav") && exists(*state, "out/audio/3.wav"));
    assert_false(exists(*state, "out/audio/steps"));
}

static void fewer_inputs_keep_the_rest(void **state) {
    static const char *const parts[] = {
        "--cpp client/cpp --gfx client/gfx --sfx client/sfx --ids 1",
        "--table client/sound.txt --sfx client/sfx",
        "--table client/sound.txt --cpp client/cpp --gfx client/gfx",
        "--table typo.txt --cpp client/cpp --gfx typo --sfx client/sfx",
    };
    const char *whole = import_game(*state);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        assert_contains(import(*state, parts[i]), "--prune would remove them");
        assert_string_equal(snapshot(*state, "out"), whole);
    }
    put_effect(*state, "1.gfx", 1, sound_element(*state, "2.wav", FLAT, 0));
    import(*state, parts[0]);
    assert_string_equal(starts(*state, SCENE), "0:steps/7.wav 48000:2.wav 96000:2.wav");
    assert_false(exists(*state, "out/audio/1.wav"));
    append(*state, "out/angelica/skills.yaml", "# mine\n");
    expect_refusal(*state, text_of(*state, "%s --prune", parts[1]), "this import would remove it");
    import(*state, text_of(*state, "%s --prune --force", parts[1]));
    assert_false(exists(*state, "out/audio/2.wav") || exists(*state, "out/angelica/skills.yaml"));
}

static void nothing_is_written_or_removed_outside_the_project(void **state) {
    import_game(*state);
    assert_int_equal(g_rename(sandbox_path(*state, "out/audio"), sandbox_path(*state, "away")), 0);
    assert_int_equal(symlink("../away", sandbox_path(*state, "out/audio")), 0);
    put_audio(*state, "1.wav", 99);
    expect_refusal(*state, ALL " --force", "lies behind a file or a symbolic link");
    assert_int_equal(g_unlink(sandbox_path(*state, "out/audio")), 0);
    sandbox_write(*state, "mine.txt", "mine");
    append(*state, "out/angelica/manifest.txt",
           text_of(*state, "%s ../mine.txt\n", digest_of("mine", 4, false).digits));
    expect_refusal(*state, ALL, "not a digest and a path within the project");
    import(*state, ALL " --force");
    assert_true(exists(*state, "mine.txt"));
}

static void an_import_that_was_killed_is_finished_by_the_next(void **state) {
    const char *whole = import_game(*state);
    const char *halfway = "events: {sound.7: silence}\n";
    sandbox_write(*state, "out/.earshot-import/0", "a draft");
    sandbox_write(*state, "out/angelica/sounds.yaml", halfway);
    append(*state, "out/angelica/manifest.txt",
           text_of(*state, "%s angelica/sounds.yaml\n",
                   digest_of(halfway, strlen(halfway), true).digits));
    assert_null(strstr(import(*state, ALL), "warning"));
    assert_string_equal(snapshot(*state, "out"), whole);
    assert_string_equal(starts(*state, SCENE), ALL_PLAY);
}

static void a_move_that_fails_takes_back_those_before_it(void **state) {
    sandbox_write(*state, "out/old.txt", "old");
    const char *before = snapshot(*state, "out");
    const file_move list[] = {{sandbox_write(*state, "0", "new"), "old.txt"},
                              {sandbox_write(*state, "1", "new"), "new/new.txt"},
                              {sandbox_path(*state, "no draft"), "last.txt"}};
    g_autoptr(GArray) moves = g_array_new(false, false, sizeof(file_move));
    g_autoptr(diagnostics) errors = diagnostics_new();
    assert_false(
        move_files(sandbox_path(*state, "out"), g_array_append_vals(moves, list, 3), errors));
    assert_int_equal(diagnostics_error_count(errors), 1);
    assert_string_equal(snapshot(*state, "out"), before);
}

static void two_imports_do_not_share_a_project(void **state) {
    import_game(*state);
    g_autoptr(diagnostics) errors = diagnostics_new();
    g_autoptr(destination) first =
        destination_open(sandbox_path(*state, "out"), "angelica", false, errors);
    assert_non_null(first);
    expect_refusal(*state, ALL, "another import is writing there");
}

static void a_lost_record_is_not_taken_for_an_empty_one(void **state) {
    import_game(*state);
    assert_int_equal(g_remove(sandbox_path(*state, "out/angelica/record.json")), 0);
    expect_refusal(*state, ALL " --ids 1", "missing or damaged");
}

static void mistakes_on_the_command_line_write_nothing(void **state) {
    static const char *const mistakes[] = {"", ALL " --ids 1,x", "--table a --cs b",
                                           ALL " --json client/cpp/skill1.h",
                                           ALL " --json out/earshot.yaml"};
    put_simple_skill(*state, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        const char *line = text_of(*state, "import angelica -o out %s", mistakes[i]);
        assert_int_equal(run_earshot(*state, line).status, 2);
    }
    assert_int_equal(try_import(*state, "--client typo").status, 1);
    assert_false(exists(*state, "out"));
}

static void a_top_file_in_another_letter_case_gets_no_twin(void **state) {
    put_simple_skill(*state, 1);
    sandbox_write(*state, "out/Earshot.YAML", "events: {mine: silence}\n");
    expect_refusal(*state, ALL, "add angelica/*.yaml to its `include`");
    append(*state, "out/Earshot.YAML", "include: [angelica/*.yaml]\n");
    import(*state, ALL);
    assert_false(exists(*state, "out/earshot.yaml"));
    assert_int_equal(run_earshot(*state, "check out/Earshot.YAML").status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_same_game_gives_the_same_bytes_from_any_path),
        SANDBOX_TEST(a_changed_file_is_overwritten_only_by_force),
        SANDBOX_TEST(line_ends_from_version_control_are_no_change),
        SANDBOX_TEST(the_users_own_files_are_spared),
        SANDBOX_TEST(leftovers_go_only_if_imported_and_unchanged),
        SANDBOX_TEST(fewer_inputs_keep_the_rest),
        SANDBOX_TEST(nothing_is_written_or_removed_outside_the_project),
        SANDBOX_TEST(an_import_that_was_killed_is_finished_by_the_next),
        SANDBOX_TEST(a_move_that_fails_takes_back_those_before_it),
        SANDBOX_TEST(two_imports_do_not_share_a_project),
        SANDBOX_TEST(a_lost_record_is_not_taken_for_an_empty_one),
        SANDBOX_TEST(mistakes_on_the_command_line_write_nothing),
        SANDBOX_TEST(a_top_file_in_another_letter_case_gets_no_twin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
