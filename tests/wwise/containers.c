/* Sounds, containers, languages and actions. */
#include "wwise/fixture.h"

#include <string.h>

#define LOOPING PROPERTIES("IsLoopingEnabled=True")

static void three_switches_with_many_to_many_groupings_give_wwises_leaves(void **state) {
    sandbox *box = *state;
    UNIT("Switches", SWITCH_GROUP("Pace", "Walk Run Creep"), SWITCH_GROUP("Ground", "Mud Sand Ice"),
         SWITCH_GROUP("Shoe", "Bare Boot"));
    const char *soft = OBJECT("SwitchContainer", "Soft",
                              REFERENCES("SwitchGroupOrStateGroup=Shoe DefaultSwitchOrState=Boot"),
                              CHILDREN(SOUND("skin", ""), SOUND("sole", ""), SOUND("spare", "")),
                              GROUPINGS(GROUPING("Bare", "skin"), GROUPING("Boot", "sole")));
    const char *steps =
        OBJECT("SwitchContainer", "Steps", REFERENCES("SwitchGroupOrStateGroup=Ground"),
               CHILDREN(soft, SOUND("squelch", "")),
               GROUPINGS(GROUPING("Mud", "Soft squelch"), GROUPING("Sand", "Soft")));
    UNIT("Containers", OBJECT("SwitchContainer", "Feet", REFERENCES("SwitchGroupOrStateGroup=Pace"),
                              CHILDREN(steps, SOUND("puff", "")),
                              GROUPINGS(GROUPING("Walk", "Steps"), GROUPING("Run", "Steps puff"))));
    UNIT("Events", PLAY("Feet"));
    assert_contains(import_game(box), "\\Feet\\Steps\\Soft\\spare: no event plays this Sound");

    assert_string_equal(
        leaves_of(box, "Play_Feet"),
        "Ground=Mud Pace=Run Shoe=Bare: skin; Ground=Mud Pace=Run Shoe=Boot: sole; "
        "Ground=Mud Pace=Run: squelch; Ground=Mud Pace=Walk Shoe=Bare: skin; "
        "Ground=Mud Pace=Walk Shoe=Boot: sole; Ground=Mud Pace=Walk: squelch; "
        "Ground=Sand Pace=Run Shoe=Bare: skin; Ground=Sand Pace=Run Shoe=Boot: sole; "
        "Ground=Sand Pace=Walk Shoe=Bare: skin; "
        "Ground=Sand Pace=Walk Shoe=Boot: sole; Pace=Run: puff");
    const char *shared = sandbox_read(box, "wwise/Containers/Main.yaml", NULL);
    assert_null(strstr(strstr(shared, "sole.wav") + 1, "sole.wav"));
    assert_null(strstr(sandbox_read(box, "wwise/Events/Main.yaml", NULL), "sole.wav"));

    rendered out = render_scene(
        box, NULL, "0s load Play_Feet; 0s load Pace=Walk; 0s load Ground=Sand; 1s report");
    assert_string_equal(trace_of(box, out, "report", "resident"), "[SFX/sole.wav]");
    /* A value without children silences its own container, and not what plays beside it. */
    assert_string_equal(starts_in(box, "0s set Pace=Run; 0s set Ground=Ice; 0s play Play_Feet;"
                                       "1s set Pace=Creep; 1s play Play_Feet"),
                        "puff@0");
}

static void a_voice_has_a_file_for_each_language_and_falls_back(void **state) {
    sandbox *box = *state;
    const char *takes =
        CHILDREN(source_xml(box, "old", "English", ""), source_xml(box, "bye", "English", ""));
    UNIT("Containers",
         OBJECT("Sound", "hello",
                CHILDREN(source_xml(box, "hello", "French", ""),
                         source_xml(box, "hello", "English", ""))),
         OBJECT("Sound", "farewell", takes,
                TAG("ActiveSourceList", "<ActiveSource ID='{old.English}' Platform='Mac'/>"
                                        "<ActiveSource ID='{bye.English}' Platform='Windows'/>")));
    UNIT("Events", PLAY("hello"), PLAY("farewell"));
    import_game(box);
    assert_contains(sandbox_read(box, "wwise/Events/Main.yaml", NULL),
                    "Play_hello: \"Voices/{language}/hello.wav\"\n");
    assert_string_equal(starts_in(box, "0s play Play_hello; 1s set language=French;"
                                       "1s play Play_hello; 2s play Play_farewell"),
                        "Voices/English/hello@0 Voices/French/hello@1000 Voices/English/bye@2000");
}

