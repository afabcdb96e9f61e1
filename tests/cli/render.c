/* The length of a render, and its trace. */
#include "support/render.h"

static const char PROJECT[] =
    "settings: {keep: 100ms, instances: 8000}\n"
    "switches: {side: {values: [a, b], default: a}}\n"
    "buses: {hall: {effects: [{reverb: {decay: 500ms}}]}}\n"
    "signals: {ping: hit}\n"
    "events:\n"
    "  both: {do: [play hit, play sided]}\n"
    "  echo: {file: a.wav, bus: hall}\n"
    "  song: {file: a.wav, tempo: 120, meter: 2/4, bars: 2, timeline: song.yaml}\n"
    "  call: {do: [play hit as=answer]}\n"
    "  hush: {do: [stop hum], delay: 1s}\n"
    "  score:\n"
    "    switch: side\n"
    "    transition: {sync: end}\n"
    "    cases: {a: {file: a.wav, length: 2s, loop: true}, b: b.wav}\n"
    "  hit: a.wav\n"
    "  sided: {file: '{side}.wav'}\n"
    "  hum: {file: a.wav, loop: true}\n"
    "  rest: {sequence: [a.wav, {silence: 500f}]}\n"
    "  varied: {random: [a.wav, b.wav], pitch: [-2st, 2st]}\n";

/* Returns a.wav. */
static sound make_project(sandbox *box) {
    sandbox_write(box, "earshot.yaml", PROJECT);
    sandbox_write(box, "song.yaml",
                  "cues:\n"
                  "  - {at: 100f, length: 100f, key: Q, data: hello}\n"
                  "  - {at: 200f, length: open, key: W}\n");
    sound_save(box, "b.wav", sound_noise(box, 700, 2));
    return sound_save(box, "a.wav", sound_noise(box, 1000, 1));
}

static void end_gives_exactly_that_many_frames_with_no_delay(void **state) {
    sound clip = make_project(*state);
    sound want = sound_silence(*state, 901, 2, 48000);
    sound_add(want, 127, clip);
    assert_sound_equal(render_scene(*state, NULL, "127f play hit; 901f end").audio, want);
    assert_int_equal(render_scene(*state, NULL, "0s play hit; 0s end").audio.frames, 0);
}

static void the_frame_of_end_keeps_all_its_notices_but_start(void **state) {
    make_project(*state);
    rendered out = render_scene(*state, NULL,
                                "24f play hit; 25f play hit; 1024f report; 1024f play hit;"
                                "1024f end");
    assert_string_equal(trace_of(*state, out, "start", "frame"), "24 25");
    assert_string_equal(trace_of(*state, out, "end", "frame"), "1024");
    assert_string_equal(trace_of(*state, out, "report", "frame"), "1024");
}

static void without_end_it_lasts_until_the_last_sound_end_or_command(void **state) {
    sound clip = make_project(*state);
    assert_sound_equal(render_scene(*state, NULL, "0s play hit").audio, clip);
    assert_int_equal(render_scene(*state, NULL, "0s play rest").audio.frames, 1500);
    assert_int_equal(render_scene(*state, NULL, "0s play hit; 5000f report").audio.frames, 5000);
    assert_int_equal(render_scene(*state, NULL, "0s play hum; 1s stop hum fade=1s").audio.frames,
                     96000);
    assert_int_equal(render_scene(*state, NULL, "0s play hum; 1500f release hum").audio.frames,
                     2000);
    assert_in_range(render_scene(*state, NULL, "0s play hum; 2000f pause hum").audio.frames, 2400,
                    2480);
    assert_int_equal(render_scene(*state, NULL, "# nothing").audio.frames, 0);
}

static void without_end_it_waits_for_a_slow_load(void **state) {
    make_project(*state);
    rendered out =
        render_scene_with(*state, NULL, "0s load hit", (render_options){.io_delay_s = 0.5});
    assert_string_equal(trace_of(*state, out, "loaded", "what"), "hit");
}

static void plays_are_numbered_in_time_and_keep_their_names(void **state) {
    make_project(*state);
    rendered out = render_scene(*state, NULL,
                                "200f play hit on=\"é\\\"; 0s play hum as=bed; 300f report;"
                                "400f remove é\\; 2000f stop bed");
    assert_string_equal(trace_of(*state, out, "end", "handle"), "2 1");
    assert_string_equal(trace_of(*state, out, "end", "object"), "é\\ -");
    assert_string_equal(trace_of(*state, out, "end", "name"), "- bed");
    assert_string_equal(trace_of(*state, out, "end", "reason"), "finished stopped");
    assert_string_equal(trace_of(*state, out, "report", "playing"), "[hum,hit]");
    assert_string_equal(trace_of(*state, out, "report", "resident"), "[a.wav]");
    assert_string_equal(trace_of(*state, out, "load", "bytes"), "4000");
}

static void an_object_named_after_its_removal_is_new(void **state) {
    make_project(*state);
    rendered out = render_scene(*state, NULL,
                                "0s set side=b on=x; 0s play sided on=x; 0s remove x;"
                                "0s play sided on=x");
    assert_string_equal(trace_of(*state, out, "start", "file"), "b.wav a.wav");
    assert_string_equal(trace_of(*state, out, "start", "object"), "x x");
}

