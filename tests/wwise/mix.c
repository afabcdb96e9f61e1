/* Inherited levels, curves, states, buses and space. */
#include "wwise/fixture.h"

#define LOOPING PROPERTIES("IsLoopingEnabled=True")

static void owners_pass_on_volume_pitch_and_bus_to_a_target_below_them(void **state) {
    sandbox *box = *state;
    UNIT("Busses", OBJECT("Bus", "Main Audio Bus", PROPERTIES("BusVolume=-1"),
                          CHILDREN(OBJECT("Bus", "Low", PROPERTIES("BusVolume=-10")),
                                   OBJECT("Bus", "master", PROPERTIES("Volume=-20")))));
    const char *by_platform =
        "<PropertyList><Property Name='Volume'><ValueList><Value Platform='Mac'>-40</Value>"
        "<Value Platform='Windows'>-3</Value></ValueList></Property></PropertyList>";
    const char *sounds =
        CHILDREN(SOUND("plain", by_platform, REFERENCES("OutputBus=master")),
                 SOUND("own", PROPERTIES("OverrideOutput=True"), REFERENCES("OutputBus=master")));
    UNIT("InteractiveMusic",
         OBJECT("ActorMixer", "Unrouted", CHILDREN(SOUND("stale", REFERENCES("OutputBus=Low")))));
    UNIT("Containers",
         OBJECT(
             "PropertyContainer", "Top", PROPERTIES("Volume=-2 Pitch=-1200"),
             REFERENCES("OutputBus=Low"),
             CHILDREN("<WorkUnit Name='Inner' ID='{ContainersInner}' PersistMode='Reference'/>")));
    sandbox_write(box, "game/Containers/Inner.wwu",
                  unit_xml(box, "Containers", "Inner", OBJECT("Folder", "Kept", sounds)));
    UNIT("Events", PLAY("plain"), PLAY("own"), PLAY("stale"));
    import_game(box);
    assert_contains(sandbox_read(box, "wwise/Events/Main.yaml", NULL),
                    "  Play_plain: {file: SFX/plain.wav, bus: Low, volume: -5dB, pitch: -12st}\n"
                    "  Play_own: {file: SFX/own.wav, bus: master_, volume: -2dB, pitch: -12st}\n"
                    "  Play_stale: SFX/stale.wav\n");
    rendered out = render_scene(box, NULL, "0s play Play_plain; 1s play Play_own");
    assert_float_equal(level_db(out, 0.15), -16, 0.05);
    assert_float_equal(level_db(out, 1.15), -23, 0.05);
}

static const char *random_pitch(sandbox *box, const char *properties) {
    return TAG("PropertyList", "<Property Name='Pitch' Value='100'>",
               TAG("ModifierList",
                   TAG("ModifierInfo", OBJECT("Modifier", unique(box), PROPERTIES(properties)))),
               "</Property>");
}

static void a_randomizer_that_says_nothing_is_the_opposite_of_those_that_do(void **state) {
    sandbox *box = *state;
    const char *unsaid = SOUND("a", random_pitch(box, "Min=-200 Max=50"));
    UNIT("Events", PLAY("a"), PLAY("b"));
    UNIT("Containers", unsaid, SOUND("b", random_pitch(box, "Enabled=False Max=50")));
    import_game(box);
    assert_contains(sandbox_read(box, "wwise/Events/Main.yaml", NULL),
                    "pitch: [-1st, 1.5st]}\n  Play_b: {file: SFX/b.wav, pitch: 1st}");
    UNIT("Containers", unsaid, SOUND("b", random_pitch(box, "Enabled=True Max=50")));
    import_game(box);
    assert_contains(sandbox_read(box, "wwise/Events/Main.yaml", NULL),
                    "pitch: 1st}\n  Play_b: {file: SFX/b.wav, pitch: [1st, 1.5st]}");
}

static const char *volume_rtpc(sandbox *box, const char *points) {
    return LISTS(LIST("RTPC", LOCAL(OBJECT("RTPC", unique(box), PROPERTIES("PropertyName=Volume"),
                                           REFERENCES("ControlInput=Speed"), CURVE(points)))));
}

