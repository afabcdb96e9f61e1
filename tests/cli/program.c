/* The real program: its usage, its exit status, and the files that it leaves. */
#include "common/output_file.h"
#include "support/render.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

static void make_project(sandbox *box) {
    sound_save(box, "p/a.wav", sound_noise(box, 1000, 1));
    sound_save(box, "p/音.wav", sound_noise(box, 1000, 2));
    sandbox_write(box, "p/earshot.yaml", "events: {hit: a.wav, né: 音.wav}\n");
    sandbox_write(box, "a.scene", "0s play hit\n1s play né\n");
}

static void expect(sandbox *box, const char *arguments, int status, const char *message) {
    program_run run = run_earshot(box, arguments);
    assert_contains(run.errors, message);
    if (run.status != status) {
        fail_msg("earshot %s gave %d:\n%s", arguments, run.status, run.errors);
    }
}

static bool exists(sandbox *box, const char *name) {
    return g_file_test(sandbox_path(box, name), G_FILE_TEST_EXISTS);
}

static void every_command_has_help_with_an_example(void **state) {
    static const char *const words[] = {"init",   "check",  "build",  "play",
                                        "render", "replay", "inspect"};
    const char *overview = run_earshot(*state, "--help").output;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        g_autofree char *arguments = g_strconcat(words[i], " --help", NULL);
        g_autofree char *example = g_strconcat("Example:\n  earshot ", words[i], NULL);
        program_run run = run_earshot(*state, arguments);
        assert_int_equal(run.status, 0);
        assert_contains(run.output, example);
        assert_contains(overview, words[i]);
    }
    assert_string_equal(run_earshot(*state, "--version").output, "earshot " EAR_VERSION "\n");
}

static void bad_usage_exits_with_2(void **state) {
    expect(*state, "", 2, "Usage:");
    expect(*state, "rendre", 2, "did you mean 'render'?");
    expect(*state, "check", 2, "PROJECT is missing");
    expect(*state, "check a b", 2, "'b' is one argument too many");
    expect(*state, "check a --fast", 2, "--fast");
    expect(*state, "build p", 2, "-o BANK is missing");
    expect(*state, "render p s", 2, "-o WAV is missing");
    expect(*state, "render p s -o w --seed -1", 2, "whole number");
    expect(*state, "render p s -o w --block 0", 2, "from 1 to");
    expect(*state, "render p s -o w --io-delay 50", 2, "s, ms or f");
    expect(*state, "render p s -o w --io-delay=-1s", 2, "negative");
    expect(*state, "render p s -o w --simd mmx", 2, "sse2");
}

static void bad_input_exits_with_1_and_keeps_the_old_output(void **state) {
    make_project(*state);
    sandbox_write(*state, "old.wav", "old");
    sandbox_write(*state, "loop.scene", "0s play hit loop\n");
    sandbox_write(*state, "long.scene", "0s play hit\n11185s end\n");
    expect(*state, "check nowhere", 1, "nowhere: error: no such folder");
    expect(*state, "inspect p/a.wav", 1, "not an Earshot bank");
    expect(*state, "render p gone.scene -o old.wav", 1, "gone.scene: error:");
    expect(*state, "render p loop.scene -o old.wav --trace t", 1, "add a last line such as");
    expect(*state, "render p long.scene -o old.wav", 1, "long.scene:2:8: error: the scene is too");
    expect(*state, "render p a.scene -o old.wav --trace p/a.wav/t", 1, "cannot write it");
    expect(*state, "render p a.scene -o new/", 1, "not a plain file");
    expect(*state, "play p hti", 1, "did you mean 'hit'?");
    expect(*state, "play p hit", 1, "no sound device");
    assert_string_equal(sandbox_read(*state, "old.wav", NULL), "old");
    assert_false(exists(*state, "t"));
}

