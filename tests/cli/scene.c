/* Reading and checking scene files. */
#include "support/render.h"

static const char PROJECT[] = "languages: [en, de]\n"
                              "switches: {surface: [grass, gravel]}\n"
                              "buses: {music: {}}\n"
                              "groups: {forest: [click]}\n"
                              "parameters: {threat: {}}\n"
                              "snapshots: {menu: {music: {volume: -6dB}}}\n"
                              "events: {click: {file: a.wav, id: 7}, note_c#4: a.wav,\n"
                              "  bell: {do: [play click as=ring]}}\n";

/* The scene's commands as "FRAME:NAME ...", or else the errors. */
static const char *read_bytes(sandbox *box, const char *bytes, size_t length) {
    sound_save(box, "a.wav", sound_noise(box, 100, 1));
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(audio_bank) audio = audio_open(build_bank(box, PROJECT), list, NULL, NULL);
    const char *path = sandbox_path(box, "a.scene");
    assert_true(g_file_set_contents(path, bytes, (gssize)length, NULL));
    g_autoptr(scene) script = scene_read(path, &audio->tables, list);
    GString *text = g_string_new(sandbox_keep(box, diagnostics_text(list)));
    g_string_replace(text, path, "", 0);
    for (guint i = 0; script && i < script->commands->len; i++) {
        const scene_command *command = scene_command_at(script, i);
        g_string_append_printf(text, "%d:%s ", (int)command->data.frame, command->name.text);
    }
    return sandbox_keep(box, g_string_free(text, FALSE));
}

static const char *read_text(sandbox *box, const char *text) {
    return read_bytes(box, text, strlen(text));
}

static void commands_go_by_exact_time_and_then_by_line(void **state) {
    assert_string_equal(read_text(*state, "1s play click\n"
                                          "1000ms play 7\n"
                                          "0.4f load forest\n"
                                          "0.3f play click\n"
                                          "1s end\n"
                                          "48000f unload forest\n"),
                        "0:click 0:forest 48000:click 48000:7 48000:forest ");
}

static void a_hash_is_a_comment_only_at_the_start_of_a_word(void **state) {
    assert_string_equal(read_text(*state, "#1s play click\n  # too\n0 play note_c#4 #it's high"),
                        "0:note_c#4 ");
}

static void files_read_the_same_however_they_were_saved(void **state) {
    static const char *const forms[] = {
        "\uFEFF0s play click\r\n\r\n1.5s play 7\r\n2s end\r\n",
        "0s play click\r1.5s play 7\r2s end",
        "\t0\tPLAY\tclick\t\n \n1.5 s  Play \"7\"\n2 S End # done\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        assert_string_equal(read_text(*state, forms[i]), "0:click 72000:7 ");
    }
    gsize bytes = 0;
    g_autofree char *wide = g_convert(forms[0], -1, "UTF-16LE", "UTF-8", NULL, &bytes, NULL);
    assert_string_equal(read_bytes(*state, wide, bytes), "0:click 72000:7 ");
}

static void every_unknown_name_is_listed_with_the_nearest(void **state) {
    assert_string_equal(
        read_text(*state, "0s play click as=héro\r\n"
                          "0s paly click\r\n"
                          "0s play on=é clikc\n"
                          "0s play 8\n"
                          "0s stop héor\n"
                          "0s stop bus=musik\n"
                          "0s set surfaec=grass\n"
                          "0s set surface=grabel\n"
                          "0s load frost\n"),
        ":2:4: error: unknown command 'paly'; did you mean 'play'?\n"
        ":3:14: error: unknown event 'clikc'; did you mean 'click'?\n"
        ":4:9: error: unknown id 8: no event has it\n"
        ":5:9: error: unknown event or 'as' name 'héor'; did you mean 'héro'?\n"
        ":6:13: error: unknown bus 'musik'; did you mean 'music'?\n"
        ":7:8: error: unknown switch or parameter 'surfaec'; did you mean 'surface'?\n"
        ":8:16: error: unknown surface value 'grabel'; did you mean 'gravel'?\n"
        ":9:9: error: unknown event or group 'frost'; did you mean 'forest'?\n");
}

static void each_mistake_gives_one_message_that_names_its_cause(void **state) {
    static const char *const cases[][2] = {
        {"play click", ":1:1: error: a line begins with its time"},
        {"end", ":1:1: error: a line begins with its time"},
        {"1 play click", ":1:1: error: '1' needs a unit"},
        {"1,5s play click", "decimal point"},
        {"-1s play click", "cannot be negative"},
        {"# 0s play click", ": warning: the scene has no commands"},
        {"1s", "the command is missing"},
        {"1s end\n48001f report", ":2:8: error: this is later than the 'end' at line 1"},
        {"1s end\n2s end", ":2:4: error: the scene already ends at line 1"},
        {"1s end click", "'stop' ends a play"},
        {"2s load click\n1s unload click", ":2:11: error: 'click' is not loaded"},
        {"0s load 7\n0s unload click\n0s unload click", ":3:11: error: 'click' is not loaded"},
        {"0s load forest\n0s unload click", "'click' is not loaded"},
        {"0s unload surface=grass", "'surface=grass' is not loaded"},
        {"0s load surface", "write surface=VALUE"},
        {"0s load language=de", "write set language=de"},
        {"0s set language=de on=hero", ":1:23: error: the language is the same for every object"},
        {"0s set threat=high", ":1:15: error: 'threat' is a parameter, and 'high' is not a number"},
        {"0s set surface=1", "unknown surface value '1'"},
        {"0s unset thraet", "did you mean 'threat'?"},
        {"0s set distance=3", "write move"},
        {"0s snapshot meun on", "unknown snapshot 'meun'; did you mean 'menu'?"},
        {"0s volume musik 1", "unknown bus 'musik'"},
        {"0s music clikc", "unknown event 'clikc'"},
        {"0s signal anything\n0s tune ring\n0s finish rung 0",
         ":3:11: error: unknown event or 'as' name"},
        {"0s calibrate audio 3s", "at most 2 s"},
        {"0s stop music", "write bus=music"},
        {"0s play click as=x fade=1\n1s stop x", ":1:25: error: '1' needs a unit"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *errors = read_text(*state, cases[i][0]);
        assert_contains(errors, cases[i][1]);
        assert_int_equal(strcspn(errors, "\n") + 1, strlen(errors));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(commands_go_by_exact_time_and_then_by_line),
        SANDBOX_TEST(a_hash_is_a_comment_only_at_the_start_of_a_word),
        SANDBOX_TEST(files_read_the_same_however_they_were_saved),
        SANDBOX_TEST(every_unknown_name_is_listed_with_the_nearest),
        SANDBOX_TEST(each_mistake_gives_one_message_that_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