static void a_crowd_on_one_frame_all_plays(void **state) {
    make_project(*state);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (int i = 0; i < 5000; i++) {
        g_string_append_printf(lines, "10f set side=b on=n%d; 10f play sided on=n%d;", i, i);
    }
    rendered out = render_scene(*state, NULL, lines->str);
    g_auto(GStrv) ends = g_strsplit(trace_of(*state, out, "end", "frame"), " ", 0);
    assert_int_equal(g_strv_length(ends), 5000);
    assert_int_equal(out.audio.frames, 710);
}

static void the_block_size_changes_nothing_and_the_trace_is_in_order(void **state) {
    make_project(*state);
    g_autoptr(GString) lines = g_string_new("0s load hum; 9001f unload hum; 20000f report;");
    for (int i = 0; i < 30; i++) {
        g_string_append_printf(lines, "%df play varied; %df report;", i * i * 31, i * 997);
    }
    render_options options = {.seed = 5, .io_delay_s = 0.003};
    rendered first = render_scene_with(*state, NULL, lines->str, options);
    json_int_t latest = 0;
    for (size_t i = 0; i < json_array_size(first.trace); i++) {
        json_t *frame = json_object_get(json_array_get(first.trace, i), "frame");
        assert_true(json_integer_value(frame) >= latest);
        latest = json_integer_value(frame);
    }
    static const uint32_t blocks[] = {1, 127, 441, RENDER_MAX_BLOCK_FRAMES};
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++) {
        options.block_frames = blocks[i];
        rendered again = render_scene_with(*state, NULL, lines->str, options);
        assert_sound_equal(again.audio, first.audio);
        assert_true(json_equal(again.trace, first.trace));
    }
}

static void plays_that_playback_starts_are_numbered_as_they_appear(void **state) {
    make_project(*state);
    rendered out = render_scene(
        *state, NULL, "0s play hit; 1s play both on=x as=y; 2s signal ping on=z; 3s play hit");
    assert_string_equal(trace_of(*state, out, "start", "handle"), "1 3 4 5 6");
    assert_string_equal(trace_of(*state, out, "start", "object"), "- x x z -");
    assert_string_equal(trace_of(*state, out, "start", "name"), "- y y - -");
}

static void beats_and_cues_have_their_fields(void **state) {
    make_project(*state);
    rendered out =
        render_scene(*state, NULL, "0s play song from=150f; 300f finish song 1; 400f end");
    assert_string_equal(trace_of(*state, out, "cue", "index"), "0 1");
    assert_string_equal(trace_of(*state, out, "cue", "key"), "Q W");
    assert_string_equal(trace_of(*state, out, "cue", "data"), "hello ");
    assert_string_equal(trace_of(*state, out, "cue", "due"), "-50 50");
    assert_string_equal(trace_of(*state, out, "cue", "length"), "100 0");
    assert_string_equal(trace_of(*state, out, "cue", "late"), "50 0");
    assert_string_equal(trace_of(*state, out, "cue_end", "due"), "50 300");
    out = render_scene(*state, NULL, "0s play song");
    assert_string_equal(trace_of(*state, out, "beat", "bar"), "1 1 2 2");
    assert_string_equal(trace_of(*state, out, "beat", "beat"), "1 2 1 2");
}

static void without_end_a_tail_rings_out(void **state) {
    make_project(*state);
    sound heard = render_scene(*state, NULL, "0s play echo").audio;
    assert_in_range(heard.frames, 24000, 240000);
    assert_true(sound_peak(sound_part(heard, heard.frames - 100, heard.frames)) < 1e-3);
}

static void without_end_it_waits_for_a_transition_or_a_do_that_ends_the_loop(void **state) {
    make_project(*state);
    assert_int_equal(render_scene(*state, NULL, "0s play hum; 0s play hush").audio.frames, 48480);
    assert_int_equal(render_scene(*state, NULL, "0s play score; 100f set side=b").audio.frames,
                     96700);
}

static void a_play_has_the_name_that_its_do_gave(void **state) {
    make_project(*state);
    rendered out = render_scene(*state, NULL, "0s play call as=caller");
    assert_string_equal(trace_of(*state, out, "start", "name"), "answer");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(end_gives_exactly_that_many_frames_with_no_delay),
        SANDBOX_TEST(the_frame_of_end_keeps_all_its_notices_but_start),
        SANDBOX_TEST(without_end_it_lasts_until_the_last_sound_end_or_command),
        SANDBOX_TEST(without_end_it_waits_for_a_slow_load),
        SANDBOX_TEST(plays_are_numbered_in_time_and_keep_their_names),
        SANDBOX_TEST(an_object_named_after_its_removal_is_new),
        SANDBOX_TEST(a_crowd_on_one_frame_all_plays),
        SANDBOX_TEST(the_block_size_changes_nothing_and_the_trace_is_in_order),
        SANDBOX_TEST(plays_that_playback_starts_are_numbered_as_they_appear),
        SANDBOX_TEST(beats_and_cues_have_their_fields),
        SANDBOX_TEST(without_end_a_tail_rings_out),
        SANDBOX_TEST(without_end_it_waits_for_a_transition_or_a_do_that_ends_the_loop),
        SANDBOX_TEST(a_play_has_the_name_that_its_do_gave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
