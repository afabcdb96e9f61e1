#include "charts/importing.h"

/* The first timing point is on line 7. */
static imported import_map(sandbox *box, int version, const char *points, const char *objects) {
    g_autofree char *text = g_strdup_printf("osu file format v%d\n[Metadata]\nVersion:A//B\n"
                                            "[Difficulty]\nSliderMultiplier: 2\n"
                                            "[TimingPoints]\n%s\n\n[HitObjects]\n%s\n",
                                            version, points, objects);
    return import_text(box, "map.osu", text, "a//b");
}

static void each_kind_of_object_has_its_key_and_length(void **state) {
    imported map =
        import_map(*state, 14, "100,500,3,0,0,100,1,1",
                   "256,192,3000,12,0,4000,0:0:0:0:\n10,20,1285,5,2 // a comment\n"
                   "0,0,2000,2,0,L|9:9,3,100\n64,0,5000,128,0,5250:0:0:0:0:\n0,0,-5,1,0");
    assert_string_equal(map.cues, "1.285 circle; 2+0.75 slider; 3+1 spinner; 5+0.25 hold");
    assert_contains(map.data, "x=10 y=20 hitsound=2 new_combo; x=0 y=0 slides=3;");
    assert_string_equal(map.tempos, "0.1 120 3/4");
    assert_contains(map.messages, "cues before 0s: 1");
    assert_contains(map.messages, "kiai flags: 1");
}

static void inherited_points_set_slider_speed_until_the_next_point(void **state) {
    imported map = import_map(*state, 14,
                              "2000,-50,4,0,0,0,0,0\n1000,500,4,0,0,0,1,0\n5000,-200,4,0,0,0,0,0\n"
                              "5000,250,4,0,0,0,1,0\n6000,250,4,0,0,0,1,0\n7000,NaN,4,0,0,0,0,0",
                              "0,0,0,2,0,L|1:1,1,200\n0,0,2000,2,0,L|1:1,1,200\n"
                              "0,0,5000,2,0,L|1:1,1,200\n0,0,6000,2,0,L|1:1,1,200\n"
                              "0,0,7000,2,0,L|1:1,1,200");
    assert_string_equal(map.cues,
                        "0+0.5 slider; 2+0.25 slider; 5+0.5 slider; 6+0.25 slider; 7+0.25 slider");
    assert_string_equal(map.tempos, "1 120 4/4; 5 240 4/4");
}

static void old_versions_are_24_ms_later(void **state) {
    imported map = import_map(*state, 4, "0,500\n1000,-50", "0,0,1000,2,0,B|1:1,1,200");
    assert_string_equal(map.cues, "1.024+0.25 slider");
    assert_string_equal(map.tempos, "0.024 120 4/4");
    assert_string_equal(import_map(*state, 5, "0,500", "0,0,1000,1,0").cues, "1 circle");
}

static void a_slider_with_no_length_has_that_of_its_curve(void **state) {
    imported map = import_map(*state, 14, "0,200",
                              "0,0,0,2,0,L|30:40,1\n0,0,1000,2,0,P|100:100|200:0,1,0\n"
                              "0,0,2000,2,0,B|50:0|100:0|100:0|100:70,1\n0,0,3000,2,0,C|0:80,1");
    assert_string_equal(map.cues, "0+0.05 slider; 1+0.314159 slider; 2+0.17 slider; 3+0.08 slider");
}

static void mania_gives_columns(void **state) {
    imported map = import_text(*state, "map.osu",
                               "osu file format v14\n[General]\nMode: 3\n[Difficulty]\n"
                               "CircleSize:7\n[HitObjects]\n36,192,0,1,0\n512,192,5,128,0,9:0:0",
                               NULL);
    assert_string_equal(map.data, "column=0; column=6");
}

static void each_uninherited_point_begins_a_bar(void **state) {
    imported map = import_map(*state, 14, "0,500\n1200,500\n3201,1000", "");
    assert_string_equal(map.beats, "|0 0.5 1 |1.2 1.7 2.2 2.7 |3.201 4.201 5.201 6.201 |7.201");
}

static void a_grid_that_begins_before_the_audio_keeps_its_beats(void **state) {
    imported map = import_map(*state, 14, "-2030,500", "");
    assert_contains(map.beats, "|0.47 0.97 1.47 |1.97 2.47 2.97 3.47 |3.97");
    assert_contains(map.messages, "remains): 5");
}

static void absurd_tempos_still_give_a_timeline(void **state) {
    imported map = import_map(*state, 14, "0,1e-300\n40,1e300\n150040,500,400", "");
    assert_contains(map.beats, "|0 |0.04 50.04 100.04 |150.04 150.54");
    assert_contains(map.messages, "keep the tempo above 1: 2");
    assert_contains(map.messages, "meters that a timeline cannot write: 1");
}

static void faults_name_their_line(void **state) {
    assert_refused(import_map(*state, 14, "0,0", ""), ":7:1: error: the tempo must be above 0");
    assert_refused(import_map(*state, 14, "0,-5,4,0,0,0,1,0", ""), ":7:1: error: the tempo");
    assert_refused(import_map(*state, 14, "0,500", "0,0,soon,1,0"), ":10:1: error: a hit object");
    assert_refused(import_map(*state, 14, "0,500", "0,0,1,8,0"), ":10:1: error: the object's end");
    assert_refused(import_map(*state, 14, "0,500", "0,0,1e99,1,0"), ":10:1: error: this cue ends");
    assert_refused(import_map(*state, 14, "", "0,0,1,2,0,L|1:1,1,9"), ":10:1: error: a slider");
    assert_refused(import_text(*state, "map.osu", "\nhello", NULL), ":2:1: error: a beatmap");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_kind_of_object_has_its_key_and_length),
        SANDBOX_TEST(inherited_points_set_slider_speed_until_the_next_point),
        SANDBOX_TEST(old_versions_are_24_ms_later),
        SANDBOX_TEST(a_slider_with_no_length_has_that_of_its_curve),
        SANDBOX_TEST(mania_gives_columns),
        SANDBOX_TEST(each_uninherited_point_begins_a_bar),
        SANDBOX_TEST(a_grid_that_begins_before_the_audio_keeps_its_beats),
        SANDBOX_TEST(absurd_tempos_still_give_a_timeline),
        SANDBOX_TEST(faults_name_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
