/* What music reads and holds on the audio thread, seen from inside the engine. */
#include "engine/state.h"
#include "music/composer.h"
#include "music/held.h"
#include "save/saving.h"

#include <sys/mman.h>
#include <unistd.h>

/* Sets the protection of the whole pages within some memory. */
static void protect(const void *first, const void *end, int protection) {
    uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    uintptr_t from = ((uintptr_t)first + page - 1) / page * page;
    assert_int_equal(mprotect((void *)from, (uintptr_t)end / page * page - from, protection), 0);
}

static void protect_far_cues(const ear_bank *bank, int protection) {
    protect(bank->cues, bank->cues + 49000, protection);
    protect(bank->cues + 51000, bank->cues + bank->header->cues.count, protection);
}

/* It would crash on reading any other. */
static void of_100000_cues_it_reads_only_those_at_hand(void **state) {
    game *g = *state;
    g_autoptr(GString) timeline = g_string_new("lead: 0.1s\ncues:\n");
    for (int i = 0; i < 100000; i++) {
        g_string_append_printf(timeline, "- {at: %df, length: 9f}\n", i * 100);
    }
    sandbox_write(g->box, "t.yaml", timeline->str);
    start_project(g, "events: {e: {silence: 300s, tempo: 120, timeline: t.yaml}}");
    give(g, "play e from=5000000f");
    game_run(g, 1024);
    size_t before = game_count(g, EAR_NOTICE_CUE);
    protect_far_cues(&g->engine->bank, PROT_NONE);
    game_run(g, 25600);
    protect_far_cues(&g->engine->bank, PROT_READ | PROT_WRITE);
    assert_int_equal(game_count(g, EAR_NOTICE_CUE) - before, 256);
}

static void give_any(game *g, GRand *dice) {
    static const char *const commands[] = {
        "set s=x",   "set s=y",          "set s=z",     "set t=p",          "set t=q",
        "set s=x",   "set s=y",          "set t=q",     "music e",          "music e",
        "pause e",   "resume e",         "seek e 0.3s", "seek e 9s",        "stop e fade=0.3s",
        "release e", "tune e pitch=7st", "tune e",      "play e sync=beat", "play e loop",
    };
    if (one_in(dice, 20)) {
        saved save = save_of(g, EAR_SAVE_GAME);
        assert_int_equal(ear_restore(g->engine, save.bytes, save.length), EAR_OK);
    } else {
        give(g, ANY_OF(dice, commands));
    }
}

static void any_music_under_any_commands_gives_back_all_that_it_took(void **state) {
    game *g = *state;
    save_pieces(g->box);
    for (uint32_t seed = 0; seed < seed_count(10); seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        cue cues[CUE_COUNT];
        write_timeline(g->box, dice, cues);
        game_build(g, music_project(g->box, random_music(g->box, dice), ""));
        game_start(g);
        give(g, "music e");
        for (int i = 0; i < 60; i++) {
            give_any(g, dice);
            game_run(g, (size_t)roll(dice, 1, one_in(dice, 2) ? 300 : 8000));
        }
        give(g, "stop e");
        game_run(g, 2048);
        assert_int_equal(count_held(g->engine->playback), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(of_100000_cues_it_reads_only_those_at_hand),
        GAME_TEST(any_music_under_any_commands_gives_back_all_that_it_took),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
