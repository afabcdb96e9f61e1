/* The notices of a timeline, whatever is done to its play. */
#include "music/band.h"

#define TWO_CUES "cues: [{at: 10000f, length: 10000f, key: W}, {at: 1000f, key: Q, data: hi}]"
#define OPEN_CUE "cues: [{at: 1000f, length: open, key: E}]"

static const char *const LOOPS[] = {"loop: true", "loop: true, bars: 2"};

static rendered render_song(sandbox *box, const char *timeline, const char *keys,
                            const char *lines) {
    sandbox_write(box, "t.yaml", timeline);
    return render_music(box, text_of(box, "file: a.wav, timeline: t.yaml, %s", keys),
                        text_of(box, "0s play e; %s", lines));
}

static void a_cue_says_which_it_is_when_it_is_due_and_how_long(void **state) {
    sandbox *box = band_new(state).box;
    rendered out = render_song(box, "lead: 2000f\n" TWO_CUES, "", "");
    assert_cues(box, out, "?Q@0 +Q@1000 ?W@8000 +W@10000 -W@20000");
    assert_trace(box, out, "cue", "index", "1 0");
    assert_trace(box, out, "cue", "data", "hi ");
    assert_trace(box, out, "cue", "length", "0 10000");
    assert_trace(box, out, "cue", "late", "0 0");
    assert_trace(box, out, "cue_soon", "due", "1000 10000");
    assert_trace(box, out, "cue_end", "due", "20000");
}

static void cues_follow_seeks_pauses_stops_and_speed(void **state) {
    static const char *const scenes[][2] = {
        {"500f seek e 25000f", ""},
        {"500f seek e 1000f", "+Q@500 +W@9500 -W@19500"},
        {"500f seek e 20000f", ""},
        {"12000f seek e 15000f", "+Q@1000 +W@10000 -W@17000"},
        {"12000f seek e 0f", "+Q@1000 +W@10000 -W@12000 +Q@13000 +W@22000 -W@32000"},
        {"12000f seek e 9s", "+Q@1000 +W@10000 -W@12000"},
        {"1000f pause e; 3000f resume e", "+Q@1000 +W@12000 -W@22000"},
        {"12000f pause e; 13000f stop e", "+Q@1000 +W@10000 -W@13000"},
        {"5000f stop e fade=0.2s", "+Q@1000"},
        {"12000f stop e fade=0.2s", "+Q@1000 +W@10000 -W@12000"},
        {"11000f stop e fade=0.2s; 12000f music e", "+Q@1000 +W@10000 -W@11000 +W@12000 -W@20000"},
        {"12000f tune e pitch=12st", "+Q@1000 +W@10000 -W@16000"},
        {"100f tune e volume=off", "+Q@1000 +W@10000 -W@20000"},
        {"0s volume master 0", "+Q@1000 +W@10000 -W@20000"},
    };
    sandbox *box = band_new(state).box;
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(scenes); i++) {
        assert_cues(box, render_song(box, TWO_CUES, i % 2 ? "bars: 2" : "", scenes[i / 2][0]),
                    scenes[i / 2][1]);
    }
}

static void a_seek_into_a_cue_says_how_far_in_and_announces_what_is_near(void **state) {
    sandbox *box = band_new(state).box;
    rendered out =
        render_song(box, "lead: 500f\n" TWO_CUES, "", "100f seek e 13000f; 200f seek e 9900f");
    assert_cues(box, out, "+W@100 -W@200 ?W@200 +W@300 -W@10300");
    assert_trace(box, out, "cue", "late", "3000 0");
}

static void cues_fire_and_are_announced_across_a_loops_seam(void **state) {
    sandbox *box = band_new(state).box;
    for (size_t i = 0; i < G_N_ELEMENTS(LOOPS); i++) {
        rendered out = render_song(box,
                                   "lead: 2000f\ncues: [{at: 0s, key: Q}, {at: 38000f, length: 1s, "
                                   "key: W}, {at: 38500f, key: X}]",
                                   LOOPS[i], "1s end");
        assert_cues(box, out, "?Q@0 +Q@0 ?W@36000 ?Q@36400 +W@38000 -W@38400 +Q@38400");
    }
}

static void an_open_cue_remembers_where_it_was_finished(void **state) {
    static const char *const scenes[][2] = {
        {"", "+E@1000 -E@38400"},
        {"500f finish e 0", "+E@1000 -E@38400"},
        {"5000f finish e 0; 6000f finish e 0", "+E@1000 -E@5000"},
        {"5000f finish e 0; 6000f seek e 9000f", "+E@1000 -E@5000"},
        {"5000f finish e 0; 6000f seek e 3000f", "+E@1000 -E@5000 +E@6000 -E@8000"},
        {"5000f finish e 0; 6000f seek e 0f", "+E@1000 -E@5000 +E@7000 -E@11000"},
        {"500f seek e 9000f; 600f stop e", "+E@500 -E@600"},
    };
    sandbox *box = band_new(state).box;
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        assert_cues(box, render_song(box, OPEN_CUE, "", scenes[i][0]), scenes[i][1]);
    }
}