static void no_output_replaces_an_input_or_another_output(void **state) {
    make_project(*state);
    assert_int_equal(symlink(".", sandbox_path(*state, "here")), 0);
    expect(*state, "build p -o a.bank", 0, "Built");
    expect(*state, "render p a.scene -o here/a.scene", 2, "overwrite the scene");
    expect(*state, "render a.bank a.scene -o w --trace ./a.bank", 2, "overwrite the audio");
    expect(*state, "render p a.scene -o new/w --trace here/new/w", 2, "overwrite the WAV");
    expect(*state, "render p a.scene -o p/a.wav", 2, "the project's audio files");
    expect(*state, "build p -o p/a.wav", 2, "the project's audio files");
    expect(*state, "build p -o p/earshot.yaml", 2, "YAML");
    expect(*state, "build p -o a.h", 2, "overwrite the bank");
    expect(*state, "render p/earshot.yaml a.scene -o p/out.wav", 0, "");
}

static void a_project_and_its_bank_render_the_same_bytes(void **state) {
    make_project(*state);
    expect(*state, "build p -o é.bank", 0, "Built é.bank");
    expect(*state, "render p a.scene -o 1.wav --trace 1.jsonl", 0, "");
    expect(*state, "render é.bank a.scene -o 2.wav --simd none --block 7", 0, "");
    size_t bytes[2];
    const char *first = sandbox_read(*state, "1.wav", &bytes[0]);
    const char *second = sandbox_read(*state, "2.wav", &bytes[1]);
    assert_int_equal(bytes[0], bytes[1]);
    assert_memory_equal(first, second, bytes[0]);
    assert_contains(sandbox_read(*state, "1.jsonl", NULL), "\"file\": \"音.wav\"");
    assert_contains(run_earshot(*state, "inspect é.bank --json --load né").output, "音.wav");
}

static void a_refused_play_is_one_warning_at_its_line(void **state) {
    make_project(*state);
    sandbox_write(*state, "p/earshot.yaml", "{settings: {instances: 1}, events: {hit: a.wav}}");
    sandbox_write(*state, "a.scene", "0s play hit\n1f play hit\n2f play hit\n");
    program_run run = run_earshot(*state, "render p a.scene -o w.wav");
    assert_int_equal(run.status, 0);
    assert_string_equal(run.errors, "a.scene:2:4: warning: 'hit' was refused as instances: more is "
                                    "playing than the 'instances' setting allows\n");
}

static void every_damaged_file_is_named_and_nothing_is_written(void **state) {
    make_project(*state);
    expect(*state, "build p -o a.bank", 0, "");
    size_t length = 0;
    char *bank = sandbox_read(*state, "a.bank", &length);
    bank[length - 100] ^= 1;
    bank[length - 4100] ^= 1;
    sandbox_write_bytes(*state, "a.bank", bank, length);
    program_run run = run_earshot(*state, "render a.bank a.scene -o w.wav");
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, "a.bank: error: a.wav: its media in the bank is damaged");
    assert_contains(run.errors, "a.bank: error: 音.wav:");
    assert_false(exists(*state, "w.wav"));
}

static void the_header_is_touched_only_when_names_change(void **state) {
    make_project(*state);
    expect(*state, "build p -o out/a.bank", 0, "2 events, 2 files, 2 cooked; out/a.h written");
    const char *header = sandbox_path(*state, "out/a.h");
    assert_int_equal(g_utime(header, &(struct utimbuf){1000, 1000}), 0);
    sandbox_write(*state, "p/earshot.yaml", "events: {hit: 音.wav, né: a.wav}\n");
    program_run run = run_earshot(*state, "build p -o out/a.bank");
    assert_contains(run.errors, "out/a.h unchanged");
    assert_null(strchr(run.errors, '\r')); /* no bar without a terminal */
    GStatBuf status;
    assert_int_equal(g_stat(header, &status), 0);
    assert_int_equal(status.st_mtime, 1000);
    sandbox_write(*state, "p/earshot.yaml", "events: {bang: 音.wav, né: a.wav}\n");
    expect(*state, "build p -o out/a.bank", 0, "written");
    assert_contains(sandbox_read(*state, "out/a.h", NULL), "EVENT_BANG");
}

