/* Odd names, damaged and hostile input, limits, and the command itself. */
#include "support/manual.h"
#include "wwise/fixture.h"

#include <string.h>
#include <unistd.h>

static const char *sound_at(sandbox *box, const char *name, const char *path) {
    return OBJECT("Sound", name,
                  CHILDREN(OBJECT("AudioFileSource", unique(box), TAG("AudioFile", path))));
}

static void names_and_paths_stay_usable_whatever_they_hold(void **state) {
    sandbox *box = *state;
    UNIT("Switches",
         OBJECT("SwitchGroup", "language",
                CHILDREN(for_each_word(box, "other 7 #é:", "<Switch Name='$1' ID='{$1}'/>"))),
         SWITCH_GROUP("Size", "Big"));
    UNIT("GameParameters", "<GameParameter Name='Size' ID='{parameter}'/>");
    UNIT("Containers", SOUND("{x}*", ""), SOUND("Hit", ""), SOUND("deep/é", ""),
         sound_at(box, "shouted", "DEEP\\É.WAV"), sound_at(box, "lower", "hit.wav"));
    sound_save(box, "game/Originals/SFX/hit.wav", sound_steady(box, 480, 0.1F));
    UNIT("Events", EVENT("a b=c", ACTION("", "{x}*")), EVENT("a_b_c", ACTION("", "Hit")),
         EVENT("42", ACTION("", "lower")),
         EVENT("#[x]*&amp;", ACTION("", "shouted"), ACTION("ActionType=23", "#é:")),
         EVENT("&lt;&lt;", ACTION("ActionType=2", "shouted")));
    import_game(box);
    assert_string_equal(
        starts_in(box,
                  "0s set language_=other_; 0s set language_=7_; 0s set Size=Big; 0s set Size_=1;"
                  "0s play a_b_c_; 1s play a_b_c; 2s play 42_; 3s play \"#[x]_&\"; 4s play <<_"),
        "%7Bx%7D%2A@0 Hit@1000 audio-2/SFX/hit@2000 deep/é@3000");
}

static void a_work_unit_reads_the_same_with_a_mark_crlf_or_utf16(void **state) {
    sandbox *box = *state;
    UNIT("Containers", SOUND("é", ""));
    g_autoptr(GString) text = g_string_new(unit_xml(box, "Events", "Main", PLAY("é")));
    g_string_replace(g_string_prepend(text, "\xEF\xBB\xBF"), "\n", "\r\n", 0);
    const char *const forms[][2] = {
        {"UTF-8", "utf-8"}, {"UTF-16LE", "utf-8"}, {"UTF-16BE", "utf-16"}, {"UTF-8", "utf-16"}};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(GString) declared = g_string_new(text->str);
        g_string_replace(declared, "utf-8", forms[i][1], 1);
        gsize length = 0;
        g_autofree char *bytes =
            g_convert(declared->str, -1, forms[i][0], "UTF-8", NULL, &length, NULL);
        sandbox_write_bytes(box, "game/Events/Main.wwu", bytes, length);
        assert_contains(import_game(box), "No problems");
        assert_contains(sandbox_read(box, "wwise/Events/Main.yaml", NULL), "  Play_é: SFX/é.wav\n");
    }
}

static void what_is_missing_or_damaged_is_reported_and_the_rest_builds(void **state) {
    sandbox *box = *state;
    const char *odd =
        JOIN(sound_at(box, "gone", "gone.wav"), sound_at(box, "pointer", "pointer.wav"),
             OBJECT("Sound", "synth",
                    CHILDREN("<SourcePlugin Name='s' ID='{s}' PluginName='Wwise Synth One'/>")),
             OBJECT("Hologram", "future", ""), SOUND("off", PROPERTIES("Inclusion=False")));
    UNIT("Containers",
         OBJECT("Novelty", "Top",
                CHILDREN(OBJECT(
                    "RandomSequenceContainer", "All",
                    CHILDREN(odd, SOUND("fine", "<PropertyList><Property Name='Volume' "
                                                "Type='Real64' Value='nan'/></PropertyList>"))))));
    UNIT("Events", PLAY("All"), PLAY("gone"), PLAY("nowhere"));
    sandbox_write(box, "game/Originals/SFX/pointer.wav",
                  "version https://git-lfs.github.com/spec/v1\n");
    sandbox_write(box, "game/Events/Torn.wwu", "<WwiseDocument>\n<Events>\n<<<<<<< HEAD\n");
    sandbox_write(box, "game/Events/Empty.wwu", "");
    sandbox_write(box, "game/.backup/Old.wwu", unit_xml(box, "Events", "Old", PLAY("fine")));
    const char *report = import_game(box);
    const char *const lines[] = {
        "SFX/gone.wav: warning: not found in Originals",
        "named by \\Containers\\Main\\Top\\All\\gone",
        "it is a Git LFS pointer, not the audio",
        "\\All\\synth\\s: the source plug-in Wwise Synth One has no counterpart",
        "\\All\\future: an object of the type Hologram cannot be played",
        "\\Top: its type Novelty is unknown",
        "\\fine: Volume is 'nan', which is no usable number",
        "it refers to 'nowhere', which no work unit defines",
        "Torn.wwu:3:1: warning: this file is left out",
        "Empty.wwu: warning: this file is left out",
        "Imported 3 events"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        assert_contains(report, lines[i]);
    }
    assert_string_equal(starts_in(box, "0s play Play_All; 0s play Play_gone; 0s play Play_nowhere"),
                        "fine@0");
}

