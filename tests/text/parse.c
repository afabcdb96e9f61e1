#include "support/sandbox.h"
#include "text/syntax.h"

#include <earshot/earshot.h>

static ear_parsed_command parse(const char *text) {
    ear_parsed_command parsed;
    ear_message why;
    if (!ear_parse_command(ear_slice_of(text), &parsed, &why)) {
        fail_msg("%s: %s", text, why.text);
    }
    return parsed;
}

static void assert_slice(ear_slice slice, const char *text) {
    g_autofree char *copy = g_strndup(slice.length > 0 ? slice.start : "", slice.length);
    assert_string_equal(copy, text);
}

static void a_play_reads_the_same_however_it_is_typed(void **state) {
    (void)state;
    static const char *const spellings[] = {
        "play Step on=hero as=x volume=-6dB pitch=+2st fade=250ms from=-1s loop",
        " PLAY\tStep  LOOP From=-1 S\tfade=250 ms Pitch=2 st VOLUME=-6 db as=x On=hero\r\n",
        "play \"Step\" on='hero' as = x volume=\"-6 dB\" 'pitch=2st' fade= .25s from =-48000f loop",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        ear_parsed_command play = parse(spellings[i]);
        assert_int_equal(play.data.type, EAR_COMMAND_PLAY);
        assert_int_equal(play.data.name, ear_id_of("Step"));
        assert_int_equal(play.data.label, ear_id_of("x"));
        assert_slice(play.object, "hero");
        assert_true(play.data.volume_db == -6 && play.data.pitch_st == 2);
        assert_true(play.data.fade_s == 0.25 && play.data.time_s == -1 && play.data.loop);
    }
}

static void names_may_look_like_other_things(void **state) {
    (void)state;
    assert_false(parse("play loop").data.loop);
    assert_int_equal(parse("play 160").data.name, 160);
    assert_slice(parse("play it's_c#4").name, "it's_c#4");
    assert_slice(parse("set on=off on=lamp").value, "off");
    assert_slice(parse("load bus=red").name, "bus");
}

static void a_target_is_a_name_a_bus_or_an_object(void **state) {
    (void)state;
    ear_command_data named = parse("stop x").data;
    assert_true(named.name == ear_id_of("x") && named.label == named.name);
    assert_true(named.fade_s == EAR_DEFAULT_FADE);
    ear_command_data bus = parse("pause bus=sfx").data;
    assert_true(bus.bus == ear_id_of("sfx") && bus.name == EAR_NO_ID && bus.label == EAR_NO_ID);
    assert_slice(parse("resume on=hero").object, "hero");
    assert_int_equal(parse("release x sync=NOW").data.sync, EAR_SYNC_NOW);
}

static void a_seek_finds_its_time_beside_any_target(void **state) {
    (void)state;
    static const char *const spellings[][2] = {{"seek x 2s", "x"},
                                               {"seek 160 2 s", "160"},
                                               {"seek on=hero 2 s", ""},
                                               {"seek 2s bus=music", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        ear_parsed_command seek = parse(spellings[i][0]);
        assert_true(seek.data.time_s == 2);
        assert_slice(seek.name, spellings[i][1]);
    }
}

static void on_global_names_no_object(void **state) {
    (void)state;
    ear_parsed_command set = parse("set surface=ice on=global");
    assert_true(set.on_global);
    assert_slice(set.object, "");
}

static void a_level_is_the_position_of_a_slider(void **state) {
    (void)state;
    assert_true(parse("volume music 0.5").data.number == 0.5F);
    assert_true(parse("volume music OFF").data.number == 0 &&
                parse("volume music 0").data.number == 0);
    assert_true(parse("volume music 0dB").data.number == 1);
    assert_float_equal(parse("volume music -40 dB").data.number, 0.1, 1e-6);
    assert_float_equal(parse("volume music +12dB").data.number, 1.9953, 1e-4);
    assert_int_equal(parse("volume music 1").data.bus, ear_id_of("music"));
}

static void a_setting_is_also_a_number_if_it_reads_as_one(void **state) {
    (void)state;
    ear_command_data set = parse("set threat=-0.25").data;
    assert_true(set.has_number && set.number == -0.25F && set.value == ear_id_of("-0.25"));
    assert_false(parse("set surface=2d").data.has_number);
}

static void vectors_read_the_same_however_they_are_spaced(void **state) {
    (void)state;
    static const char *const spellings[] = {
        "listener 1 2 -3 0 0 1 up=0,1,0 velocity=4,5,6",
        "listener 1m 2 m -3M 0 0 1 velocity=4, 5 ,6 up='0, 1, 0'",
        "listener velocity=4 m, 5 m , 6 m 1 2 -3 0 0 1 up = 0,1,0"};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        ear_command_data data = parse(spellings[i]).data;
        assert_true(data.position.x == 1 && data.position.y == 2 && data.position.z == -3);
        assert_true(data.forward.z == 1 && data.up.y == 1);
        assert_true(data.has_velocity && data.velocity.x == 4 && data.velocity.z == 6);
    }
    assert_false(parse("move hero 1 2 3").data.has_velocity);
    ear_command_data play = parse("play x distance=2m, 30 m loop").data;
    assert_true(play.near_m == 2 && play.far_m == 30 && play.loop);
}

