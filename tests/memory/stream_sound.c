/* How a stream sounds: when its pages come in time, and when they do not. */
#include "support/render.h"

#define SECOND ((size_t)EAR_CLOCK_HZ)

static rendered render_slowly(sandbox *box, const char *yaml, const char *lines, double delay_s) {
    return render_scene_with(box, yaml, lines, (render_options){.io_delay_s = delay_s});
}

static size_t first_sound(sound audio, size_t from) {
    while (from < audio.frames && audio.samples[2 * from] == 0) {
        from++;
    }
    return from;
}

static void assert_same_between(sound got, sound want, size_t from, size_t to) {
    assert_sound_equal(sound_part(got, from, to), sound_part(want, from, to));
}

static void vorbis_seeks_and_loops_as_it_does_from_memory(void **state) {
    static const char SCENE[] = "0s play s; 2.5s seek s 70001f; 3s seek s 8191f;"
                                "3.5s play s from=1.37s pitch=5st; 5s release s; 8s end";
    sandbox *box = *state;
    sound_save_looped(box, "s.wav", sound_noise(box, 3 * SECOND, 1), 20011, 101003);
    rendered whole =
        render_scene(box, "events: {s: {file: s.wav, encode: vorbis, loop: true}}", SCENE);
    rendered streamed = render_scene(
        box, "events: {s: {file: s.wav, encode: vorbis, loop: true, stream: true, prefetch: 0s}}",
        SCENE);
    assert_true(sound_rms(whole.audio) > 0.05);
    assert_string_not_equal(trace_of(box, streamed, "load", "bytes"),
                            trace_of(box, whole, "load", "bytes"));
    assert_sound_equal(streamed.audio, whole.audio);
    /* The second lap, and the first seek, against the first lap. */
    assert_sound_equal(sound_part(streamed.audio, 101003, 120000),
                       sound_part(streamed.audio, 20011, 20011 + 120000 - 101003));
    assert_sound_equal(sound_part(streamed.audio, 121000, 140000),
                       sound_part(streamed.audio, 71001, 90001));
}

static void a_loop_of_a_few_frames_leads_into_a_streamed_ending(void **state) {
    static const char SCENE[] = "0s load s; 1s play s";
    sandbox *box = *state;
    sound_save_looped(box, "s.wav", sound_noise(box, 3 * SECOND, 1), 49100, 49200);
    rendered whole = render_scene(box, "events: {s: {file: s.wav, loop: 500}}", SCENE);
    rendered streamed =
        render_slowly(box, "events: {s: {file: s.wav, loop: 500, stream: true}}", SCENE, 0.3);
    assert_sound_equal(streamed.audio, whole.audio);
}

static void a_starved_stream_keeps_time_says_so_once_and_does_not_click(void **state) {
    static const char SCENE[] = "0s load s; 1s play s; 5s end";
    sandbox *box = *state;
    sound tone = sound_save(box, "s.wav", sound_tone(box, 3 * SECOND, 110, EAR_CLOCK_HZ));
    rendered fed = render_scene(box, "events: {s: {file: s.wav, stream: true}}", SCENE);
    rendered starved = render_slowly(box, NULL, SCENE, 0.8);
    assert_string_equal(trace_of(box, starved, "underrun", "file"), "s.wav");
    assert_string_equal(trace_of(box, starved, "end", "frame"), "192000");
    assert_same_between(starved.audio, fed.audio, 0, SECOND + 24000);
    assert_in_range(first_sound(starved.audio, SECOND + 24576), SECOND + 38400,
                    SECOND + 38400 + 256);
    assert_same_between(starved.audio, fed.audio, SECOND + 39400, 5 * SECOND);
    assert_true(sound_steepest(starved.audio) < 1.25 * sound_steepest(tone));
}

static void a_seek_keeps_time_while_it_waits_and_is_no_underrun(void **state) {
    static const char SCENE[] = "0s load s; 0.5s play s; 1s seek s 3s; 4s end";
    sandbox *box = *state;
    sound tone = sound_save(box, "s.wav", sound_tone(box, 5 * SECOND, 110, EAR_CLOCK_HZ));
    rendered fed = render_scene(box, "events: {s: {file: s.wav, stream: true}}", SCENE);
    rendered slow = render_slowly(box, NULL, SCENE, 0.2);
    assert_string_equal(trace_of(box, slow, "underrun", "file"), "");
    assert_in_range(first_sound(slow.audio, SECOND + 1000), SECOND + 9600, SECOND + 9600 + 256);
    assert_same_between(slow.audio, fed.audio, SECOND + 11000, 4 * SECOND);
    assert_true(sound_steepest(slow.audio) < 1.25 * sound_steepest(tone));
}

/* The seek lands within the longer head, so that one layer could come in before the other. */
static void streamed_layers_come_back_together(void **state) {
    sandbox *box = *state;
    sound_save(box, "low.wav", sound_steady(box, 5 * SECOND, 0.125F));
    sound_save(box, "high.wav", sound_steady(box, 5 * SECOND, 0.25F));
    rendered out = render_slowly(box,
                                 "events:\n"
                                 "  s:\n"
                                 "    layers:\n"
                                 "      - {file: low.wav, stream: true, prefetch: 4s}\n"
                                 "      - {file: high.wav, stream: true}\n",
                                 "0s load s; 0.5s play s; 1s seek s 3s; 2s end", 0.2);
    size_t back = first_sound(out.audio, SECOND + 1000);
    assert_in_range(back, SECOND + 9600, SECOND + 9600 + 256);
    assert_sound_equal(sound_part(out.audio, back + 480, 2 * SECOND),
                       sound_steady(box, 2 * SECOND - back - 480, 0.375F));
}

static void a_stream_that_is_not_loaded_starts_late_and_whole(void **state) {
    sandbox *box = *state;
    sound noise = sound_save(box, "s.wav", sound_noise(box, 3 * SECOND, 1));
    rendered out = render_slowly(box, "events: {s: {file: s.wav, stream: true}}", "0s play s", 0.2);
    /* The first edge of a step after the read. */
    assert_string_equal(trace_of(box, out, "start", "frame"), "9728");
    assert_sound_equal(sound_part(out.audio, 9728, 9728 + noise.frames), noise);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(vorbis_seeks_and_loops_as_it_does_from_memory),
        SANDBOX_TEST(a_loop_of_a_few_frames_leads_into_a_streamed_ending),
        SANDBOX_TEST(a_starved_stream_keeps_time_says_so_once_and_does_not_click),
        SANDBOX_TEST(a_seek_keeps_time_while_it_waits_and_is_no_underrun),
        SANDBOX_TEST(streamed_layers_come_back_together),
        SANDBOX_TEST(a_stream_that_is_not_loaded_starts_late_and_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