static void nothing_outside_the_project_is_read(void **state) {
    sandbox *box = *state;
    const char *secret = sandbox_path(box, "secret.wav");
    sound_save(box, "secret.wav", sound_steady(box, 480, 0.1F));
    assert_int_equal(symlink(secret, sandbox_path(box, "game/Originals/SFX/link.wav")), 0);
    UNIT("Containers",
         OBJECT("BlendContainer", "All",
                CHILDREN(sound_at(box, "up", "..\\..\\..\\secret.wav"),
                         sound_at(box, "whole", secret), sound_at(box, "link", "link.wav"))));
    UNIT("Events", PLAY("All"));
    sandbox_write(box, "game/Events/Entity.wwu",
                  JOIN("<!DOCTYPE x [<!ENTITY e SYSTEM '",
                       sandbox_write(box, "entity.xml", PLAY("up")), "'>]>",
                       TAG("WwiseDocument", "&e;")));
    const char *report = import_game(box);
    assert_contains(report, "it has a DOCTYPE");
    assert_contains(report, "Imported 1 event,");
    assert_contains(report, "3 outside");
    assert_string_equal(leaves_of(box, "Play_All"), "");
}

/* Each level plays the next for both of its values, which doubles the tree. */
static void a_tree_that_doubles_is_written_once_and_refused_past_the_limit(void **state) {
    sandbox *box = *state;
    UNIT("Switches", SWITCH_GROUP("Side", "Left Right"));
    const char *name = "end";
    const char *xml = SOUND(name, "");
    for (int level = 1; level <= 40; level++) {
        const char *groupings = GROUPINGS(GROUPING("Left", name), GROUPING("Right", name));
        name = sandbox_keep(box, g_strdup_printf("L%d", level));
        xml = OBJECT("SwitchContainer", name, REFERENCES("SwitchGroupOrStateGroup=Side"), groupings,
                     CHILDREN(xml));
    }
    UNIT("Containers", xml,
         OBJECT("SwitchContainer", "Ring", REFERENCES("SwitchGroupOrStateGroup=Side"),
                GROUPINGS(GROUPING("Left", "Ring"))));
    UNIT("Events", PLAY("L40"), PLAY("L3"), PLAY("Ring"));
    const char *report = import_game(box);
    assert_contains(report,
                    "it is left silent, as it has more than the 64 levels or 100,000 nodes");
    assert_contains(report, "\\Ring: it leads back to itself");
    assert_true(strlen(sandbox_read(box, "wwise/Containers/Main.yaml", NULL)) < 8000);
    assert_string_equal(leaves_of(box, "Play_L3"), "Side=Left: end; Side=Right: end");
}

static void posts_that_double_give_up_their_leaves_before_their_sound(void **state) {
    sandbox *box = *state;
    UNIT("Containers", SOUND("a", ""));
    const char *name = "Play_a";
    const char *events = PLAY("a");
    for (int level = 1; level <= 14; level++) {
        const char *actions = JOIN(ACTION("", "a"), ACTION("", name), ACTION("", name));
        name = sandbox_keep(box, g_strdup_printf("E%d", level));
        events = JOIN(events, EVENT(name, actions));
    }
    UNIT("Events", events);
    const char *report = import_game(box);
    assert_contains(report, "it is left out of the leaves of what needs it");
    assert_null(strstr(report, "left silent"));
    assert_string_equal(leaves_of(box, name), ": a");
}