static void the_name_of_a_file_may_hold_anything(void **state) {
    (void)state;
    assert_slice(parse("save \"my saves/slot 1.sav\" game").file, "my saves/slot 1.sav");
    assert_slice(parse("restore 'a = b.sav'").file, "a = b.sav");
    assert_slice(parse("restore a=b.sav").file, "a=b.sav");
    assert_int_equal(parse("save options").data.index, EAR_SAVE_ALL);
    assert_int_equal(parse("save x options").data.index, EAR_SAVE_OPTIONS);
}

static void the_commands_of_the_mix_and_of_music_fill_their_fields(void **state) {
    (void)state;
    ear_command_data music = parse("music town layer fade=2s shape=power").data;
    assert_true(music.layer && music.fade_s == 2 && music.shape == EAR_SHAPE_POWER);
    assert_true(parse("snapshot on on").data.on && !parse("mono off").data.on);
    assert_int_equal(parse("finish on=hero 3").data.index, 3);
    assert_int_equal(parse("play hit sync=bar").data.sync, EAR_SYNC_BAR);
    assert_true(parse("tune x pitch=1st").data.pitch_st == 1);
    ear_command_data calibrate = parse("calibrate video -20ms").data;
    assert_true(calibrate.index == EAR_OFFSET_VIDEO && calibrate.time_s == -0.02);
    ear_command_data signal = parse("signal menu.opened on=hero").data;
    assert_slice((ear_slice){signal.data, signal.data_bytes}, "menu.opened");
}

static void each_mistake_has_its_cause_and_its_place(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {" ", "the command is missing", ""},
        {"paly x", "unknown command 'paly'", "paly x"},
        {"calibrate sound 1s", "'audio', 'input' or 'video'", "sound"},
        {"seek x 2 bars", "use seconds", "2 bars"},
        {"play x from=4beats", "use seconds", "4beats"},
        {"play x sync=end", "'now', 'beat' or 'bar'", "sync=end"},
        {"play x distance=30m", "NEAR,FAR", "30m"},
        {"play x distance=30m,1m", "less than FAR", "30m,1m"},
        {"move x 1 2", "X Y Z", "2"},
        {"move x 1 2 3 0 1 velocity=1,2,3", "X Y Z", "velocity=1,2,3"},
        {"move x 1 nan 3", "not a finite number", "nan"},
        {"listener 0 0 0 up=0,1", "X,Y,Z", "0,1"},
        {"volume music 50", "0 to 1", "50"},
        {"volume music +13 dB", "up to +12dB", "+13 dB"},
        {"occlude x 2", "0 to 1", "2"},
        {"snapshot menu", "on|off is missing", "snapshot menu"},
        {"finish x 1.5", "whole number", "1.5"},
        {"save my game.sav", "in quotes", "game.sav"},
        {"play", "EVENT is missing", "play"},
        {"play a b", "does not belong here: write play EVENT", "b"},
        {"play a volmue=-3dB", "[volume=GAIN]", "volmue=-3dB"},
        {"play a fade=5", "s, ms or f", "5"},
        {"play a fade=-1 s", "negative", "-1 s"},
        {"play a fade=", "has no value", "fade="},
        {"play a on= as=x", "is a value missing?", "on= as"},
        {"play a as=x as=y", "twice", "as=y"},
        {"play a loop=false", "takes no value", "loop=false"},
        {"play \"a b\"", "a name has no space", "\"a b\""},
        {"play \"a", "never closed", "\"a"},
        {"stop fade=1s", "TARGET is missing", "stop fade=1s"},
        {"stop a bus=b", "not both", "stop a bus=b"},
        {"seek x", "TIME is missing", "seek x"},
        {"seek x -1s", "negative", "-1s"},
        {"release x sync=bar", "'now' or 'end'", "sync=bar"},
        {"set surface grass", "set NAME=VALUE", "surface"},
        {"remove global", "cannot be removed", "remove global"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ear_parsed_command parsed;
        ear_message why;
        assert_false(ear_parse_command(ear_slice_of(cases[i][0]), &parsed, &why));
        assert_contains(why.text, cases[i][1]);
        assert_slice(parsed.fault, cases[i][2]);
    }
}