static void a_header_of_the_games_own_is_left_alone(void **state) {
    make_project(*state);
    sandbox_write(*state, "audio.h", "void mine(void);\n");
    expect(*state, "build p -o audio.bank", 1, "--header PATH");
    assert_false(exists(*state, "audio.bank"));
    expect(*state, "build p -o audio.bank --header names.h", 0, "names.h written");
    assert_string_equal(sandbox_read(*state, "audio.h", NULL), "void mine(void);\n");
}

static void init_makes_a_project_that_sounds_and_overwrites_nothing(void **state) {
    expect(*state, "init 'my sounds'", 0, "earshot play 'my sounds' click");
    program_run run = run_earshot(*state, "render 'my sounds' 'my sounds/demo.scene' -o demo.wav");
    assert_string_equal(run.errors, "");
    assert_true(sound_rms(sound_load(*state, sandbox_path(*state, "demo.wav"))) > 0.02);
    sandbox_write(*state, "taken/steps/wood_3.wav", "mine");
    expect(*state, "init taken", 1, "wood_3.wav: error: it exists");
    assert_string_equal(sandbox_read(*state, "taken/steps/wood_3.wav", NULL), "mine");
    assert_false(exists(*state, "taken/earshot.yaml") || exists(*state, "taken/ui"));
}

static void an_open_draft_has_no_name_to_leave_behind(void **state) {
    const char *path = sandbox_path(*state, "out/w.wav");
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(output_file) file = output_file_open(path, list);
    struct stat status;
    assert_int_equal(fstat(fileno(output_file_stream(file)), &status), 0);
    assert_int_equal(status.st_nlink, 0);
    fputs("whole", output_file_stream(file));
    assert_true(output_file_commit(&file, 1, list));
    assert_string_equal(sandbox_read(*state, "out/w.wav", NULL), "whole");
}

static void a_depfile_lists_the_inputs_and_overwrites_none(void **state) {
    make_project(*state);
    expect(*state, "build p -o a.bank --depfile a.d", 0, "Built");
    const char *rule = sandbox_read(*state, "a.d", NULL);
    assert_true(g_str_has_prefix(rule, "a.bank: "));
    assert_contains(rule, "/p/earshot.yaml");
    assert_contains(rule, "/p/音.wav");
    assert_string_equal(run_earshot(*state, "build p -o a.bank --if-changed").errors, "");
    expect(*state, "build p -o a.bank --depfile p/a.wav", 2, "would overwrite");
    expect(*state, "build p -o a.bank --depfile a.h", 2, "would overwrite");
    expect(*state, "schema -o p/earshot.yaml", 2, ".json");
}

static void it_describes_itself_to_man_and_to_shells(void **state) {
    make_project(*state);
    assert_contains(run_earshot(*state, "--man-page").output, ".SS earshot inspect AUDIO\n");
    assert_string_equal(run_earshot(*state, "--complete play p n").output, "files\nné\tEvent\n");
    assert_string_equal(run_earshot(*state, "--complete play nowhere n").output, "files\n");
    assert_string_equal(run_earshot(*state, "--complete nothing a b").output, "none\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_command_has_help_with_an_example),
        SANDBOX_TEST(bad_usage_exits_with_2),
        SANDBOX_TEST(a_depfile_lists_the_inputs_and_overwrites_none),
        SANDBOX_TEST(it_describes_itself_to_man_and_to_shells),
        SANDBOX_TEST(bad_input_exits_with_1_and_keeps_the_old_output),
        SANDBOX_TEST(no_output_replaces_an_input_or_another_output),
        SANDBOX_TEST(a_project_and_its_bank_render_the_same_bytes),
        SANDBOX_TEST(a_refused_play_is_one_warning_at_its_line),
        SANDBOX_TEST(every_damaged_file_is_named_and_nothing_is_written),
        SANDBOX_TEST(the_header_is_touched_only_when_names_change),
        SANDBOX_TEST(a_header_of_the_games_own_is_left_alone),
        SANDBOX_TEST(init_makes_a_project_that_sounds_and_overwrites_nothing),
        SANDBOX_TEST(an_open_draft_has_no_name_to_leave_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