static void curves_and_states_add_to_the_fixed_volume(void **state) {
    sandbox *box = *state;
    UNIT("GameParameters", OBJECT("GameParameter", "Speed", PROPERTIES("InitialValue=100")));
    UNIT("States", STATE_GROUP("Ears", "None Ringing"));
    const char *ringing =
        TAG("StateInfo", TAG("CustomState", REF("StateRef", "Ringing"),
                             OBJECT("CustomState", unique(box), PROPERTIES("Volume=-20"))));
    UNIT("Containers",
         OBJECT("ActorMixer", "Car", PROPERTIES("Volume=-1"), volume_rtpc(box, "0=-4 100=0"),
                ringing, CHILDREN(SOUND("motor", LOOPING, volume_rtpc(box, "0=-8 100=-2")))));
    UNIT("Events", PLAY("motor"),
         EVENT("Idle", ACTION("ActionType=38 GameParameterValue=0", "Speed")));
    import_game(box);
    rendered out =
        render_scene(box, NULL, "0s play Play_motor; 1s play Idle; 2s set Ears=Ringing; 4s end");
    assert_float_equal(level_db(out, 0.5), -3, 0.01);
    assert_float_equal(level_db(out, 1.5), -13, 0.01);
    assert_float_equal(level_db(out, 3.5), -33, 0.01);
}

static const char *blended(sandbox *box, const char *name, const char *edges) {
    return TAG("BlendTrackAssoc", REF("ItemRef", name),
               TAG("CrossfadingInfo", for_each_word(box, edges, "<$1>$2</$1>")));
}

static void a_blend_track_crossfades_where_its_children_overlap(void **state) {
    sandbox *box = *state;
    UNIT("GameParameters", OBJECT("GameParameter", "Speed", PROPERTIES("InitialValue=0")));
    UNIT("Containers",
         OBJECT("BlendContainer", "Motor",
                CHILDREN(SOUND("slow", LOOPING),
                         SOUND("fast", PROPERTIES("IsLoopingEnabled=True Volume=-20"))),
                OBJECT("BlendTrack", "Revs", PROPERTIES("EnableCrossFading=True"),
                       REFERENCES("LayerCrossFadeControlInput=Speed"),
                       blended(box, "slow", "LeftEdgePos=0 RightEdgePos=60"),
                       blended(box, "fast", "LeftEdgePos=40 RightEdgePos=100"))));
    UNIT("Events", PLAY("Motor"));
    import_game(box);
    rendered out =
        render_scene(box, NULL, "0s play Play_Motor; 1s set Speed=50; 2s set Speed=100; 3s end");
    assert_float_equal(level_db(out, 0.5), 0, 0.01);
    assert_float_equal(level_db(out, 1.5), -5.19, 0.01);
    assert_float_equal(level_db(out, 2.5), -20, 0.01);
}

static const char *attenuation(sandbox *box, const char *name, const char *radius,
                               const char *points) {
    return OBJECT("Attenuation", name, PROPERTIES(radius),
                  TAG("VolumeDryUsage", TAG("CurveUsageInfo", CURVE(points))));
}

static void each_part_of_an_event_keeps_its_own_attenuation(void **state) {
    sandbox *box = *state;
    UNIT("Attenuations", attenuation(box, "Near", "RadiusMax=10", "0=0 10=-200"),
         attenuation(box, "Far", "RadiusMax=40", "0=0 20=-6 40=-200"));
    const char *placed = PROPERTIES("IsLoopingEnabled=True 3DSpatialization=1");
    UNIT("Containers", SOUND("crack", placed, REFERENCES("Attenuation=Near")),
         SOUND("boom", placed, REFERENCES("Attenuation=Far")));
    UNIT("Events", PLAY("boom"), EVENT("Shot", ACTION("", "crack"), ACTION("", "boom")));
    import_game(box);
    assert_contains(sandbox_read(box, "wwise/Events/Main.yaml", NULL),
                    "distance: {0m: 0dB, 20m: -6dB, 40m: off}");
    const char *walk = " on=a; 1s move a 0 0 -20; 2s move a 0 0 -41; 3s end";
    rendered alone = render_scene(box, NULL, JOIN("0s play Play_boom", walk));
    rendered both = render_scene(box, NULL, JOIN("0s play Shot", walk));
    assert_float_equal(level_db(both, 0.5), (level_db(alone, 0.5) + 6.02), 0.01);
    assert_float_equal(level_db(alone, 1.5), (level_db(alone, 0.5) - 6), 0.01);
    assert_float_equal(level_db(both, 1.5), level_db(alone, 1.5), 0.01);
    assert_true(level_db(alone, 2.5) < -90 && level_db(both, 2.5) < -90);
}