static void an_open_cue_ends_once_in_each_of_two_rounds_that_overlap(void **state) {
    sandbox *box = band_new(state).box;
    assert_cues(box, render_song(box, OPEN_CUE, "bars: 1, loop: 2", "5000f finish e 0"),
                "+E@1000 -E@5000 +E@20200 -E@57600");
    assert_cues(box, render_song(box, OPEN_CUE, "bars: 1, loop: 2", "25000f finish e 0"),
                "+E@1000 +E@20200 -E@25000 -E@25000");
}

static void a_case_that_gives_way_ends_its_cues(void **state) {
    sandbox *box = band_new(state).box;
    sandbox_write(box, "t.yaml", TWO_CUES);
    rendered out =
        render_music(box,
                     "switch: s, transition: {sync: beat, fade: 1bar}, cases: "
                     "{x: {file: a.wav, timeline: t.yaml}, y: {file: b.wav, timeline: t.yaml}}",
                     "0s play e; 11000f set s=y; 20000f end");
    assert_cues(box, out, "+Q@1000 +W@10000 -W@14400 +Q@15400");
}

static void subtitles_follow_the_language(void **state) {
    sandbox *box = band_new(state).box;
    sandbox_write(box, "text/en.yaml", "cues: [{at: 10f, key: hello}]");
    sandbox_write(box, "text/de.yaml", "cues: [{at: 20f, key: hallo}]");
    rendered out = render_scene(
        box,
        "languages: [en, de, fr]\nevents: {e: {file: a.wav, timeline: 'text/{language}.yaml'}}",
        "0f play e; 100f set language=de; 100f play e; 200f set language=fr; 200f play e;"
        "300f set language=de; 300f unset language; 300f play e; 400f end");
    assert_cues(box, out, "+hello@10 +hallo@120 +hello@210 +hello@310");
}

static size_t count_of(rendered out, const char *type) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(out.trace); i++) {
        count += has_type(json_array_get(out.trace, i), type);
    }
    return count;
}

static void thousands_of_cues_on_one_frame_all_come(void **state) {
    sandbox *box = band_new(state).box;
    g_autoptr(GString) timeline = g_string_new("cues:\n");
    for (int i = 0; i < 5000; i++) {
        g_string_append(timeline, "- {at: 1000f, length: 500f, key: Q}\n");
    }
    rendered out = render_song(box, timeline->str, "", "2000f end");
    assert_int_equal(count_of(out, "cue"), 5000);
    assert_int_equal(count_of(out, "cue_end"), 5000);
}

static void a_cue_on_the_end_of_a_loop_comes_each_time_round(void **state) {
    sandbox *box = band_new(state).box;
    const char *timeline =
        "lead: 400f\ncues: [{at: 0s, key: Q}, {at: 2bars, length: 1beat, key: Z}]";
    assert_cues(
        box, render_song(box, timeline, "loop: 2", ""),
        "?Q@0 +Q@0 ?Z@38000 ?Q@38000 +Z@38400 -Z@38400 +Q@38400 ?Z@76400 +Z@76800 -Z@76800");
    for (size_t i = 0; i < G_N_ELEMENTS(LOOPS); i++) {
        assert_cues(box, render_song(box, "cues: [{at: 2bars, key: Z}]", LOOPS[i], "2s end"),
                    "+Z@38400 +Z@76800");
    }
}

static void a_cue_where_audio_follows_a_loop_belongs_to_what_follows(void **state) {
    sandbox *box = band_new(state).box;
    assert_cues(box, render_song(box, "cues: [{at: 1bar, key: Z}]", "loop: 2, loop_end: 1bar", ""),
                "+Z@38400");
}

static void a_seek_or_a_stop_over_thousands_of_open_cues_loses_none(void **state) {
    sandbox *box = band_new(state).box;
    g_autoptr(GString) timeline = g_string_new("cues:\n");
    for (int i = 0; i < 5000; i++) {
        g_string_append_printf(timeline, "- {at: %df, length: open, key: Q}\n", 1000 + i);
    }
    rendered out = render_song(box, timeline->str, "",
                               "10f seek e 9000f; 20f seek e 0f; 30f seek e 9000f; 40f stop e");
    assert_int_equal(count_of(out, "cue"), 10000);
    assert_int_equal(count_of(out, "cue_end"), 10000);
    assert_int_equal(count_of(out, "end"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_cue_says_which_it_is_when_it_is_due_and_how_long),
        SANDBOX_TEST(cues_follow_seeks_pauses_stops_and_speed),
        SANDBOX_TEST(a_seek_into_a_cue_says_how_far_in_and_announces_what_is_near),
        SANDBOX_TEST(cues_fire_and_are_announced_across_a_loops_seam),
        SANDBOX_TEST(an_open_cue_remembers_where_it_was_finished),
        SANDBOX_TEST(an_open_cue_ends_once_in_each_of_two_rounds_that_overlap),
        SANDBOX_TEST(a_case_that_gives_way_ends_its_cues),
        SANDBOX_TEST(subtitles_follow_the_language),
        SANDBOX_TEST(thousands_of_cues_on_one_frame_all_come),
        SANDBOX_TEST(a_cue_on_the_end_of_a_loop_comes_each_time_round),
        SANDBOX_TEST(a_cue_where_audio_follows_a_loop_belongs_to_what_follows),
        SANDBOX_TEST(a_seek_or_a_stop_over_thousands_of_open_cues_loses_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
