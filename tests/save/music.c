/* Where restored music goes on from, in the same project and in a changed one. */
#include "save/saving.h"

/* These are whole steps, and fall 1,344 frames into the second song and 1,152 into the third. */
#define INTO_SECOND 6144
#define INTO_THIRD 10752

static const char *project_of(game *g, const char *tune) {
    return sandbox_keep(
        g->box, g_strdup_printf("switches: {mood: {values: [calm, combat, dead], default: calm}}\n"
                                "events: {tune: %s, rival: {file: d.wav, loop: true}}\n",
                                tune));
}

static saved save_after(game *g, const char *tune, const char *commands, size_t frames) {
    start_project(g, project_of(g, tune));
    give(g, commands);
    game_run(g, frames);
    return save_of(g, EAR_SAVE_GAME);
}

/* It listens once any ramp is over. */
static void assert_plays(game *g, char name, size_t from) {
    size_t delay = ear_pull_delay_frames(g->engine);
    assert_sound_equal(sound_part(game_run(g, 3072), delay + 2000, delay + 3000),
                       sound_part(song(g, name), from + 2000, from + 3000));
}

static void assert_restores(game *g, saved save, const char *tune, char name, size_t from) {
    start_project(g, project_of(g, tune));
    assert_int_equal(ear_restore(g->engine, save.bytes, save.length), EAR_OK);
    assert_plays(g, name, from);
}

static void a_playlist_keeps_its_song_however_it_is_edited(void **state) {
    game *g = *state;
    saved save = save_after(g, "{sequence: [a.wav, b.wav, c.wav]}", "music tune", INTO_SECOND);
    assert_restores(g, save, "{sequence: [a.wav, b.wav, c.wav]}", 'b', 1344);
    assert_restores(g, save, "{sequence: [d.wav, c.wav, a.wav, b.wav]}", 'b', 1344);
    assert_restores(g, save, "{shuffle: [b.wav, c.wav], loop: true}", 'b', 1344);
    assert_restores(g, save, "{sequence: [c.wav, a.wav]}", 'c', 0);
    assert_restores(g, save, "a.wav", 'a', 0);
}

static void a_song_that_comes_twice_is_told_apart(void **state) {
    game *g = *state;
    saved save =
        save_after(g, "{sequence: [a.wav, b.wav, a.wav, c.wav]}", "music tune", INTO_THIRD);
    assert_restores(g, save, "{sequence: [d.wav, d.wav, a.wav, b.wav, a.wav, c.wav]}", 'a', 1152);
    game_run(g, 4800 - 1152 - 3072);
    assert_plays(g, 'c', 0);
}

static void a_list_within_a_list_may_gain_a_first_song(void **state) {
    game *g = *state;
    saved save = save_after(g, "{sequence: [a.wav, {sequence: [b.wav, c.wav]}], loop: true}",
                            "music tune", INTO_THIRD);
    assert_restores(g, save, "{sequence: [a.wav, {sequence: [d.wav, b.wav, c.wav]}]}", 'c', 1152);
}

static void a_case_is_found_by_its_value_and_a_lost_song_starts_it_over(void **state) {
    game *g = *state;
    saved save =
        save_after(g, "{switch: mood, cases: {calm: a.wav, combat: {sequence: [b.wav, c.wav]}}}",
                   "set mood=combat; music tune; set mood=calm", INTO_SECOND);
    assert_restores(g, save, "{switch: mood, cases: {combat: {sequence: [c.wav]}, other: a.wav}}",
                    'c', 1344);
    assert_restores(g, save, "{switch: mood, cases: {calm: a.wav, combat: {sequence: [d.wav]}}}",
                    'd', 0);
}

static void other_music_stops_and_paused_music_stays_paused(void **state) {
    game *g = *state;
    saved save = save_after(g, "{sequence: [a.wav, b.wav]}", "music tune", INTO_SECOND);
    give(g, "pause tune");
    saved paused = save_of(g, EAR_SAVE_GAME);
    game_start(g);
    give(g, "music rival");
    game_run(g, 1024);
    assert_int_equal(ear_restore(g->engine, save.bytes, save.length), EAR_OK);
    assert_plays(g, 'b', 1344);
    assert_int_equal(ear_restore(g->engine, paused.bytes, paused.length), EAR_OK);
    assert_true(sound_peak(sound_part(game_run(g, 4096), 2000, 4096)) == 0);
    give(g, "music tune");
    assert_plays(g, 'b', 1344);
}

static void music_that_the_project_has_lost_is_passed_over(void **state) {
    game *g = *state;
    saved save = save_after(g, "{sequence: [a.wav, b.wav]}", "music tune; music rival layer", 1024);
    start_project(g, "events: {rival: {file: d.wav, loop: true}}");
    assert_int_equal(ear_restore(g->engine, save.bytes, save.length), EAR_OK);
    assert_plays(g, 'd', 1024);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_playlist_keeps_its_song_however_it_is_edited),
        GAME_TEST(a_song_that_comes_twice_is_told_apart),
        GAME_TEST(a_list_within_a_list_may_gain_a_first_song),
        GAME_TEST(a_case_is_found_by_its_value_and_a_lost_song_starts_it_over),
        GAME_TEST(other_music_stops_and_paused_music_stays_paused),
        GAME_TEST(music_that_the_project_has_lost_is_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