static void every_type_of_command_has_its_own_word_and_a_text_for_each_field(void **state) {
    (void)state;
    for (ear_command_type type = 0; type < EAR_COMMAND_TYPE_COUNT; type++) {
        const ear_command_kind *kind = ear_command_kind_of(type);
        assert_int_equal(ear_find_command(ear_slice_of(kind->word)), type);
        for (const ear_field *field = kind->fields; *field != EAR_FIELD_NONE; field++) {
            assert_true(ear_syntax_of(*field)->read != NULL);
            assert_int_equal(ear_syntax_of(*field)->key == NULL, ear_is_argument(*field));
        }
    }
}

/* The copy has no NUL, so that a sanitizer sees any read past the slice. */
static void any_jumble_of_words_stays_within_its_text(void **state) {
    (void)state;
    static const char *const pieces[] = {" ",    " ",    "=", "\"", "'",  "on",       "fade",
                                         "1",    "s",    "x", "-.", "e",  "bus",      "loop",
                                         "\xC2", "\xA0", ",", "m",  "up", "distance", " 1 2 3 "};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (size_t round = 0; round < 50000; round++) {
        g_autoptr(GString) text =
            g_string_new(ear_command_kind_of(round % EAR_COMMAND_TYPE_COUNT)->word);
        g_string_append_c(text, ' ');
        for (int left = g_rand_int_range(random, 0, 10); left > 0; left--) {
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        }
        g_autofree char *copy = g_memdup2(text->str, text->len);
        ear_parsed_command parsed;
        ear_message why = {""};
        if (!ear_parse_command((ear_slice){copy, text->len}, &parsed, &why)) {
            assert_true(why.text[0] != '\0' && parsed.fault.start >= copy);
            assert_true(parsed.fault.start + parsed.fault.length <= copy + text->len);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_play_reads_the_same_however_it_is_typed),
        cmocka_unit_test(names_may_look_like_other_things),
        cmocka_unit_test(a_target_is_a_name_a_bus_or_an_object),
        cmocka_unit_test(a_seek_finds_its_time_beside_any_target),
        cmocka_unit_test(on_global_names_no_object),
        cmocka_unit_test(a_level_is_the_position_of_a_slider),
        cmocka_unit_test(a_setting_is_also_a_number_if_it_reads_as_one),
        cmocka_unit_test(vectors_read_the_same_however_they_are_spaced),
        cmocka_unit_test(the_name_of_a_file_may_hold_anything),
        cmocka_unit_test(the_commands_of_the_mix_and_of_music_fill_their_fields),
        cmocka_unit_test(each_mistake_has_its_cause_and_its_place),
        cmocka_unit_test(every_type_of_command_has_its_own_word_and_a_text_for_each_field),
        cmocka_unit_test(any_jumble_of_words_stays_within_its_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
