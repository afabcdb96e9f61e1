/* A stream sounds exactly like the same file held in memory. */
#include "playback/stage.h"

static rendered render_stored(sandbox *box, const char *properties, const char *storage,
                              const char *lines) {
    return render_node(box, text_of(box, "{file: long.wav, %s, %s}", properties, storage), lines);
}

static void assert_streams_alike(void **state, const char *properties, const char *lines) {
    sandbox *box = *state;
    sound_save(box, "long.wav", sound_noise(box, 60001, 1));
    static const char *const encodings[] = {"pcm", "vorbis"};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        const char *encoded = text_of(box, "%s, encode: %s", properties, encodings[i]);
        rendered held = render_stored(box, encoded, "stream: false", lines);
        rendered streamed = render_stored(box, encoded, "stream: true, prefetch: 100ms", lines);
        assert_true(sound_rms(held.audio) > 0.01);
        assert_sound_equal(streamed.audio, held.audio);
        assert_trace(box, streamed, "underrun", "frame", "");
        assert_trace(box, streamed, "start", "frame", trace_of(box, held, "start", "frame"));
        assert_trace(box, streamed, "end", "frame", trace_of(box, held, "end", "frame"));
    }
}

static void from_top_to_end(void **state) {
    assert_streams_alike(state, "loop: 1", "7f play e");
}

static void round_loop_points_and_out(void **state) {
    assert_streams_alike(state, "loop: true, loop_start: 20011f, loop_end: 41000f",
                         "0s play e; 70000f release e");
}

static void round_a_tiny_loop_across_a_pages_edge(void **state) {
    assert_streams_alike(state, "loop: 900, loop_start: 16380f, loop_end: 16391f, pitch: 1st",
                         "0s play e");
}

static void at_high_and_low_pitches(void **state) {
    const char *looped = "loop: 3, loop_start: 9000f";
    assert_streams_alike(state, looped, "0s play e pitch=48st");
    assert_streams_alike(state, looped, "0s play e pitch=19st");
    assert_streams_alike(state, looped, "0s play e pitch=-7st from=1.1s; 0.5s stop e");
}

static void through_seeks_and_pauses(void **state) {
    assert_streams_alike(state, "pitch: -1st",
                         "0s play e; 3000f seek e 50000f; 3001f seek e 26000f; 9000f pause e;"
                         "9100f seek e 100f; 9200f resume e; 17000f pause e; 30000f resume e;"
                         "31000f seek e 60000f");
}

static void with_a_trim_a_start_in_mid_file_and_a_release_now(void **state) {
    assert_streams_alike(state,
                         "trim: [9000f, 58000f], from: 15000f, loop: true, loop_start: 12000f, "
                         "loop_end: 45000f",
                         "0s play e; 40000f release e sync=now");
}

static void slow_reads_leave_a_loaded_stream_unbroken(void **state) {
    sandbox *box = *state;
    sound whole = sound_save(box, "long.wav", sound_noise(box, 60001, 1));
    rendered out = render_scene_with(box, "events: {e: {file: long.wav, stream: true, loop: 2}}",
                                     "0s load e; 0.5s play e", (render_options){.io_delay_s = 0.1});
    assert_sound_equal(out.audio, JOIN(box, gap(box, 24000), whole, whole));
}

static void after_a_seek_with_slow_reads_it_comes_back_in_time(void **state) {
    sandbox *box = *state;
    sound whole = sound_save(box, "long.wav", sound_noise(box, 144000, 1));
    rendered out = render_scene_with(box, "events: {e: {file: long.wav, stream: true}}",
                                     "0s load e; 24000f play e; 25000f seek e 128000f",
                                     (render_options){.io_delay_s = 0.1});
    assert_heard_at(out, 25480, gap(box, 4000));
    assert_heard_at(out, 31000, sound_part(whole, 134000, 144000));
    assert_trace(box, out, "end", "frame", "41000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(from_top_to_end),
        SANDBOX_TEST(round_loop_points_and_out),
        SANDBOX_TEST(round_a_tiny_loop_across_a_pages_edge),
        SANDBOX_TEST(at_high_and_low_pitches),
        SANDBOX_TEST(through_seeks_and_pauses),
        SANDBOX_TEST(with_a_trim_a_start_in_mid_file_and_a_release_now),
        SANDBOX_TEST(slow_reads_leave_a_loaded_stream_unbroken),
        SANDBOX_TEST(after_a_seek_with_slow_reads_it_comes_back_in_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