static void importing_again_spares_what_the_user_changed(void **state) {
    sandbox *box = *state;
    UNIT("Containers", SOUND("a", ""), SOUND("b", ""));
    UNIT("Events", PLAY("a"));
    UNIT("SoundBanks",
         OBJECT("SoundBank", "Level", TAG("ObjectInclusionList", REF("ObjectRef", "EventsMain"))));
    const char *command = "import wwise game -o sounds --json report.json";
    assert_contains(run_earshot(box, command).errors, "Imported 1 event, 0 switches");
    assert_contains(sandbox_read(box, "report.json", NULL),
                    "\"Play_a\": \"\\\\Events\\\\Main\\\\Play_a\"");
    assert_contains(sandbox_read(box, "sounds/wwise/SoundBanks/Main.yaml", NULL),
                    "Level: [Play_a]");
    assert_contains(run_earshot(box, command).errors, "0 files written");

    sandbox_write(box, "sounds/wwise/Events/Main.yaml", "events: {Play_a: silence}\n");
    UNIT("Events", PLAY("b"));
    program_run refused = run_earshot(box, command);
    assert_int_equal(refused.status, 1);
    assert_contains(refused.errors, "you have changed it");
    assert_contains(sandbox_read(box, "sounds/wwise/Events/Main.yaml", NULL), "silence");
    assert_int_equal(run_earshot(box, JOIN(command, " --force")).status, 0);
    assert_false(g_file_test(sandbox_path(box, "sounds/SFX/a.wav"), G_FILE_TEST_EXISTS));

    assert_int_equal(run_earshot(box, "import wwise game -o sounds --json game/Game.wproj").status,
                     2);
    assert_int_equal(
        run_earshot(box, "import wwise game -o new --json new/wwise/project.yaml").status, 2);
    assert_contains(run_earshot(box, "import wwise . -o new").errors,
                    "did you mean the folder of 'game/Game.wproj'?");
}

static void the_manuals_commands_give_its_yaml(void **state) {
    sandbox *box = *state;
    UNIT("Switches", SWITCH_GROUP("Surface", "Grass Rock"));
    UNIT("Busses", OBJECT("Bus", "Top", CHILDREN(OBJECT("Bus", "World", ""))));
    UNIT("Containers",
         OBJECT("SwitchContainer", "Footstep", PROPERTIES("Volume=-3"),
                REFERENCES(
                    "SwitchGroupOrStateGroup=Surface DefaultSwitchOrState=Grass OutputBus=World"),
                CHILDREN(OBJECT("RandomSequenceContainer", "Soft",
                                CHILDREN(SOUND("grass_1", ""), SOUND("grass_2", ""))),
                         SOUND("stone", "")),
                GROUPINGS(GROUPING("Grass", "Soft"), GROUPING("Rock", "stone"))));
    UNIT("Events", PLAY("Footstep"));
    assert_int_equal(rename(sandbox_path(box, "game"), sandbox_path(box, "MyGame_WwiseProject")),
                     0);
    const char *page = source_text(box, "docs/wwise.md");
    g_auto(GStrv) lines = g_strsplit(first_block(box, page, "sh"), "\n", 0);
    for (char **line = lines; **line; line++) {
        run_example(box, *line);
    }
    assert_contains(sandbox_read(box, "sounds/wwise/Events/Main.yaml", NULL),
                    first_block(box, page, "yaml"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(names_and_paths_stay_usable_whatever_they_hold),
        SANDBOX_TEST(a_work_unit_reads_the_same_with_a_mark_crlf_or_utf16),
        SANDBOX_TEST(what_is_missing_or_damaged_is_reported_and_the_rest_builds),
        SANDBOX_TEST(nothing_outside_the_project_is_read),
        SANDBOX_TEST(a_tree_that_doubles_is_written_once_and_refused_past_the_limit),
        SANDBOX_TEST(posts_that_double_give_up_their_leaves_before_their_sound),
        SANDBOX_TEST(importing_again_spares_what_the_user_changed),
        SANDBOX_TEST(the_manuals_commands_give_its_yaml),
    };
    return run_container_tests() + run_music_tests() + run_mix_tests() +
           cmocka_run_group_tests(tests, NULL, NULL);
}