static void sequences_follow_their_playlist_mode_and_gaps(void **state) {
    sandbox *box = *state;
    UNIT("Containers",
         OBJECT("RandomSequenceContainer", "Steps", PROPERTIES("RandomOrSequence=0"),
                CHILDREN(SOUND("a", ""), SOUND("b", "")),
                LISTS(LIST(
                    "Playlist",
                    for_each_word(box, "b b a", "<Reference><ObjectRef ID='{$1}'/></Reference>")))),
         OBJECT(
             "RandomSequenceContainer", "Spaced",
             PROPERTIES(
                 "RandomOrSequence=0 PlayMechanismStepOrContinuous=0 PlayMechanismLoop=True "
                 "PlayMechanismInfiniteOrNumberOfLoops=0 PlayMechanismSpecialTransitions=True "
                 "PlayMechanismSpecialTransitionsType=1 PlayMechanismSpecialTransitionsValue=0.2"),
             CHILDREN(SOUND("c", ""), SOUND("d", ""))),
         OBJECT("RandomSequenceContainer", "Rattle",
                PROPERTIES(
                    "PlayMechanismStepOrContinuous=0 PlayMechanismLoop=True "
                    "PlayMechanismSpecialTransitions=True PlayMechanismSpecialTransitionsType=3 "
                    "PlayMechanismSpecialTransitionsValue=0.04"),
                CHILDREN(SOUND("e", ""))),
         OBJECT("RandomSequenceContainer", "Loaded",
                CHILDREN(SOUND("rare", PROPERTIES("Weight=0.001")), SOUND("usual", ""))));
    UNIT("Events", PLAY("Steps"), PLAY("Spaced"), PLAY("Rattle"), PLAY("Loaded"));
    import_game(box);
    assert_string_equal(
        starts_in(box, "0s play Play_Steps; 1s play Play_Steps; 2s play Play_Steps"),
        "b@0 b@1000 a@2000");
    assert_string_equal(starts_in(box, "0s play Play_Spaced"), "c@0 d@300 c@600 d@900");
    assert_string_equal(starts_in(box, "0s play Play_Rattle; 100ms end"), "e@0 e@40 e@80");
    assert_string_equal(starts_in(box, "0s play Play_Loaded; 1s play Play_Loaded"),
                        "usual@0 usual@1000");
}

static void a_crossfade_overlaps_its_children_and_a_source_fades_out(void **state) {
    sandbox *box = *state;
    UNIT("Containers",
         OBJECT(
             "RandomSequenceContainer", "Bed",
             PROPERTIES(
                 "PlayMechanismStepOrContinuous=0 PlayMechanismLoop=True "
                 "PlayMechanismSpecialTransitions=True PlayMechanismSpecialTransitionsValue=0.04"),
             CHILDREN(SOUND("air", ""))),
         OBJECT("Sound", "tail",
                CHILDREN(source_xml(box, "tail", "SFX", PROPERTIES("FadeOutDuration=0.08")))));
    UNIT("Events", PLAY("Bed"), PLAY("tail"));
    import_game(box);
    assert_string_equal(starts_in(box, "0s play Play_Bed; 150ms end"), "air@0 air@60 air@120");
    assert_float_equal(level_db(render_scene(box, NULL, "0s play Play_Bed; 150ms end"), 0.07), 0,
                       0.05);
    assert_float_equal(level_db(render_scene(box, NULL, "0s play Play_tail"), 0.06), -6.02, 0.05);
}