static void buses_duck_take_sends_and_follow_actions(void **state) {
    sandbox *box = *state;
    const char *ducking =
        TAG("DuckingList",
            TAG("DuckItem", REF("BusRef", "Bed"),
                TAG("DuckingParam", for_each_word(box, "Volume=-12 FadeOutTime=0.1 FadeInTime=0.1",
                                                  "<$1>$2</$1>"))));
    UNIT("Busses", OBJECT("Bus", "Top",
                          CHILDREN(OBJECT("Bus", "Bed", ""), OBJECT("Bus", "Talk", ducking),
                                   OBJECT("AuxBus", "Room", ""))));
    UNIT(
        "Containers", SOUND("pad", LOOPING, REFERENCES("OutputBus=Bed")),
        SOUND("line", PROPERTIES("IsLoopingEnabled=True Volume=-60"), REFERENCES("OutputBus=Talk")),
        SOUND("wet", PROPERTIES("UserAuxSendVolume0=-6.02"),
              REFERENCES("OutputBus=Bed UserAuxSend0=Room")));
    UNIT("Events", PLAY("pad"), PLAY("line"), PLAY("wet"),
         EVENT("Soft", ACTION("ActionType=11 Volume=-3", "Bed")),
         EVENT("Softer", ACTION("ActionType=11 Volume=-9", "Bed")),
         EVENT("Usual", ACTION("ActionType=14", "Bed")));
    import_game(box);
    rendered out =
        render_scene(box, NULL,
                     "0s play Play_wet; 0.5s play Play_pad; 1s play Soft; 1.5s play Softer;"
                     "2s play Usual; 2.5s play Play_line; 3s end");
    const double wanted[][2] = {{0.05, 3.52}, {1.4, -3}, {1.9, -9}, {2.4, 0}, {2.9, -12}};
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++) {
        assert_float_equal(level_db(out, wanted[i][0]), wanted[i][1], 0.05);
    }
}

static void effects_become_the_nearest_or_are_reported(void **state) {
    sandbox *box = *state;
    const char *slots =
        for_each_word(box, "RoomVerb Delay Compressor Parametric&#32;EQ Flanger",
                      "<EffectSlot ID='{slot $1}'><ReferenceList><Reference "
                      "Name='Effect'><Custom><Effect ID='{$1}' PluginName='Wwise $1'>"
                      "<PropertyList><Property Name='DryLevel' Value='0'/><Property "
                      "Name='GainBand2' Value='-99'/></PropertyList>"
                      "</Effect></Custom></Reference></ReferenceList></EffectSlot>");
    UNIT("Busses", OBJECT("Bus", "Top", LISTS(LIST("Effects", slots))));
    UNIT("Containers", SOUND("clap", ""));
    UNIT("Events", PLAY("clap"));
    assert_contains(import_game(box),
                    "\\Busses\\Main\\Top: its effect Wwise Flanger has no counterpart");
    assert_contains(sandbox_read(box, "wwise/Busses/Main.yaml", NULL),
                    "{eq: {frequency: 1000Hz, gain: -36dB, q: 1}}");
    rendered out = render_scene(box, NULL, "0s play Play_clap; 1s end");
    assert_true(sound_peak(sound_part(out.audio, 12000, 16000)) > 0.001);
}

int run_mix_tests(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(owners_pass_on_volume_pitch_and_bus_to_a_target_below_them),
        SANDBOX_TEST(a_randomizer_that_says_nothing_is_the_opposite_of_those_that_do),
        SANDBOX_TEST(curves_and_states_add_to_the_fixed_volume),
        SANDBOX_TEST(a_blend_track_crossfades_where_its_children_overlap),
        SANDBOX_TEST(each_part_of_an_event_keeps_its_own_attenuation),
        SANDBOX_TEST(buses_duck_take_sends_and_follow_actions),
        SANDBOX_TEST(effects_become_the_nearest_or_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
