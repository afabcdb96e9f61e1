/* `music` requests, and what a save brings back. */
#include "mix/studio.h"

static const char PROJECT[] =
    "parameters: {x: {glide: 5s}}\n"
    "buses: {music: {}}\n"
    "snapshots: {menu: {music: {volume: -6dB}}}\n"
    "events:\n"
    "  town: {file: left.wav, loop: true, bus: music}\n"
    "  fight: {file: right.wav, loop: true, bus: music, fade_out: 100ms}\n"
    "  rain: {file: hum.wav, loop: true, bus: music}\n"
    "  shop: {file: hum.wav, loop: true}\n"
    "  song: {file: hiss.wav, bus: music, cooldown: 9s,\n"
    "         volume: {x: {0: off, 1: 0dB}}}\n"
    "  enter: {do: [music town]}\n";

static rendered render(void **state, const char *lines) {
    return render_scene(studio_open(state), PROJECT, lines);
}

static void what_is_playing_is_left_alone(void **state) {
    rendered out =
        render(state, "0s play town; 0.1s music town fade=1s; 0.2s play enter on=door; 0.3s end");
    assert_trace(*state, out, "start", "event", "town");
    assert_true(sound_steepest(between(out, 0, 0.3)) == 0);
}

static void other_music_fades_out_by_the_requests_fade_or_else_its_own(void **state) {
    rendered out = render(state, "0s music town; 1s music fight fade=400ms; 2s music town; 3s end");
    assert_story(
        *state, out,
        "0 town start, 1000 fight start, 1400 town stopped, 2000 town start, 2100 fight stopped");
    assert_gain(out, 1.1, 0.75);
    assert_near(gain_at(out, 1.1, RIGHT), 0.25, 1e-3);
}

static void a_layer_joins_and_the_next_request_ends_all_but_its_own(void **state) {
    rendered out =
        render(state, "0s play shop; 0s music town; 0s music rain layer; 0s music fight layer;"
                      "1s music rain; 2s report; 2s end");
    assert_trace(*state, out, "end", "event", "town fight");
    assert_trace(*state, out, "report", "playing", "[shop,rain]");
}

static void music_that_is_fading_out_is_brought_back(void **state) {
    rendered out =
        render(state, "0s music town; 1s music fight fade=1s; 1.5s music town fade=1s; 3s end");
    assert_story(*state, out, "0 town start, 1000 fight start, 2500 fight stopped");
    assert_gain(out, 1.5, 0.5);
    assert_gain(out, 2, 0.75);
    assert_gain(out, 2.6, 1);
    assert_no_click(out, 1);
}

static void music_that_is_stopped_and_asked_for_on_one_frame_goes_on(void **state) {
    rendered out = render(state, "0s music town; 1s stop town; 1s music town; 2s end");
    assert_story(*state, out, "0 town start");
    assert_gain(out, 1.005, 1);
}

static void paused_music_is_kept_and_resumes_however_often_it_was_paused(void **state) {
    rendered out = render(state, "0s set x=1; 0s music song; 0.25s pause song; 0.25s pause song;"
                                 "0.25s music town; 1s music song");
    assert_story(*state, out,
                 "0 song start, 250 town start, 1010 town stopped, 1750 song finished");
    assert_sound_equal(between(out, 1.25, 1.75),
                       sound_part(sound_noise(*state, SECOND, 1), SECOND / 2, SECOND));
}

static void a_paused_bus_keeps_its_music_unless_the_new_music_waits_too(void **state) {
    rendered out = render(state, "0s music town; 1s pause bus=music; 1s music shop; 1.5s stop shop;"
                                 "2s music fight; 3s resume bus=music; 4s end");
    assert_story(
        *state, out,
        "0 town start, 1000 shop start, 1510 shop stopped, 2000 town stopped, 3000 fight start");
}

static void a_restore_brings_back_the_mix_and_the_place_without_a_glide(void **state) {
    const char *path = sandbox_path(*state, "mix.save");
    rendered out = render(
        state,
        text_of(*state,
                "0s set x=0.5; 0s volume music 0.5; 0s snapshot menu on; 0s music song;"
                "0.25s save %s; 1s volume music 1; 1s snapshot menu off; 1s set x=1; 1s music town;"
                "2s restore %s; 3s end",
                path, path));
    assert_sound_near(between(out, 2.05, 2.75), between(out, 0.3, 1), 1e-6);
    assert_contains(story_of(*state, out), "2010 town stopped, 2750 song finished");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(what_is_playing_is_left_alone),
        SANDBOX_TEST(other_music_fades_out_by_the_requests_fade_or_else_its_own),
        SANDBOX_TEST(a_layer_joins_and_the_next_request_ends_all_but_its_own),
        SANDBOX_TEST(music_that_is_fading_out_is_brought_back),
        SANDBOX_TEST(music_that_is_stopped_and_asked_for_on_one_frame_goes_on),
        SANDBOX_TEST(paused_music_is_kept_and_resumes_however_often_it_was_paused),
        SANDBOX_TEST(a_paused_bus_keeps_its_music_unless_the_new_music_waits_too),
        SANDBOX_TEST(a_restore_brings_back_the_mix_and_the_place_without_a_glide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