static void a_group_whose_work_unit_is_gone_is_rebuilt_from_its_references(void **state) {
    sandbox *box = *state;
    UNIT("Containers",
         OBJECT("SwitchContainer", "Step", REFERENCES("SwitchGroupOrStateGroup=Floor"),
                CHILDREN(SOUND("a", ""), SOUND("b", "")),
                GROUPINGS(GROUPING("Wood", "a"), GROUPING("Tile", "b"))));
    UNIT("Events", PLAY("Step"));
    assert_contains(import_game(box), "its group 'Floor' is missing, and is rebuilt");
    assert_string_equal(leaves_of(box, "Play_Step"), "Floor=Tile: b; Floor=Wood: a");
}

static void trims_and_loops_hold_unless_they_lie_outside_the_file(void **state) {
    sandbox *box = *state;
    const char *points = PROPERTIES("TrimBegin=0.02 TrimEnd=0.08 LoopBegin=0.03 LoopEnd=0.05");
    UNIT("Containers",
         OBJECT("Sound", "cut",
                PROPERTIES("IsLoopingEnabled=True IsLoopingInfinite=False LoopCount=3"),
                CHILDREN(source_xml(box, "cut", "SFX", points))),
         OBJECT("Sound", "far", PROPERTIES("IsStreamingEnabled=True PreFetchLength=50"),
                CHILDREN(source_xml(box, "far", "SFX", PROPERTIES("TrimEnd=9")))));
    UNIT("Events", PLAY("cut"), PLAY("far"));
    assert_contains(import_game(box), "\\far\\far.SFX: its TrimEnd at 9s is ignored");
    rendered out = render_scene(box, NULL, "0s play Play_cut; 1s play Play_far");
    assert_string_equal(trace_of(box, out, "end", "frame"), "4800 52800");
    assert_contains(sandbox_read(box, "wwise/Events/Main.yaml", NULL),
                    "Play_far: {file: SFX/far.wav, prefetch: 50ms, stream: true}");
}

static void a_continuous_switch_follows_its_value_with_its_childrens_fades(void **state) {
    sandbox *box = *state;
    UNIT("States", STATE_GROUP("Sky", "None Rain"));
    UNIT("Containers",
         OBJECT("SwitchContainer", "Air", PROPERTIES("SwitchBehavior=1"),
                REFERENCES("SwitchGroupOrStateGroup=Sky"),
                CHILDREN(SOUND("still", LOOPING),
                         SOUND("drops", PROPERTIES("IsLoopingEnabled=True Volume=-96"))),
                GROUPINGS(GROUPING("None", "still"), GROUPING("Rain", "drops")),
                TAG("GroupingBehavior", REF("ItemRef", "still"), PROPERTIES("FadeOutTime=1"))));
    UNIT("Events", PLAY("Air"), EVENT("Storm", ACTION("ActionType=22", "Rain")));
    import_game(box);
    rendered out = render_scene(box, NULL, "0s play Play_Air on=a; 1s play Storm on=b; 3s end");
    assert_string_equal(trace_of(box, out, "start", "frame"), "0 48000");
    assert_float_equal(level_db(out, 1.5), -3, 0.1);
    assert_true(level_db(out, 2.5) < -90);
}

static void a_stop_reaches_the_events_at_or_below_its_target(void **state) {
    sandbox *box = *state;
    UNIT("Containers", OBJECT("ActorMixer", "Motors", CHILDREN(SOUND("hum", LOOPING))),
         SOUND("wind", LOOPING));
    UNIT("Events", PLAY("hum"), PLAY("wind"), EVENT("Here", ACTION("ActionType=2", "Motors")),
         EVENT("Everywhere", ACTION("ActionType=2 Scope=1 FadeTime=0.5 Delay=0.25", "Motors")));
    import_game(box);
    rendered out =
        render_scene(box, NULL,
                     "0s play Play_hum on=a; 0s play Play_hum on=b; 0s play Play_wind on=a;"
                     "1s play Here on=a; 2s play Everywhere on=a; 3s end");
    assert_float_equal(level_db(out, 1.5), 6.02, 0.01);
    assert_float_equal(level_db(out, 2.5), 3.52, 0.05);
    assert_float_equal(level_db(out, 2.9), 0, 0.01);
}

static void an_event_that_stops_or_pauses_before_it_plays_spares_itself(void **state) {
    sandbox *box = *state;
    UNIT("Containers", SOUND("hum", LOOPING),
         SOUND("menu", PROPERTIES("IsLoopingEnabled=True Volume=-6")));
    UNIT("Events", EVENT("Again", ACTION("ActionType=2", "hum"), ACTION("", "hum")),
         EVENT("Open", ACTION("ActionType=8 Scope=1", "hum"), ACTION("", "menu")),
         EVENT("Close", ACTION("ActionType=2", "menu"), ACTION("ActionType=10 Scope=1", "hum")));
    import_game(box);
    rendered out = render_scene(
        box, NULL, "0s play Again; 1s play Again; 2s play Open; 3s play Close; 4s end");
    assert_float_equal(level_db(out, 1.5), 0, 0.01);
    assert_float_equal(level_db(out, 2.5), -6, 0.01);
    assert_float_equal(level_db(out, 3.5), 0, 0.01);
}

static void a_posted_event_keeps_its_own_limit_and_cycles_are_cut(void **state) {
    sandbox *box = *state;
    UNIT("Containers",
         SOUND(
             "bell",
             PROPERTIES("UseMaxSoundPerInstance=True MaxSoundPerInstance=1 MaxReachedBehavior=1")));
    UNIT("Events", PLAY("bell"),
         EVENT("Ping", ACTION("ActionType=41", "Play_bell"), ACTION("ActionType=41", "Pong")),
         EVENT("Pong", ACTION("", "Ping")));
    assert_contains(import_game(box), "it does not post 'Ping', which leads back to it");
    assert_string_equal(
        starts_in(box, "0s play Ping on=a; 10ms play Ping on=a; 20ms play Ping on=b"),
        "bell@0 bell@20");
}

static void an_event_has_the_leaves_of_those_that_it_posts(void **state) {
    sandbox *box = *state;
    UNIT("Switches", SWITCH_GROUP("Floor", "Wood Tile"));
    UNIT("Containers", SOUND("cloth", ""),
         OBJECT("SwitchContainer", "Step", REFERENCES("SwitchGroupOrStateGroup=Floor"),
                CHILDREN(SOUND("a", ""), SOUND("b", "")),
                GROUPINGS(GROUPING("Wood", "a"), GROUPING("Tile", "b"))));
    UNIT("Events", EVENT("Go", ACTION("", "Walk")),
         EVENT("Walk", ACTION("ActionType=41", "Play_Step"), ACTION("", "cloth")), PLAY("Step"));
    import_game(box);
    assert_string_equal(leaves_of(box, "Go"), ": cloth; Floor=Tile: b; Floor=Wood: a");
    rendered out = render_scene(box, NULL, "0s load Go; 0s set Floor=Tile; 1s play Go; 2s report");
    assert_string_equal(trace_of(box, out, "report", "resident"), "[SFX/b.wav,SFX/cloth.wav]");
    assert_string_equal(trace_of(box, out, "start", "frame"), "48000 48000");
}

int run_container_tests(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(three_switches_with_many_to_many_groupings_give_wwises_leaves),
        SANDBOX_TEST(a_voice_has_a_file_for_each_language_and_falls_back),
        SANDBOX_TEST(sequences_follow_their_playlist_mode_and_gaps),
        SANDBOX_TEST(a_crossfade_overlaps_its_children_and_a_source_fades_out),
        SANDBOX_TEST(a_group_whose_work_unit_is_gone_is_rebuilt_from_its_references),
        SANDBOX_TEST(trims_and_loops_hold_unless_they_lie_outside_the_file),
        SANDBOX_TEST(a_continuous_switch_follows_its_value_with_its_childrens_fades),
        SANDBOX_TEST(a_stop_reaches_the_events_at_or_below_its_target),
        SANDBOX_TEST(an_event_that_stops_or_pauses_before_it_plays_spares_itself),
        SANDBOX_TEST(a_posted_event_keeps_its_own_limit_and_cycles_are_cut),
        SANDBOX_TEST(an_event_has_the_leaves_of_those_that_it_posts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
